package syntax

// addParam adds a parameter to the library, unless it repeats first. It returns false if there is no room.
func (s *scope) addParam(d, first *declaration) bool {
	if d == first && len(s.params) == MaxParams {
		s.fail(d.file, d.pos, "too many parameters: a library has %d at most", MaxParams)
		return false
	}
	s.declaringParams = true
	p, ok := s.param(d)
	s.declaringParams = false
	switch index, known := s.paramIndexes[first]; {
	case !ok:
	case d == first:
		s.paramIndexes[d], s.params = len(s.params), append(s.params, p)
	case known && s.params[index].valueText() != p.valueText():
		s.fail(d.file, d.pos, "the parameter %s has the default %s here, but %s in %s",
			Quote(p.Name), p.valueText(), s.params[index].valueText(), place(first.file, first.pos))
	}
	return true
}

func (s *scope) param(d *declaration) (Param, bool) {
	p := Param{Name: d.name, File: d.file, Pos: d.pos}
	if d.refused {
		return p, false
	}
	values, ok := s.numbers(nil, d.file, d.terms)
	if !ok {
		return p, false
	}
	limits := share
	switch last := values[len(values)-1]; {
	case len(values) == 1:
	case last.color && last.lane == len(values)-1:
		p.Kind, p.HasAlpha, p.Default[3], limits = ColorParam, len(values) == 4, fullLevel, rule{max: fullLevel, color: true}
	case len(values) == 3:
		p.Kind, limits = VectorParam, anyNumber
	default:
		s.fail(d.file, d.pos, "the parameter %s must be one number, a vector of three, or a colour in quotes", Quote(d.name))
		return p, false
	}
	if d.limits != nil {
		if limits, ok = s.paramLimits(d, p.Kind); !ok {
			return p, false
		}
	}
	p.Min, p.Max = narrow(limits.min), narrow(limits.max)
	for i := range values {
		number, why := limits.number(&values[i], i)
		if why != "" {
			if limits == share && d.limits == nil && limits.violation(number) != "" {
				why += `; for other limits, add "in LOW..HIGH"`
			}
			s.fail(d.file, d.pos, "the default of %s: %s", Quote(d.name), why)
			return p, false
		}
		p.Default[i] = narrow(number)
	}
	return p, true
}

func (s *scope) paramLimits(d *declaration, kind ParamKind) (rule, bool) {
	values, ok := s.evaluateTerm(nil, d.file, d.limits)
	if !ok {
		return rule{}, false
	}
	v := &values[0]
	ends, why := anyNumber.convert(v, 0)
	switch {
	case why != "":
	case kind == ColorParam:
		why = "a colour has none"
	case len(values) > 1 || !v.ranged || v.isPicked() || !(narrow(ends[0]) < narrow(ends[1])):
		why = "they must be a range from a lower number to a higher one, as in 0..500"
	case anyNumber.violation(ends[0]) != "":
		why = anyNumber.refusal(ends[0], noUnit)
	default:
		why = anyNumber.refusal(ends[1], noUnit)
	}
	if why != "" {
		s.fail(d.file, v.pos, "the limits of %s: %s", Quote(d.name), why)
	}
	return rule{min: ends[0], max: ends[1]}, why == ""
}
