package syntax

import (
	"slices"
	"strings"
)

// A builder is the listener that makes an animation from what is written. It makes every check that needs no other
// animation. One builder serves a whole library, so that its memory is used again.
type builder struct {
	*scope
	scriptBuilder
	parser    parser
	actions   actionCache
	animation *Animation
	// layer is the definition that is being read. A copy is made of several, and the first to give a field wins.
	layer                     *definition
	given                     map[fieldKey]origin
	layers                    []*definition
	readsFields, readsScripts bool
	// sequence is nil, or the frames that the animation's sheet gives it.
	sequence *Sequence
	// section is the keyword of the open section, if any. replaced says that an earlier layer has given that section.
	section  string
	replaced bool
	// scriptLayer is the definition that the scripts come from.
	scriptLayer *definition
	children    map[string]int32
	scratch     []value
	// misspelt and sheetRefused stop one bad field from making others look missing, or every frame look wrong.
	misspelt, sheetRefused bool
}

type fieldKey struct{ section, name string }

// An origin is where a field is given.
type origin struct {
	layer *definition
	pos   Pos
}

// NewAnimation returns an animation whose fields have their defaults.
func NewAnimation(name string) *Animation {
	return &Animation{Name: name, Columns: 1, Rows: 1, Frames: 1, V: 128, Amb: 4, Glow: 1, Shading: defaultShading}
}

// build makes an animation from a definition and those that it is like. If there are faults it is still well formed, so
// that Check can look for more.
func (b *builder) build(s *scope, name string, layers ...*definition) *Animation {
	if s.report.Full() {
		return standIn(name, layers[0])
	}
	a := NewAnimation(name)
	a.File, a.Pos, a.likePos, a.Declared = layers[0].file, layers[0].pos, layers[0].likePos, s.params
	b.scope, b.animation, b.scriptLayer, b.children, b.misspelt, b.sheetRefused = s, a, nil, nil, layers[0].unclosed, false
	if b.given == nil {
		b.given, b.parser.to = map[fieldKey]origin{}, b
	}
	clear(b.given)
	b.layers, b.sequence = append(b.layers[:0], layers...), nil
	// A play needs the frames, whose fields may come after it, and so its script is read only once those are known.
	plays := slices.ContainsFunc(layers, func(d *definition) bool { return d.plays })
	b.read(true, !plays)
	b.readSheet()
	b.countFrames()
	if plays {
		b.read(false, true)
	}
	b.finish()
	return a
}

// read takes the fields of all the layers, their scripts, or both.
func (b *builder) read(fields, scripts bool) {
	b.readsFields, b.readsScripts = fields, scripts
	for _, b.layer = range b.layers {
		if b.layer.replay != nil {
			b.layer.replay(&b.parser, nil)
		} else {
			b.parser.reset(b.layer.file, b.layer.body, nil)
			b.parser.body()
		}
	}
}

func (b *builder) fail(pos Pos, format string, args ...any) {
	b.scope.fail(b.layer.file, pos, format, args...)
}

func (b *builder) failAt(o origin, format string, args ...any) {
	b.scope.fail(o.layer.file, o.pos, format, args...)
}

// ownPos returns the position that the tree gets for something in the current layer. A position must be in the animation's
// file, so whatever a copy takes from another file stands at its like.
func (b *builder) ownPos(pos Pos) Pos {
	if b.layer.file != b.animation.File {
		return b.animation.likePos
	}
	return pos
}

func (*builder) declare(*declaration)       {}
func (*builder) beginAnimation(*definition) {}
func (*builder) with(*replacement)          {}

func (b *builder) beginSection(keyword string, pos Pos) {
	if keyword != "script" {
		b.replaced = !b.readsFields || !b.claim(keyword, pos)
		b.section = keyword
		return
	}
	if b.scriptLayer == nil {
		b.scriptLayer = b.layer
		if b.layer.file == b.animation.File {
			b.animation.source = b.layer.body
		}
	}
	b.section, b.replaced = keyword, b.scriptLayer != b.layer || !b.readsScripts
	if n := len(b.animation.Scripts); n == MaxScripts && !b.replaced {
		b.fail(pos, "too many scripts: an animation has %d at most", MaxScripts)
		b.replaced = true
	} else if !b.replaced {
		b.beginScript(pos, int(b.layer.lengths[n]))
	}
}

func (b *builder) endSection(Pos) {
	if b.section == "script" && !b.replaced {
		b.animation.Scripts = append(b.animation.Scripts, b.endScript())
	}
	b.section, b.replaced = "", false
}

// claim records that a field has been given, and reports whether this is the first time.
func (b *builder) claim(name string, pos Pos) bool {
	key := fieldKey{b.section, name}
	first, taken := b.given[key]
	switch {
	case !taken:
		b.given[key] = origin{b.layer, pos}
	case first.layer != b.layer:
	case first.pos.Line == 0:
		b.fail(pos, "%s is given twice", name)
	default:
		b.fail(pos, "%s is given twice: first on line %d", name, first.pos.Line)
	}
	return !taken
}

var sheetFields = []string{"texdev", "n_anime", "sheet", "tag"}

func (b *builder) field(s *setting) {
	switch {
	case !b.readsFields:
	case s.field == nil:
		b.misspelt = true
		b.sheetRefused = b.sheetRefused || nearest(s.name, sheetFields) >= 0
	case b.replaced || !b.claim(s.name, s.pos):
	case s.refused || !b.set(s):
		b.sheetRefused = b.sheetRefused || slices.Contains(sheetFields, s.name)
	case s.name == "rect":
		if b.animation.RectPos = b.ownPos(s.valuePos); b.animation.Area().Empty() {
			b.fail(s.valuePos, "rect has no pixels: its width and height, which are the last two numbers, must be 1 or more")
		}
	}
}

func (b *builder) set(s *setting) (ok bool) {
	f, file := s.field, b.layer.file
	switch {
	case f.gradient != nil:
		*f.gradient(b.animation) = b.namedCurve(file, &atom{text: s.word, pos: s.valuePos}, gradientKind)
		return true
	case s.word != "":
		f.set(b.animation, []float64{f.valueOf(s.word)})
		return true
	case f.asset != nil:
		if b.scratch, ok = b.evaluate(b.scratch[:0], file, s.terms); !ok {
			return false
		}
		if v := &b.scratch[0]; len(b.scratch) == 1 && v.text != nil && v.ends[0] > 0 {
			b.setAsset(f, v)
			return true
		}
		if f.onlyText {
			b.fail(s.valuePos, "%s takes one string: write %s", f.name, f.usage)
			return false
		}
	}
	if b.scratch, ok = b.numbers(b.scratch, file, s.terms); !ok {
		return false
	}
	numbers := make([]float64, len(b.scratch))
	for i := range b.scratch {
		var why string
		if numbers[i], why = f.rule.number(&b.scratch[i], i); why != "" && i < f.most {
			b.fail(b.scratch[i].pos, "%s: %s", f.name, why)
			return false
		}
	}
	if len(numbers) < f.least || len(numbers) > f.most {
		b.fail(s.valuePos, "wrong number of values: %s has %d; write %s", f.name, len(numbers), f.usage)
		return false
	}
	f.set(b.animation, numbers)
	return true
}

func (b *builder) setAsset(f *field, v *value) {
	asset := Asset{Kind: FileAsset, Name: v.text.text, File: v.file, Pos: v.text.pos}
	if c := (cursor{rest: asset.Name}); !f.onlyText && c.accept(BuiltinPrefix) {
		asset.Kind, asset.Name = BuiltinAsset, strings.ToLower(c.rest)
	} else if asset.Name == "" {
		b.fail(v.pos, "%s is empty: write %s, or leave %[1]s out", f.name, f.usage)
		b.sheetRefused = b.sheetRefused || f.onlyText
		return
	}
	*f.asset(b.animation) = asset
}

// finish checks the fields against each other.
func (b *builder) finish() {
	a := b.animation
	if !b.misspelt {
		b.checkNothingIsMissing()
	}
	if len(a.Scripts) == 0 {
		a.Scripts = make([]Script, 1+bit(b.misspelt)*(MaxScripts-1))
	}
	a.Pre.Script = min(a.Pre.Script, len(a.Scripts)-1)
	if !b.sheetRefused {
		b.checkFrames()
	}
}

func (b *builder) checkNothingIsMissing() {
	a := b.animation
	for _, asset := range [...]string{"tex", "mesh", "sheet"} {
		where, drawn := b.given[fieldKey{name: asset}]
		if _, sized := b.given[fieldKey{name: "size"}]; drawn && !sized {
			b.failAt(where, "an animation with a %s needs a size", asset)
			break
		}
	}
	if _, textured := b.given[fieldKey{name: "tex"}]; !textured && !a.Area().Empty() {
		b.scope.fail(a.File, a.RectPos, "rect needs a tex to be a part of")
	}
	if where, masked := b.given[fieldKey{name: "mask"}]; masked && b.given[fieldKey{"mask", "tex"}].layer == nil {
		b.failAt(where, `mask needs a tex of its own: write mask { tex "file.png" }`)
	}
	if len(a.Scripts) == 0 {
		b.fail(b.layer.pos, "%s has no script", Quote(b.layer.name))
	} else if a.Pre.Script >= len(a.Scripts) {
		b.failAt(b.given[fieldKey{"pre_script", "scr_num"}], "scr_num %d does not exist: %s", a.Pre.Script, numbered(len(a.Scripts), "script"))
	}
}

// countFrames works out how many frames a grid has.
func (b *builder) countFrames() {
	a := b.animation
	if b.sheetRefused || a.Packing != nil {
		return
	}
	cells := a.Columns * a.Rows
	if where, given := b.given[fieldKey{name: "n_anime"}]; !given {
		a.Frames = cells
	} else if a.Frames > cells {
		b.failAt(where, "n_anime %d is more than the %s of texdev %d,%d", a.Frames, Plural(cells, "cell"), a.Columns, a.Rows)
	}
}

func (b *builder) checkFrames() {
	a, limit := b.animation, "n_anime"
	if a.Packing != nil {
		limit = "the sheet's last"
	}
	if a.Pre.Frame >= a.Frames {
		b.failAt(b.given[fieldKey{"pre_script", "s_anim"}], "s_anim %d is past %s: %s", a.Pre.Frame, limit, numbered(a.Frames, "frame"))
	}
	for _, s := range a.Scripts {
		for c := range s.All {
			if c.Op == OpFrame && int(c.Args[0].Hi) >= a.Frames {
				b.scope.fail(a.File, c.Pos, "frame %.0f is past %s: %s", c.Args[0].Hi, limit, numbered(a.Frames, "frame"))
			}
		}
	}
}
