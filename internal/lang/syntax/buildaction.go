package syntax

import (
	"cmp"
	"math"
	"slices"
)

// action fills in a from a phrase, or reports why it can't.
func (b *builder) action(a *Action, ph *phrase) bool {
	*a, b.timed = Action{Op: ph.op, Form: ph.form, Ease: ph.ease}, false
	switch {
	case ph.op == OpChild:
		return b.emit(a, ph)
	case ph.op == OpUntil:
		return b.signal(a, &ph.names[0])
	case a.Does(FollowsCurve):
		return b.along(a, ph)
	case len(ph.names) > 0:
		a.N, a.Args[0] = 1, exactly(float32(blendField.valueOf(ph.names[0].text)))
		return true
	}
	return b.operands(a, ph)
}

func (b *builder) operands(a *Action, ph *phrase) (ok bool) {
	if b.scratch, ok = b.numbers(b.scratch, b.layer.file, ph.terms); !ok {
		return false
	}
	rules, n := ph.rules(), len(b.scratch)
	for i := range min(n, len(rules)) {
		v, r := &b.scratch[i], rules[i]
		if ph.ease != AtOnce && a.Does(Spreads) {
			r.quantity = r.quantity.spread()
		}
		var why string
		switch a.Args[i], why = b.operand(v, r, i); {
		case why != "":
			b.fail(v.pos, "%s%s: %s", easeMarks[ph.ease], ph.name(), why)
			return false
		case ph.form == Random && !v.isNumber():
			b.fail(v.pos, "%s takes bounds, not ranges: drop the r to use a range", ph.name())
			return false
		case ph.op == OpLoop && v.units[0] == seconds && a.Args[i].Lo < 1:
			b.fail(v.pos, "a loop's time must be above 0: it runs for one tick at least")
			return false
		case ph.op == OpLoop && !v.isNumber() && a.Args[i].Lo < 1:
			b.fail(v.pos, "a loop's range starts at 1 or more, as a count of 0 means forever")
			return false
		}
		b.timed = v.units[0] == seconds
	}
	if n > len(rules) || n < ph.op.Spec().required && (n > 0 || ph.form == Plain) || ph.op == OpOrbit && n != 1 && n != len(rules) {
		b.fail(ph.pos, "wrong number of operands: %s has %d; write %s", ph.name(), n, ph.usage())
		return false
	}
	a.N = uint8(n)
	if a.Op == OpLoop && a.Args[0].Hi == 0 {
		a.Form, a.N = Forever, 0
	}
	return true
}

// operand turns a value into the operand at an index, or says what is wrong with it.
func (b *builder) operand(v *value, r rule, index int) (o Operand, why string) {
	if r.fractionIfPicked && v.isPicked() {
		r.whole = false
	}
	var ends [2]float64
	switch {
	case v.picker.curve != nil:
		ends, o.Pick, why = b.curveOperand(v, r)
	case v.picker.param != nil:
		ends, why = b.paramOperand(&o, v, r, index)
	default:
		ends, why = r.convert(v, index)
		o.Pick = v.picker.pick
	}
	for i := 0; i < len(ends) && why == ""; i++ {
		if why = r.refusal(ends[i], v.units[i]); why != "" && v.alone && v.picker.param != nil {
			why += ", and the limits of " + Quote(v.picker.param.name) + " let it get there"
		}
	}
	if why != "" {
		return o, why
	}
	first, second := narrow(ends[0]), narrow(ends[1])
	if r.rate {
		first, second = narrowRate(ends[0]), narrowRate(ends[1])
	}
	o.Lo, o.Hi, o.Reversed = min(first, second), max(first, second), o.Pick != Chance && second < first
	return o, ""
}

// paramOperand sets o's pick to a parameter, and returns what the parameter's two limits give.
func (b *builder) paramOperand(o *Operand, v *value, r rule, index int) (ends [2]float64, why string) {
	a, declared := b.animation, b.paramIndexes[v.picker.param]
	use := slices.IndexFunc(a.Params, func(u ParamUse) bool { return u.Index == declared && u.Lane == v.lane })
	if use < 0 {
		use, a.Params = len(a.Params), append(a.Params, ParamUse{Name: v.picker.param.name, Pos: b.ownPos(v.pos), Index: declared, Lane: v.lane})
	}
	o.Pick = FirstParam + Pick(use)
	if !v.alone {
		return r.convert(v, index)
	}
	p, limits := &b.params[declared], *v
	if o.Itself = v.units[0] == noUnit; !o.Itself && p.Kind != NumberParam {
		return ends, "a parameter that is a vector or a colour takes no unit"
	}
	limits.ends = [2]float64{v.ends[1] * float64(p.Min), v.ends[1] * float64(p.Max)}
	if ends, why = r.convert(&limits, index); r.whole {
		ends = [2]float64{math.Round(ends[0]), math.Round(ends[1])}
	}
	return ends, why
}

// curveOperand returns a range, and a curve within 0..1 to pick from it, that together give v.
func (b *builder) curveOperand(v *value, r rule) (ends [2]float64, pick Pick, why string) {
	least, most := v.picker.curve.Bounds(0)
	f := fitting{v.picker.curve, float64(least), float64(most)}
	// The ends are those that the curve's least and greatest values give.
	switch {
	case v.alone:
		bounds, exact := *v, r
		bounds.ends, exact.whole = [2]float64{v.ends[1] * f.zero, v.ends[1] * f.one}, false
		ends, why = exact.convert(&bounds, 0)
	case least >= 0 && most <= 1:
		ends, why = r.convert(v, 0)
		pick, full := b.curvePick(f.curve)
		return ends, pick, cmp.Or(why, full)
	default:
		ends, why = r.convert(v, 0)
		width := ends[1] - ends[0]
		ends = [2]float64{ends[0] + float64(width*f.zero), ends[0] + float64(width*f.one)}
	}
	// The keys are only as exact as a float32, and that much error mustn't push an end past a limit.
	ends = [2]float64{float64(narrow(ends[0])), float64(narrow(ends[1]))}
	if ends[0] == ends[1] || why != "" {
		if r.whole {
			ends[0] = math.Round(ends[0])
		}
		return [2]float64{ends[0], ends[0]}, Chance, why
	}
	if r.whole {
		// A whole operand has whole ends, so the range grows outward to them.
		whole := [2]float64{math.Floor(ends[0]), math.Ceil(ends[1])}
		if ends[0] > ends[1] {
			whole = [2]float64{math.Ceil(ends[0]), math.Floor(ends[1])}
		}
		slope := (f.one - f.zero) / (ends[1] - ends[0])
		f.zero, f.one, ends = f.zero+float64((whole[0]-ends[0])*slope), f.one+float64((whole[1]-ends[1])*slope), whole
	}
	if r.violation(ends[0]) == "" && r.violation(ends[1]) == "" {
		pick, why = b.curvePick(b.fit(f))
	}
	return ends, pick, why
}

// curvePick returns the pick for a curve, and adds the curve to the animation's list if it is new.
func (b *builder) curvePick(c *Curve) (pick Pick, why string) {
	a := b.animation
	i := slices.Index(a.Curves, c)
	if i < 0 {
		if len(a.Curves) == MaxCurves {
			return Chance, "too many curves: one animation's scripts read " + Plural(MaxCurves, "curve") + " at most"
		}
		i, a.Curves = len(a.Curves), append(a.Curves, c)
	}
	return FirstCurve + Pick(i), ""
}

func (b *builder) along(a *Action, ph *phrase) bool {
	kind := curveKind
	if ph.op == OpColorAlong {
		kind = gradientKind
	}
	for i := range ph.names {
		c := b.namedCurve(b.layer.file, &ph.names[i], kind)
		if c == nil {
			return false
		}
		pick, why := b.curvePick(c)
		if why != "" {
			b.fail(ph.names[i].pos, "%s", why)
			return false
		}
		a.N, a.Args[i] = a.N+1, Operand{Hi: 1, Pick: pick}
	}
	return true
}

func (b *builder) signal(a *Action, name *atom) bool {
	if !b.signals[name.text] && len(b.signals) == MaxSignals {
		b.fail(name.pos, "too many signals: a library has %d at most", MaxSignals)
		return false
	}
	b.signals[name.text] = true
	if !slices.Contains(b.animation.Signals, name.text) {
		b.animation.Signals = append(b.animation.Signals, name.text)
	}
	a.Link = int32(slices.Index(b.animation.Signals, name.text))
	return true
}

func (b *builder) emit(a *Action, ph *phrase) bool {
	a.N, a.Args[0] = uint8(1+bit(ph.script != nil)), exactly(1)
	if ph.distance != nil {
		a.Args[0] = exactly(DefaultMost)
	}
	ok := b.emitOperand(a, 1, ph.script, count, "a child's script") &&
		b.emitOperand(a, 0, ph.count, childCount, "a child's count") &&
		b.emitOperand(a, 2, ph.distance, length, "the distance between children")
	if ok && a.Form == Rate && ph.distance != nil {
		b.fail(ph.distance.first.pos, "a rate takes no distance: children are spaced either in time or along the way")
		return false
	}
	if ok {
		a.Link = b.childIndex(ph.names[0].text)
	}
	return ok
}

// emitOperand sets one of an emit's operands, unless t is nil.
func (b *builder) emitOperand(a *Action, index int, t *term, r rule, name string) (ok bool) {
	if t == nil {
		return true
	}
	if b.scratch, ok = b.evaluateTerm(b.scratch[:0], b.layer.file, t); !ok {
		return false
	}
	v, why := &b.scratch[0], "it must be one number or range"
	if r.quantity.suits(perSecond) && v.units[0] == perSecond {
		a.Form, r.whole, r.rate = Rate, false, true
	}
	if len(b.scratch) == 1 && v.text == nil {
		a.Args[index], why = b.operand(v, r, 0)
	}
	if why != "" {
		b.fail(v.pos, "%s: %s", name, why)
	}
	return why == ""
}

// childIndex returns the index of a name in the animation's list of children, and adds the name if it is new.
func (b *builder) childIndex(name string) int32 {
	i, known := b.children[name]
	if !known {
		if b.children == nil {
			b.children = map[string]int32{}
		}
		i = int32(len(b.animation.Children))
		b.children[name] = i
		b.animation.Children = append(b.animation.Children, Child{Name: b.child(name)})
	}
	return i
}
