// Package script writes the source of an imported effect. It knows how to say in the anime language what the other
// formats have in common, and nothing of any one of them.
package script

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Document is a source file that is being written. All its names start with the effect's, so that any number of imported
// files can be loaded together.
type Document struct {
	// Name is the effect's.
	Name     string
	Warnings []string

	header       []string
	declarations []string
	animations   []*Animation
	taken        map[string]bool
	// curves gives the name of each curve or gradient that has been declared, by its text.
	curves map[string]string
}

// NewDocument starts a file for an effect, whose name may be any text.
func NewDocument(name string) *Document {
	name = Identifier(name)
	if name == "" || !unicode.IsLetter([]rune(name)[0]) {
		name = strings.TrimSuffix("effect_"+name, "_")
	}
	return &Document{Name: name, taken: map[string]bool{}, curves: map[string]string{}}
}

// Identifier turns any text into a name in snake case, which may be empty.
func Identifier(text string) string {
	const longest = 48
	var name []rune
	previous := ' '
	for _, r := range syntax.FoldName(norm.NFC.String(text)) {
		if r != '_' && syntax.IsNameRune(r) && len(name) < longest {
			parted := previous == '_' || !syntax.IsNameRune(previous) || unicode.IsLower(previous) && unicode.IsUpper(r)
			if parted && len(name) > 0 {
				name = append(name, '_')
			}
			name = append(name, unicode.ToLower(r))
		}
		previous = r
	}
	return string(name)
}

// Note adds a line to the comment that opens the file.
func (d *Document) Note(format string, args ...any) {
	if text := plain(fmt.Sprintf(format, args...)); !slices.Contains(d.header, text) {
		d.header = append(d.header, text)
	}
}

// Warn records something that couldn't be carried over.
func (d *Document) Warn(format string, args ...any) {
	if text := plain(fmt.Sprintf(format, args...)); !slices.Contains(d.Warnings, text) {
		d.Warnings = append(d.Warnings, text)
	}
}

// plain keeps text from the input on one line, so that it can't leave its comment or steer a terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
}

func (d *Document) unique(name string) string {
	free := name
	for i := 2; d.taken[free]; i++ {
		free = name + "_" + strconv.Itoa(i)
	}
	d.taken[free] = true
	return free
}

// An Animation is one anime block.
type Animation struct {
	Name, Comment string
	// base is the animation that this one is like, if any.
	base          string
	fields, lines []string
}

// Add appends an animation, with that name or one like it.
func (d *Document) Add(name string) *Animation {
	a := &Animation{Name: d.unique(name)}
	d.animations = append(d.animations, a)
	return a
}

// Field adds a field.
func (a *Animation) Field(format string, args ...any) {
	a.fields = append(a.fields, fmt.Sprintf(format, args...))
}

// Line adds a line to the script.
func (a *Animation) Line(format string, args ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, args...))
}

// Source returns the file in the canonical layout.
func (d *Document) Source() ([]byte, error) {
	var text strings.Builder
	for _, note := range d.header {
		writeComment(&text, note)
	}
	for _, warning := range d.Warnings {
		writeComment(&text, "Warning: "+warning+".")
	}
	text.WriteString("\n" + strings.Join(d.declarations, "\n") + "\n")
	for _, a := range d.animations {
		text.WriteString("\n")
		a.write(&text)
	}
	return syntax.Format(d.Name+".anime", []byte(text.String()))
}

func (a *Animation) write(text *strings.Builder) {
	if a.Comment != "" {
		writeComment(text, plain(a.Comment))
	}
	text.WriteString("anime " + a.Name)
	if a.base != "" {
		text.WriteString(" like " + a.base)
	}
	text.WriteString(" {\n" + strings.Join(a.fields, "\n"))
	if a.base == "" || a.lines != nil {
		text.WriteString("\nscript {\n" + strings.Join(a.lines, "\n") + "\n}")
	}
	text.WriteString("\n}\n")
}

func writeComment(text *strings.Builder, comment string) {
	const width = 100
	line := "//"
	for word := range strings.FieldsSeq(comment) {
		if len(line)+1+len(word) > width && line != "//" {
			text.WriteString(line + "\n")
			line = "//"
		}
		line += " " + word
	}
	text.WriteString(line + "\n")
}

// Inline returns a command that starts the animation. If its script is one line that leaves the sprite as it was, that line
// is the command, and the animation is dropped.
func (d *Document) Inline(a *Animation) string {
	if len(a.lines) > 1 || strings.Contains(a.lines[0], "tilt") {
		return "emit " + a.Name
	}
	d.animations = slices.DeleteFunc(d.animations, func(other *Animation) bool { return other == a })
	return a.lines[0]
}
