package syntax

import "slices"

// namedCurve returns the curve or the gradient that a name stands for, or nil.
func (s *scope) namedCurve(file string, name *atom, kind declarationKind) *Curve {
	d := s.lookUp(file, name, declarationNouns[kind])
	if d == nil {
		return nil
	}
	if d.kind != kind {
		s.fail(file, name.pos, "%s is a %s, and a %s is needed here", Quote(d.name), declarationNouns[d.kind], declarationNouns[kind])
		return nil
	}
	return s.curve(d)
}

// curve returns what a curve or a gradient, or the with that replaces it, stands for. It is nil if that has a fault.
func (s *scope) curve(d *declaration) *Curve {
	if c, known := s.curves[d]; known {
		if c == unfinishedCurve {
			s.fail(d.file, d.pos, "the %s %s is defined by itself", declarationNouns[d.kind], Quote(d.name))
			return nil
		}
		return c
	}
	if s.curves == nil {
		s.curves = map[*declaration]*Curve{}
	}
	s.curves[d] = unfinishedCurve
	var c *Curve
	if s.depth++; s.depth > deepestConstant {
		s.fail(d.file, d.pos, "curves and constants are defined by one another too deeply: %d levels at most", deepestConstant)
	} else {
		c = s.evaluateCurve(d)
	}
	s.depth--
	s.curves[d] = c
	return c
}

// unfinishedCurve marks a curve whose keys are being evaluated.
var unfinishedCurve = new(Curve)

func (s *scope) evaluateCurve(d *declaration) *Curve {
	// The keys of a replacement are read in this scope, so that the copy's constants reach them too.
	kind, in := d.kind, s
	for b := in.binding(bindingKey{name: d.name}); b != nil; b = in.binding(bindingKey{name: d.name}) {
		in = b.outer
		if in.namedCurve(b.file, b.curveName(), kind) == nil {
			return nil
		}
		d = s.values[b.curveName().text]
	}
	if d.refused || !s.afford(d.terms) {
		return nil
	}
	c := &Curve{Name: d.name, Span: d.span, Lanes: 1, Keys: make([]Key, 0, len(d.terms)/2)}
	if len(d.terms) == 0 {
		s.fail(d.file, d.pos, "the %s %s has no keys", declarationNouns[d.kind], Quote(d.name))
		return nil
	}
	for pair := range slices.Chunk(d.terms, 2) {
		if !s.addKey(c, d, pair) {
			return nil
		}
	}
	if s.like != nil {
		if original := s.library.curve(d); original != nil && original.Lanes == c.Lanes && slices.Equal(original.Keys, c.Keys) {
			return original
		}
	}
	return c
}

// addKey adds a time and its value to c.
func (s *scope) addKey(c *Curve, d *declaration, pair []term) bool {
	times, timeOK := s.numbers(make([]value, 0, 1), d.file, pair[:1])
	values, ok := s.numbers(make([]value, 0, 1), d.file, pair[1:])
	if !timeOK || !ok {
		return false
	}
	time, why := share.number(&times[0], 0)
	key := Key{Time: narrow(time)}
	switch {
	case len(times) > 1:
		why = "it must be one number"
	case why == "" && len(c.Keys) > 0 && key.Time <= c.Keys[len(c.Keys)-1].Time:
		why = "the keys are out of order: " + spellNumber(key.Time) + " must be above the " + spellNumber(c.Keys[len(c.Keys)-1].Time) + " before it"
	}
	if why != "" {
		s.fail(d.file, times[0].pos, "a key's time: %s", why)
		return false
	}
	r, full := anyNumber, 1.0
	switch {
	case d.kind == gradientKind && values[0].color && values[len(values)-1].color:
		r, full = rule{max: fullLevel, color: true}, fullLevel
		key.Value[3], c.Lanes = 1, max(c.Lanes, len(values))
	case d.kind == gradientKind:
		why = `it must be a colour in quotes, such as "#ff8000"`
	case values[0].color:
		why = "a curve holds numbers: for colours, write gradient"
	case len(values) > 1:
		why = "it must be one number"
	}
	for i := 0; why == "" && i < len(values); i++ {
		var number float64
		number, why = r.number(&values[i], i)
		key.Value[i] = narrow(number / full)
	}
	if why != "" {
		s.fail(d.file, values[0].pos, "a key's value: %s", why)
	}
	c.Keys = append(c.Keys, key)
	return why == ""
}

// A fitting is a curve, and the two of its values that are to become 0 and 1.
type fitting struct {
	curve     *Curve
	zero, one float64
}

// fit returns a copy of a curve whose values lie within 0..1, as those of a curve that picks must.
func (r *resolver) fit(f fitting) *Curve {
	if f.zero == 0 && f.one == 1 {
		return f.curve
	}
	if r.fitted[f] == nil {
		c := *f.curve
		c.Keys = slices.Clone(c.Keys)
		for i := range c.Keys {
			v := &c.Keys[i].Value[0]
			*v = narrow(min(max((float64(*v)-f.zero)/(f.one-f.zero), 0), 1))
		}
		r.fitted[f] = &c
	}
	return r.fitted[f]
}
