// Package libgdx imports the .p files of libGDX's 2D particle editors.
package libgdx

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// An Emitter is one part of an effect. Its times are in milliseconds.
type Emitter struct {
	Name               string
	MinCount, MaxCount float64

	// Only Low counts in these.
	Delay, Duration, XOffset, YOffset Value
	// These follow the emitter's duration.
	Emission, Life, LifeOffset, Width, Height Value
	// These follow a particle's life.
	XScale, YScale, Velocity, Angle, Rotation, Wind, Gravity, Transparency Value
	Tint                                                                   [3]Timeline

	Shape, Side, SpriteMode                                       string
	Edges, Attached, Continuous, Aligned, Additive, Premultiplied bool
	Images                                                        []string
}

// A Value goes from a draw from Low, where its timeline is 0, to one from High, where it is 1. An inactive one is 0.
type Value struct {
	Active    bool
	Low, High value.Range
	Timeline  Timeline
	// Relative says that High is added to Low, and Independent that each particle draws its own, rather than each cycle.
	Relative, Independent bool
}

// A Timeline is a curve's keys.
type Timeline struct{ Times, Values []float64 }

// At returns the value at a time. As in libGDX, a time that is NaN is past the end.
func (l Timeline) At(t float64) float64 {
	for i := 1; i < len(l.Times); i++ {
		if span := l.Times[i] - l.Times[i-1]; l.Times[i] > t && span > 0 {
			return l.Values[i-1] + (l.Values[i]-l.Values[i-1])*(t-l.Times[i-1])/span
		}
	}
	if len(l.Values) == 0 {
		return 0
	}
	return l.Values[len(l.Values)-1]
}

// These keep the work of an import in bounds, and are far beyond any real effect.
const (
	mostEmitters = 64
	mostKeys     = 256
	mostImages   = 1024
)

var (
	opening = regexp.MustCompile(`^\s*(.*\n)?\s*- *Delay *-`)
	heading = regexp.MustCompile(`^- *([A-Za-z ]+?) *-$`)
)

// Is reports whether text starts as an effect does.
func Is(text string) bool { return opening.MatchString(text[:min(len(text), 4096)]) }

// A section is the lines under one heading.
type section struct {
	name    string
	line    int
	entries map[string]entry
	// others are the lines that hold no entry: images' paths, blank lines and the next emitter's name.
	others []string
}

type entry struct {
	text string
	line int
}

// Parse reads an effect's emitters. libGDX goes by the order of the lines, and this goes by their labels, which gives the
// same result for any file that an editor wrote, and lets an error name what is missing.
func Parse(text string) ([]*Emitter, error) {
	var readers []*reader
	current := &section{name: "start"}
	number := 0
	for line := range strings.Lines(text) {
		number, line = number+1, strings.TrimSpace(line)
		key, rest, isEntry := strings.Cut(line, ":")
		if !strings.HasPrefix(line, "-") || !heading.MatchString(line) {
			if isEntry && current.name != "start" && !strings.HasPrefix(current.name, "Image Path") {
				current.entries[strings.TrimSpace(key)] = entry{strings.TrimSpace(rest), number}
			} else {
				current.others = append(current.others, line)
			}
			continue
		}
		next := &section{name: heading.FindStringSubmatch(line)[1], line: number, entries: map[string]entry{}}
		if next.name == "Delay" || readers == nil {
			if len(readers) == mostEmitters {
				return nil, fmt.Errorf("line %d: an effect may have %d emitters at most", number, mostEmitters)
			}
			readers = append(readers, &reader{name: current.takeLastLine(), sections: map[string]*section{}})
		}
		current, readers[len(readers)-1].sections[next.name] = next, next
	}
	if readers == nil {
		return nil, errors.New("it has no emitter")
	}
	emitters := make([]*Emitter, len(readers))
	for i, r := range readers {
		r.last = current
		if emitters[i] = r.emitter(); r.err != nil {
			return nil, r.err
		}
	}
	return emitters, nil
}

func (s *section) takeLastLine() (line string) {
	if n := len(s.others); n > 0 {
		line, s.others = s.others[n-1], s.others[:n-1]
	}
	return line
}

// A reader makes an emitter from its sections. It keeps its first error, and gives zeros after that.
type reader struct {
	name     string
	sections map[string]*section
	// last is the file's last section.
	last *section
	err  error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// section returns the first that the emitter has of some spellings of a section.
func (r *reader) section(names ...string) *section {
	for _, name := range names {
		if s := r.sections[name]; s != nil {
			return s
		}
	}
	if r.sections[r.last.name] == r.last && !strings.HasPrefix(r.last.name, "Image Path") {
		r.fail("the file is cut short: the emitter %s has no %s section", syntax.Quote(r.name), names[0])
	}
	r.fail("the emitter %s has no %s section", syntax.Quote(r.name), names[0])
	return &section{}
}

func (r *reader) entry(s *section, key string) entry {
	e, found := s.entries[key]
	if !found && s == r.last {
		r.fail("the file is cut short: its %s section has no %s", s.name, key)
	} else if !found {
		r.fail("line %d: the %s section has no %s", s.line, s.name, key)
	}
	return e
}

func (r *reader) number(s *section, key string) float64 {
	e := r.entry(s, key)
	x, err := value.ParseNumber(e.text)
	if err != nil && s == r.last {
		r.fail("the file is cut short at line %d", e.line)
	} else if err != nil {
		r.fail("line %d: %s: %w", e.line, key, err)
	}
	return x
}

func (s *section) flag(key string) bool { return strings.EqualFold(s.entries[key].text, "true") }

// word returns an entry that is one of some words. If it is missing, it is the first of them.
func (r *reader) word(s *section, key string, words ...string) string {
	e, found := s.entries[key]
	if !found {
		return words[0]
	}
	word := strings.ToLower(e.text)
	if !slices.Contains(words, word) && s != r.last {
		r.fail("line %d: the %s %s is none of %s", e.line, key, syntax.Quote(e.text), strings.Join(words, ", "))
	}
	return word
}

func (r *reader) numbers(s *section, key string, most int) []float64 {
	count := r.number(s, key+"Count")
	if count < 1 || count > float64(most) {
		r.fail("line %d: %sCount must be from 1 to %d", s.entries[key+"Count"].line, key, most)
		return nil
	}
	numbers := make([]float64, int(count))
	for i := range numbers {
		numbers[i] = r.number(s, key+strconv.Itoa(i))
	}
	return numbers
}

func (r *reader) ranged(names ...string) (Value, *section) {
	s := r.section(names...)
	if _, optional := s.entries["active"]; optional && !s.flag("active") {
		return Value{}, s
	}
	return Value{Active: true, Low: value.Range{From: r.number(s, "lowMin"), To: r.number(s, "lowMax")}}, s
}

func (r *reader) scaled(names ...string) Value {
	v, s := r.ranged(names...)
	if !v.Active {
		return v
	}
	v.High = value.Range{From: r.number(s, "highMin"), To: r.number(s, "highMax")}
	v.Relative, v.Independent = s.flag("relative"), s.flag("independent")
	v.Timeline = r.timeline(s, r.numbers(s, "scaling", mostKeys))
	return v
}

func (r *reader) timeline(s *section, values []float64) Timeline {
	times := r.numbers(s, "timeline", mostKeys)
	if len(values) < len(times) {
		r.fail("line %d: the %s section has more times than values", s.line, s.name)
		return Timeline{}
	}
	return Timeline{times, values[:len(times)]}
}

func (r *reader) emitter() *Emitter {
	e := &Emitter{Name: r.name}
	e.Delay, _ = r.ranged("Delay")
	e.Duration, _ = r.ranged("Duration")
	count := r.section("Count")
	e.MinCount, e.MaxCount = r.number(count, "min"), r.number(count, "max")
	e.Emission, e.Life, e.LifeOffset = r.scaled("Emission"), r.scaled("Life"), r.scaled("Life Offset")
	e.XOffset, _ = r.ranged("X Offset")
	e.YOffset, _ = r.ranged("Y Offset")
	shape := r.section("Spawn Shape")
	e.Shape, e.Edges = r.word(shape, "shape", "point", "line", "square", "ellipse"), shape.flag("edges")
	e.Side = r.word(shape, "side", "both", "top", "bottom")
	e.Width, e.Height, e.XScale = r.scaled("Spawn Width"), r.scaled("Spawn Height"), r.scaled("X Scale", "Scale")
	if r.sections["Y Scale"] != nil {
		e.YScale = r.scaled("Y Scale")
	}
	e.Velocity, e.Angle, e.Rotation = r.scaled("Velocity"), r.scaled("Angle"), r.scaled("Rotation")
	e.Wind, e.Gravity = r.scaled("Wind"), r.scaled("Gravity")

	tint := r.section("Tint")
	var channels [3][]float64
	for i, x := range r.numbers(tint, "colors", 3*mostKeys) {
		channels[i%3] = append(channels[i%3], x)
	}
	for i := range e.Tint {
		e.Tint[i] = r.timeline(tint, channels[i])
	}
	e.Transparency = r.scaled("Transparency")
	e.Transparency.Relative = false

	options := r.section("Options")
	e.Attached, e.Continuous, e.Aligned = options.flag("attached"), options.flag("continuous"), options.flag("aligned")
	e.Additive, e.Premultiplied = options.flag("additive"), options.flag("premultipliedAlpha")
	e.SpriteMode = r.word(options, "spriteMode", "single", "random", "animated")
	for _, path := range r.section("Image Paths", "Image Path").others {
		if path == "" && e.Images != nil {
			break
		}
		// An old editor wrote null for an emitter that had no image.
		if path != "" && path != "null" {
			e.Images = append(e.Images, path)
		}
	}
	if len(e.Images) > mostImages {
		r.fail("the emitter %s has over %d images", syntax.Quote(r.name), mostImages)
	}
	return e
}
