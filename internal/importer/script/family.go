package script

import (
	"regexp"
	"slices"
	"strings"
)

// AddFamily adds particles that are variants of one another, and returns their names. The first is written out. If the
// others differ from it only in numbers and curves, each is a few lines of like and with.
func (d *Document) AddFamily(name string, particles []*Particle) []string {
	scripts := make([][]string, len(particles))
	for i, p := range particles {
		scripts[i] = scriptToken.FindAllString(strings.Join(p.script(), "\n"), -1)
	}
	withs, factored := d.factor(strings.TrimSuffix(name, "_particle"), scripts)

	names := make([]string, len(particles))
	for i, p := range particles {
		a := d.Add(name)
		names[i], a.Comment = a.Name, p.Comment
		for _, field := range p.fields {
			if i == 0 || !slices.Contains(particles[0].fields, field) {
				a.fields = append(a.fields, field)
			}
		}
		if i == 0 || !factored {
			a.lines = []string{strings.Join(scripts[i], "")}
		}
		if i > 0 {
			a.base = names[0]
		} else {
			a.Field("flat")
		}
		if factored {
			a.fields = append(a.fields, withs[i]...)
		}
	}
	return names
}

var (
	// scriptToken splits a script into comments, colours, operands, picks, words and single characters.
	scriptToken = regexp.MustCompile(`//.*|"[^"]*"|-?\d+(?:\.\d+)?(?:\.\.-?\d+(?:\.\d+)?)?(?:/s2|/s|s)?|\$\d|~?[\pL_][\pL\pM\pN_]*|\n|.`)
	constant    = regexp.MustCompile(`^(-?\d|")`)
)

// factor replaces each operand of the first script that differs in another by a constant. It returns the with fields of
// each script, unless they differ in some other way.
func (d *Document) factor(name string, scripts [][]string) (withs [][]string, ok bool) {
	first := scripts[0]
	// A curve is replaced throughout a copy, so it must have the same stand-in wherever it appears.
	standIns := make([]map[string]string, len(scripts))
	var differing []int
	for i, script := range scripts {
		if len(script) != len(first) {
			return nil, false
		}
		standIns[i] = map[string]string{}
		for at, token := range script {
			switch was := first[at]; {
			case d.isCurve(was) && d.isCurve(token) && (standIns[i][was] == "" || standIns[i][was] == token):
				standIns[i][was] = token
			case d.isCurve(was) || token != was && (!constant.MatchString(was) || !constant.MatchString(token)):
				return nil, false
			case token != was && !slices.Contains(differing, at):
				differing = append(differing, at)
			}
		}
	}
	slices.Sort(differing)

	withs = make([][]string, len(scripts))
	for _, at := range differing {
		id := d.unique(name + "_" + operandName(first[:at]))
		d.declarations = append(d.declarations, "const "+id+" "+first[at])
		for i, script := range scripts[1:] {
			if script[at] != first[at] {
				withs[i+1] = append(withs[i+1], "with "+id+" "+script[at])
			}
		}
		first[at] = "$" + id
	}
	for i := range scripts {
		for _, token := range first {
			if standIn := standIns[i][token]; standIn != "" && standIn != token {
				withs[i] = append(withs[i], "with "+token+" "+standIn)
				delete(standIns[i], token)
			}
		}
	}
	return withs, true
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
