package syntax

import (
	"fmt"
	"slices"
)

// Resolve turns the files of one library into animations. It looks up names, converts units and colours, makes the copies
// that like asks for, and adds to report each value or command that can't stand where it does. The animations are in the
// order of the text, followed by the Unlisted ones. They can be run only after Check, and only if the report is still empty.
func Resolve(files []*File, report *Report) []*Animation {
	return ResolveWith(files, report, Options{})
}

// Options are the choices that ResolveWith has.
type Options struct {
	// Partial says that the files are only some of the library's. Whatever depends on a name that they lack is passed over,
	// so the animations can't be checked or run.
	Partial bool
	// ReadSheet is needed for an animation with a sheet to be run.
	ReadSheet SheetReader
}

// A resolver holds the names of a library.
type resolver struct {
	report  *Report
	options Options
	// values and definitions hold the first declaration of each name. valueNames and animationNames list them for hints.
	values                     map[string]*declaration
	definitions                map[string]*definition
	valueNames, animationNames []string
	params                     []Param
	// paramIndexes has no entry for a parameter that was refused.
	paramIndexes map[*declaration]int
	signals      map[string]bool
	fitted       map[fitting]*Curve
	// depth is how many constants are being evaluated, each for the one before.
	depth int
	// declaringParams says that the parameters are being evaluated, and so none can be read yet.
	declaringParams bool
	library         *scope
	// played counts the frames of all the plays.
	played  int
	copier  copier
	builder builder
}

// ResolveWith is Resolve with options.
func ResolveWith(files []*File, report *Report, options Options) []*Animation {
	var declarations []*declaration
	var definitions []*definition
	size := 0
	for _, f := range files {
		declarations, definitions, size = append(declarations, f.declarations...), append(definitions, f.definitions...), size+len(f.text)
	}
	r := &resolver{
		report: report, options: options, values: map[string]*declaration{},
		definitions: make(map[string]*definition, len(definitions)), animationNames: make([]string, 0, len(definitions)),
		paramIndexes: map[*declaration]int{}, signals: map[string]bool{}, fitted: map[fitting]*Curve{},
	}
	r.builder.actions = newActionCache(size)
	r.declare(declarations)
	r.define(definitions)
	for _, f := range files {
		r.explainStrays(f.strays)
	}
	library := &scope{resolver: r}
	r.library = library
	library.resolveDeclarations(declarations)

	// Copies come last, so that a fault in what they copy is reported as the original's.
	animations := make([]*Animation, len(definitions))
	for i, d := range definitions {
		if d.base == "" {
			animations[i] = library.instantiate(d, d.name)
		}
	}
	for i, d := range definitions {
		if d.base != "" {
			animations[i] = library.copyFamily(d)
		}
	}
	return slices.Concat(animations, r.copier.descendants)
}

func (r *resolver) declare(declarations []*declaration) {
	for _, d := range declarations {
		switch first, err := r.values[d.name], CheckName(d.name, true); {
		case err != nil:
			r.report.Add(d.file, d.pos, "%v", err)
		case first == nil:
			r.values[d.name], r.valueNames = d, append(r.valueNames, d.name)
		case first.kind != paramKind || d.kind != paramKind:
			r.report.Add(d.file, d.pos, "the name %s is given twice: first to a %s in %s", Quote(d.name), declarationNouns[first.kind], place(first.file, first.pos))
		}
	}
}

func (r *resolver) define(definitions []*definition) {
	for _, d := range definitions {
		if first := r.definitions[d.name]; first != nil {
			r.report.Add(d.file, d.pos, "the name %s is given twice: first in %s", Quote(d.name), place(first.file, first.pos))
		} else {
			r.definitions[d.name], r.animationNames = d, append(r.animationNames, d.name)
		}
	}
}

// explainStrays adds a hint for each stray word that is a name.
func (r *resolver) explainStrays(strays []stray) {
	for _, s := range strays {
		switch d := r.values[s.word]; {
		case !s.forValue && r.definitions[s.word] != nil:
			s.fault.Cause = fmt.Sprintf("unknown command %s; to start that animation, write %s", Quote(s.word), Quote("emit "+s.word))
		case !s.forValue || d == nil:
		case d.kind == gradientKind:
			s.fault.Cause += "; to use that gradient, write " + Quote("color along "+s.word)
		default:
			s.fault.Cause += "; to use that " + declarationNouns[d.kind] + ", write " + Quote("$"+s.word)
		}
	}
}

// A scope is where names are looked up: the library itself, or a copy in which some of them have been replaced.
type scope struct {
	*resolver
	// like is nil in the library's own scope.
	*like
	constants map[*declaration]*constant
	curves    map[*declaration]*Curve
}

// resolveDeclarations finds the faults in all the declarations, whether or not anything uses them.
func (s *scope) resolveDeclarations(declarations []*declaration) {
	for _, d := range declarations {
		if first := s.values[d.name]; d.kind == paramKind && first != nil && first.kind == paramKind && !s.addParam(d, first) {
			break
		}
	}
	for _, d := range declarations {
		switch {
		case s.values[d.name] != d || d.kind == paramKind:
		case d.kind == constKind:
			s.constant(d)
		default:
			s.curve(d)
		}
	}
}

// fail reports a fault. In a copy it names the copy, and leaves out what has been reported for the original.
func (s *scope) fail(file string, pos Pos, format string, args ...any) {
	if s.like == nil {
		s.report.Add(file, pos, format, args...)
	} else if !s.report.Has(file, pos) {
		s.report.Add(file, pos, "%s (in the copy %s)", fmt.Sprintf(format, args...), Quote(s.root.name))
	}
}

// lookUp returns the declaration of a name, or reports that there is no such noun.
func (s *scope) lookUp(file string, name *atom, noun string) *declaration {
	d := s.values[name.text]
	if d != nil || s.options.Partial || s.report.Full() || s.report.Has(file, name.pos) || s.report.excused[name.text] {
		return d
	}
	hint := Hint(name.text, append(slices.Clip(s.valueNames), nearName))
	if hint == "" {
		hint = "; declare it outside the animations, with const, param, curve or gradient"
	}
	s.fail(file, name.pos, "unknown %s %s%s", noun, Quote(name.text), hint)
	return nil
}
