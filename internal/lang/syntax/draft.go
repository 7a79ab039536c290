package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// A Draft is an animation being put together, from a file or from a Go literal.
// It makes every check that needs no other animation.
type Draft struct {
	animation *Animation
	report    *Report
	given     map[string]Pos
	children  map[string]int32
	// sheetRefused stops a bad texdev or n_anime from making every frame look wrong as well.
	sheetRefused bool
}

// NewAnimation returns an animation whose fields have their defaults.
func NewAnimation(name string) *Animation {
	return &Animation{Name: name, Columns: 1, Rows: 1, Frames: 1, V: 128, Amb: 4, Glow: 1, Shading: defaultShading}
}

// NewDraft starts an animation that has no source file. Its faults are reported under the name file.
func NewDraft(file, name string, report *Report) *Draft {
	name = FoldName(name)
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }) {
		report.Add(file, Pos{}, "the name %s must be made of letters, digits and _", Quote(name))
	}
	return newDraft(file, name, Pos{}, report)
}

func newDraft(file, name string, pos Pos, report *Report) *Draft {
	a := NewAnimation(name)
	a.File, a.Pos = file, pos
	return &Draft{animation: a, report: report, given: map[string]Pos{}}
}

func (d *Draft) fail(pos Pos, format string, args ...any) {
	d.report.Add(d.animation.File, pos, format, args...)
}

// Set gives a value to the field with that name, which may be one of pre_script's.
func (d *Draft) Set(name string, values ...float64) {
	d.claim(name, Pos{})
	d.set(cmp.Or(findField(fields, name), findField(preScriptFields, name)), Pos{}, values)
}

// SetAsset sets tex or mesh to a path or to "builtin:NAME".
func (d *Draft) SetAsset(field, name string) {
	d.claim(field, Pos{})
	d.setAsset(findField(fields, field), name, Pos{})
}

// SetScripts reads the scripts' commands. Line numbers run on from one script to the next.
func (d *Draft) SetScripts(texts []string) {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = UnixLines(text)
	}
	whole := strings.Join(texts, "\n")
	if len(whole) > MaxFileSize {
		d.fail(Pos{}, "the scripts are over %d MiB", MaxFileSize>>20)
		return
	}
	d.report.setText(d.animation.File, whole)
	line := int32(1)
	for _, text := range texts {
		start := Pos{line, 1}
		s := newScanner(d.animation.File, text, d.report)
		s.pos = start
		d.addScript(parseScript(s, d), start)
		if s.rest != "" {
			s.expected("a command")
		}
		line += int32(strings.Count(text, "\n")) + 1
	}
}

// claim records that a field has been given, and reports an error if it was given before.
func (d *Draft) claim(name string, pos Pos) {
	first, taken := d.given[name]
	switch {
	case !taken:
		d.given[name] = pos
	case first.Line == 0:
		d.fail(pos, "%s is given twice", name)
	default:
		d.fail(pos, "%s is given twice: first on line %d", name, first.Line)
	}
}

func (d *Draft) set(f *field, pos Pos, values []float64) {
	if len(values) < f.least || len(values) > f.most {
		d.fail(pos, "wrong number of values: %s has %d; write %s", f.name, len(values), f.usage)
		d.refuse(f)
		return
	}
	for _, v := range values {
		if why := f.rule.violation(v); why != "" {
			d.fail(pos, "%s: %s %s", f.name, quoteNumber(v), why)
			d.refuse(f)
			return
		}
	}
	f.set(d.animation, values)
	if f.name == "rect" {
		if d.animation.RectPos = pos; d.animation.Area().Empty() {
			d.fail(pos, "rect has no pixels: its width and height, which are the last two numbers, must be 1 or more")
		}
	}
}

func (d *Draft) refuse(f *field) {
	d.sheetRefused = d.sheetRefused || f.name == "texdev" || f.name == "n_anime"
}

func (d *Draft) setAsset(f *field, name string, pos Pos) {
	t := f.asset(d.animation)
	switch c := (cursor{rest: name}); {
	case name == "":
		d.fail(pos, "%s is empty: name a file, or leave %[1]s out", f.name)
	case c.accept(BuiltinPrefix):
		t.Kind, t.Name, t.Pos = BuiltinAsset, strings.ToLower(c.rest), pos
	default:
		t.Kind, t.Name, t.Pos = FileAsset, name, pos
	}
}

func (d *Draft) addScript(s Script, pos Pos) {
	if len(d.animation.Scripts) == MaxScripts {
		d.fail(pos, "too many scripts: an animation has %d at most", MaxScripts)
		return
	}
	if kept := s.kept(); kept > MaxKept {
		d.fail(pos, "this script's sprites would each keep %d numbers, and the limit is %d: it needs fewer ranges after ~, or fewer @ with a $ count or a distance", kept, MaxKept)
	}
	d.animation.Scripts = append(d.animation.Scripts, s)
}

// child returns the index of a name in the animation's list of children, and adds the name if it is new.
func (d *Draft) child(name string) int32 {
	i, known := d.children[name]
	if !known {
		if d.children == nil {
			d.children = map[string]int32{}
		}
		i = int32(len(d.animation.Children))
		d.children[name] = i
		d.animation.Children = append(d.animation.Children, Child{Name: name})
	}
	return i
}

// Finish checks the fields against each other and returns the animation.
// If there were faults it is still well formed, so that Check can look for more.
func (d *Draft) Finish() *Animation {
	a := d.animation
	for _, asset := range []string{"tex", "mesh"} {
		pos, drawn := d.given[asset]
		if _, sized := d.given["size"]; drawn && !sized {
			d.fail(pos, "an animation with a %s needs a size", asset)
			break
		}
	}
	if _, textured := d.given["tex"]; !textured && !a.Area().Empty() {
		d.fail(a.RectPos, "rect needs a tex to be a part of")
	}
	if len(a.Scripts) == 0 {
		d.fail(a.Pos, "%s has no script", Quote(a.Name))
		a.Scripts = []Script{nil}
	} else if a.Pre.Script >= len(a.Scripts) {
		d.fail(d.given["scr_num"], "scr_num %d does not exist: %s", a.Pre.Script, numbered(len(a.Scripts), "script"))
	}
	a.Pre.Script = min(a.Pre.Script, len(a.Scripts)-1)
	if !d.sheetRefused {
		d.checkFrames()
	}
	return a
}

func (d *Draft) checkFrames() {
	a := d.animation
	cells := a.Columns * a.Rows
	if pos, given := d.given["n_anime"]; !given {
		a.Frames = cells
	} else if a.Frames > cells {
		d.fail(pos, "n_anime %d is more than the %s of texdev %d,%d", a.Frames, Plural(cells, "cell"), a.Columns, a.Rows)
	}
	if a.Pre.Frame >= a.Frames {
		d.fail(d.given["s_anim"], "s_anim %d is past n_anime: %s", a.Pre.Frame, numbered(a.Frames, "frame"))
	}
	for _, s := range a.Scripts {
		for i := range s {
			if c := &s[i]; c.Op == OpFrame && int(c.Args[0].Hi) >= a.Frames {
				d.fail(c.Pos, "frame %.0f is past n_anime: %s", c.Args[0].Hi, numbered(a.Frames, "frame"))
			}
		}
	}
}
