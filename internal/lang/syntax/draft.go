package syntax

import (
	"strings"
)

// A Draft is an animation that is put together in Go. It meets the same checks as one in a file.
type Draft struct {
	file, name string
	settings   []draftSetting
	scripts    []string
	params     []*declaration
}

type draftSetting struct {
	section string
	setting
}

// NewDraft starts an animation that has no source file. Its faults are reported under the name file.
func NewDraft(file, name string) *Draft { return &Draft{file: file, name: FoldName(name)} }

// add adds a field. One of a section's is named as in "mask tex" or "pre_script pos".
func (d *Draft) add(name string, s setting) {
	section, inner, nested := strings.Cut(name, " ")
	if !nested {
		section, inner = "", name
	}
	s.name, s.field = inner, findField(fieldsOf(section), inner)
	d.settings = append(d.settings, draftSetting{section, s})
}

// Set gives numbers to a field, or none to a flag. A section's field is named as in "mask times" or "pre_script pos".
func (d *Draft) Set(field string, values ...float64) {
	d.add(field, setting{terms: numberTerms(values)})
}

// SetAsset sets a field that takes a string, such as tex.
func (d *Draft) SetAsset(field, name string) {
	d.add(field, setting{terms: []term{{first: atom{kind: stringAtom, text: name}}}})
}

// SetWord gives a field one of its words, or a gradient's name.
func (d *Draft) SetWord(field, word string) { d.add(field, setting{word: FoldName(word)}) }

// SetScripts gives the scripts' commands. Line numbers run on from one script to the next.
func (d *Draft) SetScripts(texts []string) {
	for _, text := range texts {
		d.scripts = append(d.scripts, UnixLines(text))
	}
}

// Declare adds a parameter from 0 to 1 to the library.
func (d *Draft) Declare(name string, value float64) {
	d.params = append(d.params, &declaration{kind: paramKind, name: FoldName(name), file: d.file, terms: numberTerms([]float64{value})})
}

func numberTerms(values []float64) []term {
	terms := make([]term, len(values))
	for i, v := range values {
		terms[i].first.number = v
	}
	return terms
}

// Parse is the package's Parse for a draft, which must not be changed afterwards.
func (d *Draft) Parse(report *Report) *File {
	if err := CheckName(d.name, false); err != nil {
		report.Add(d.file, Pos{}, "%v", err)
	}
	whole := strings.Join(d.scripts, "\n")
	if len(whole) > MaxFileSize {
		report.Add(d.file, Pos{}, "the scripts are over %d MiB", MaxFileSize>>20)
		whole, d.scripts = "", []string{""}
	}
	report.setText(d.file, whole)
	c := collector{File: &File{name: d.file, text: whole, declarations: d.params}}
	c.beginAnimation(&definition{name: d.name, file: d.file, body: cursor{whole, Pos{1, 1}}, size: len(whole), replay: d.replay})
	p := parser{to: &c}
	d.replay(&p, report)
	c.strays = p.strays
	return c.File
}

// replay tells p's listener what the parser would tell it of the same animation in a file.
func (d *Draft) replay(p *parser, report *Report) {
	for _, section := range [...]string{"", "pre_script", "mask"} {
		begun := false
		for i := range d.settings {
			if s := &d.settings[i]; s.section == section {
				if section != "" && !begun {
					p.to.beginSection(section, Pos{})
					begun = true
				}
				p.to.field(&s.setting)
			}
		}
		if begun {
			p.to.endSection(Pos{})
		}
	}
	start := Pos{1, 1}
	for _, text := range d.scripts {
		p.reset(d.file, cursor{text, start}, report)
		p.to.beginSection("script", start)
		if p.commands(); p.rest != "" {
			p.expected("a command")
		}
		p.reportMisplaced()
		p.to.endSection(p.pos)
		start.Line += int32(strings.Count(text, "\n")) + 1
	}
}
