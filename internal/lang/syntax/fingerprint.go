package syntax

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Fingerprint returns bytes that are the same for two animations only if they are defined alike. Layout, spelling and positions
// make no difference. Children, images and meshes count only by their names.
func Fingerprint(a *Animation) []byte {
	var m fingerprinter
	m.text(a.Name)
	for _, section := range [...]string{"", "mask", "pre_script"} {
		for _, f := range fieldsOf(section) {
			m.field(f, a)
		}
	}
	for _, s := range a.Scripts {
		m.script(s, a)
	}
	m.numbers(float64(len(a.Params)), float64(len(a.Curves)))
	for _, use := range a.Params {
		p := &a.Declared[use.Index]
		m.text(p.Name)
		m.numbers(float64(use.Lane), float64(p.Kind), float64(bit(p.HasAlpha)), float64(p.Min), float64(p.Max))
		m.lanes(p.Default)
	}
	for _, c := range a.Curves {
		m.curve(c)
	}
	return m.bytes
}

// A fingerprinter puts a length before each list, so that no two different trees give the same bytes.
type fingerprinter struct{ bytes []byte }

func (m *fingerprinter) numbers(list ...float64) {
	m.bytes = append(m.bytes, byte(len(list)))
	for _, v := range list {
		// Most numbers end in zero bits, which the reversal lets a varint drop.
		m.bytes = binary.AppendUvarint(m.bytes, bits.ReverseBytes64(math.Float64bits(v)))
	}
}

func (m *fingerprinter) lanes(v [4]float32) {
	m.numbers(float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3]))
}

func (m *fingerprinter) text(text string) {
	m.numbers(float64(len(text)))
	m.bytes = append(m.bytes, text...)
}

func (m *fingerprinter) field(f *field, a *Animation) {
	if f.gradient != nil {
		m.curve(*f.gradient(a))
	}
	if f.asset != nil {
		m.numbers(float64(f.asset(a).Kind))
		m.text(f.asset(a).Name)
	}
	if f.given != nil {
		m.numbers(float64(bit(f.given(a))))
	}
	if f.get != nil {
		m.numbers(f.get(a)...)
	}
}

func (m *fingerprinter) curve(c *Curve) {
	if c == nil {
		m.numbers()
		return
	}
	m.numbers(float64(c.Span), float64(c.Lanes), float64(len(c.Keys)))
	for _, key := range c.Keys {
		m.numbers(float64(key.Time))
		m.lanes(key.Value)
	}
}

func (m *fingerprinter) script(s Script, a *Animation) {
	m.numbers(float64(len(s)))
	for _, c := range s {
		m.numbers(float64(c.Op), float64(c.Form), float64(c.Ease), float64(c.N), float64(bit(c.Block != nil)))
		for _, o := range c.Args {
			m.numbers(float64(o.Lo), float64(o.Hi), float64(o.Pick), float64(bit(o.Reversed)), float64(bit(o.Itself)))
		}
		switch c.Op {
		case OpChild:
			m.text(a.Children[c.Link].Name)
		case OpUntil:
			m.text(a.Signals[c.Link])
		default:
		}
		if c.Block != nil {
			m.script(*c.Block, a)
		}
	}
}
