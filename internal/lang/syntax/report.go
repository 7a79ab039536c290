package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// MaxErrors is how many faults one Report keeps.
const MaxErrors = 100

// Error is a fault in a file. Pos is zero if it concerns the file as a whole.
type Error struct {
	File  string
	Pos   Pos
	Cause string
	// Source is the line that Pos is in.
	Source string
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Cause
	case e.Pos.Line == 0:
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Pos.Line, e.Pos.Column, e.Cause)
}

// Errors is all the faults of one run, in file and line order.
type Errors []*Error

func (list Errors) Error() string {
	lines := make([]string, len(list))
	for i, e := range list {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// A Report gathers the faults of the files that are read together. The zero value is ready for use.
type Report struct {
	faults     Errors
	overflowed bool
	files      map[string]reportedFile
	// excused holds the names that faulty text may have been meant to declare. They aren't reported as unknown.
	excused map[string]bool
}

type reportedFile struct {
	order int
	text  string
}

// Add records a fault.
func (r *Report) Add(file string, pos Pos, format string, args ...any) {
	if r.overflowed {
		return
	}
	// A copy that a like makes has the faults of its original.
	fault := Error{File: file, Pos: pos, Cause: fmt.Sprintf(format, args...)}
	if r.Has(file, pos) && slices.ContainsFunc(r.faults, func(e *Error) bool { return *e == fault }) {
		return
	}
	if r.overflowed = len(r.faults) == MaxErrors; r.overflowed {
		return
	}
	if _, known := r.files[file]; !known {
		r.setText(file, "")
	}
	r.faults = append(r.faults, &fault)
}

// Has reports whether a fault has been recorded at a place in a text.
func (r *Report) Has(file string, pos Pos) bool {
	return pos.Line > 0 && slices.ContainsFunc(r.faults, func(e *Error) bool { return e.Pos == pos && e.File == file })
}

// Full reports whether faults are being dropped, so that looking for more is pointless.
func (r *Report) Full() bool { return r.overflowed }

func (r *Report) excuse(name string) {
	if r.excused == nil {
		r.excused = map[string]bool{}
	}
	r.excused[name] = true
}

func (r *Report) setText(file, text string) {
	if r.files == nil {
		r.files = map[string]reportedFile{}
	}
	entry, known := r.files[file]
	if !known {
		entry.order = len(r.files)
	}
	entry.text = text
	r.files[file] = entry
}

// Err returns the faults as Errors, or nil if there are none.
func (r *Report) Err() error {
	if len(r.faults) == 0 {
		return nil
	}
	list := slices.Clone(r.faults)
	sort.SliceStable(list, func(i, j int) bool {
		a, b := list[i], list[j]
		return cmp.Or(cmp.Compare(r.files[a.File].order, r.files[b.File].order), a.Pos.compare(b.Pos)) < 0
	})
	var rest string
	var line int32
	for i, e := range list {
		if i == 0 || e.File != list[i-1].File {
			rest, line = r.files[e.File].text, 1
		}
		for ; line < e.Pos.Line; line++ {
			_, rest, _ = strings.Cut(rest, "\n")
		}
		if e.Pos.Line > 0 {
			e.Source, _, _ = strings.Cut(rest, "\n")
		}
	}
	if r.overflowed {
		list = append(list, &Error{Cause: fmt.Sprintf("too many errors: only the first %d are shown", MaxErrors)})
	}
	return list
}

func (p Pos) compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}
