package script

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// AddFamily adds particles that are variants of one another, and returns their names. The first is written out. Each other
// that differs from it only in numbers and curves is a few lines of like and with.
func (d *Document) AddFamily(name string, particles []*Particle) []string {
	var first []string
	var variants []*variant
	names := make([]string, len(particles))
	for i, p := range particles {
		a := d.Add(name)
		names[i], a.Comment = a.Name, p.Comment
		for _, field := range p.fields {
			if i == 0 || !slices.Contains(particles[0].fields, field) {
				a.fields = append(a.fields, field)
			}
		}
		tokens := scriptToken.FindAllString(strings.Join(p.script(), "\n"), -1)
		if i == 0 {
			first = tokens
			a.Field("flat")
		} else {
			a.base = names[0]
		}
		if curves, ok := d.compare(first, tokens); ok {
			variants = append(variants, &variant{a, tokens, curves})
		} else {
			a.lines = p.script()
		}
	}
	if len(variants) > 0 {
		d.factor(strings.TrimSuffix(name, "_particle"), variants)
	}
	return names
}

// A variant is an animation whose script has the same commands as the first of its family.
type variant struct {
	*Animation
	tokens []string
	// curves gives the curve that it has in place of each of the first's.
	curves map[string]string
}

var (
	// scriptToken splits a script into comments, colours, operands, picks, words and single characters.
	scriptToken = regexp.MustCompile(`//.*|"[^"]*"|-?\d+(?:\.\d+)?(?:\.\.-?\d+(?:\.\d+)?)?(?:/s2|/s|s)?|\$\d|~?[\pL_][\pL\pM\pN_]*|\n|.`)
	constant    = regexp.MustCompile(`^(-?\d|")`)
)

// compare reports whether a script differs from the first only in numbers and curves, and returns its curves by the first's.
func (d *Document) compare(first, script []string) (curves map[string]string, ok bool) {
	if len(script) != len(first) {
		return nil, false
	}
	curves = map[string]string{}
	for at, token := range script {
		switch was := first[at]; {
		// A curve is replaced throughout a copy, so it must have the same stand-in wherever it appears.
		case d.isCurve(was) && d.isCurve(token) && (curves[was] == "" || curves[was] == token):
			curves[was] = token
		case d.isCurve(was) || token != was && (!constant.MatchString(was) || !constant.MatchString(token)):
			return nil, false
		}
	}
	return curves, true
}

// factor writes the first variant's script, with a constant for each operand that differs in another, and gives the others
// their with fields.
func (d *Document) factor(name string, variants []*variant) {
	first, others := variants[0], variants[1:]
	// A variant is like the earliest that has its curves and fields, which saves repeating those.
	bases := map[*variant]*variant{}
	for i, v := range others {
		bases[v] = first
		if j := slices.IndexFunc(others[:i], v.sharesCurves); j >= 0 && !maps.Equal(v.curves, first.curves) {
			bases[v], v.base = others[j], others[j].Name
		}
	}
	for _, v := range others {
		if bases[v] != first {
			v.fields = nil
			continue
		}
		for _, was := range slices.Sorted(maps.Keys(v.curves)) {
			if v.curves[was] != was {
				v.Field("with %s %s", was, v.curves[was])
			}
		}
	}
	script := slices.Clone(first.tokens)
	for at, was := range first.tokens {
		if d.isCurve(was) || !slices.ContainsFunc(others, func(v *variant) bool { return v.tokens[at] != was }) {
			continue
		}
		id := d.unique(name + "_" + operandName(script[:at]))
		d.declarations, script[at] = append(d.declarations, "const "+id+" "+was), "$"+id
		for _, v := range others {
			if v.tokens[at] != bases[v].tokens[at] {
				v.Field("with %s %s", id, v.tokens[at])
			}
		}
	}
	first.lines = []string{strings.Join(script, "")}
}

func (v *variant) sharesCurves(other *variant) bool {
	return maps.Equal(v.curves, other.curves) && slices.Equal(v.fields, other.fields)
}

func (d *Document) isCurve(token string) bool {
	for _, name := range d.curves {
		if name == token {
			return true
		}
	}
	return false
}

// operandName names a constant after the command that it is an operand of.
func operandName(before []string) string {
	for _, token := range slices.Backward(before) {
		switch {
		case token == "over" || token == "wait":
			return "life"
		case token[0] == '~':
			return "end_" + token[1:]
		case 'a' <= token[0] && token[0] <= 'z' && !strings.Contains(token, "_"):
			return token
		}
	}
	return "value"
}

// AddCopy adds an animation that is like another but for one field, and returns its name.
func (d *Document) AddCopy(base, field string) string {
	a := d.Add(base)
	a.base, a.fields = base, []string{field}
	return a.Name
}
