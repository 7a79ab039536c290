package packed

import (
	"fmt"
	"image"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

// A run is one of Aseprite's tags.
type run struct {
	direction string
	from, to  float64
}

// A tag returns the indexes of some frames, in the order in which they are shown. It is worked out only if it is used, so
// that one bad tag doesn't spoil the others.
type tag func() ([]int, error)

func (s *Sheet) addTag(name string, t tag) {
	if s.tags[name] == nil && name != "" {
		s.tags[name], s.tagNames = t, append(s.tagNames, name)
	}
}

// addListedTags adds Aseprite's tags, and then TexturePacker's animations.
func (s *Sheet) addListedTags(r *reader, frameTags, animations value) {
	r.elements(frameTags, func(v value) {
		t := run{r.string(r.member(v, "direction")), r.number(r.member(v, "from")), r.number(r.member(v, "to"))}
		s.addTag(r.string(r.member(v, "name")), func() ([]int, error) { return t.indexes(len(s.frames)) })
	})
	indexes := map[string]int{}
	for i, f := range s.frames {
		indexes[f.name] = i
	}
	r.members(animations, func(animation value) {
		var list []int
		var err error
		r.elements(animation, func(v value) {
			name := r.string(v)
			i, known := indexes[name]
			if list = append(list, i); !known && err == nil {
				err = fmt.Errorf("it lists %s, which is no frame of the sheet", syntax.Quote(name))
			}
		})
		s.addTag(animation.key, func() ([]int, error) { return list, err })
	})
}

// addImpliedTags adds the tags that the frames' names imply.
func (s *Sheet) addImpliedTags() {
	series := map[string][]int{}
	for i, f := range s.frames {
		name, _ := splitNumber(f.name)
		series[name] = append(series[name], i)
		s.addTag(name, func() ([]int, error) {
			list := slices.Clone(series[name])
			sort.SliceStable(list, func(a, b int) bool { return s.frames[list[a]].before(&s.frames[list[b]]) })
			return list, nil
		})
		if s.tags[f.name] == nil {
			s.tags[f.name] = func() ([]int, error) { return []int{i}, nil }
		}
	}
}

// before reports whether the number in a frame's name is lower than another's.
func (f *frame) before(other *frame) bool {
	_, x := splitNumber(f.name)
	_, y := splitNumber(other.name)
	return len(x) < len(y) || len(x) == len(y) && x < y
}

// restoreOrder puts the frames in the order of their numbers, if they are all of one series. Aseprite's tags count frames
// by their order, which in the hash form is lost to any tool that sorts an object's keys.
func (s *Sheet) restoreOrder() {
	series := map[string]bool{}
	for _, f := range s.frames {
		name, _ := splitNumber(f.name)
		series[name] = true
	}
	if len(series) == 1 {
		sort.SliceStable(s.frames, func(a, b int) bool { return s.frames[a].before(&s.frames[b]) })
	}
}

// splitNumber splits a name such as "dust_07.png" or "dust (7).png" into "dust" and "7".
func splitNumber(name string) (series, number string) {
	const digits = "0123456789"
	if extension := path.Ext(name); strings.Trim(extension, "."+digits) != "" {
		name = strings.TrimSuffix(name, extension)
	}
	if open := strings.TrimRight(strings.TrimSuffix(name, ")"), digits); strings.HasSuffix(open, "(") {
		name = strings.TrimSuffix(name, ")")
	}
	series = strings.TrimRight(name, digits)
	return strings.TrimRight(series, " _-/.("), strings.TrimLeft(name[len(series):], "0")
}

func (t run) indexes(frames int) (list []int, _ error) {
	if t.from < 0 || t.from > t.to || t.to >= float64(frames) {
		return nil, fmt.Errorf("it goes from frame %g to %g, and the sheet has %s", t.from, t.to, syntax.Plural(frames, "frame"))
	}
	for i := int(t.from); i <= int(t.to); i++ {
		list = append(list, i)
	}
	if !slices.Contains([]string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}, t.direction) {
		return nil, fmt.Errorf("it has the unknown direction %s", syntax.Quote(t.direction))
	}
	if strings.HasSuffix(t.direction, "reverse") {
		slices.Reverse(list)
	}
	if strings.HasPrefix(t.direction, "pingpong") {
		// The way back leaves out both ends, so that neither is shown twice in a loop.
		for i := len(list) - 2; i > 0; i-- {
			list = append(list, list[i])
		}
	}
	return list, nil
}

// Tags lists the sheet's tags.
func (s *Sheet) Tags() []string { return s.tagNames }

// A Sequence is some of a sheet's frames, in the order in which they are shown.
type Sequence struct {
	syntax.Sequence
	sheet   *Sheet
	indexes []int
}

// FrameName names one of the sequence's frames for a message.
func (q *Sequence) FrameName(i int) string {
	return frameName(q.indexes[i], q.sheet.frames[q.indexes[i]].name)
}

// Sequence returns the frames of a tag or, for "", all the frames. Frames of different sizes are centred in the largest.
func (s *Sheet) Sequence(tagName string) (*Sequence, error) {
	var err error
	q := &Sequence{sheet: s}
	switch t := s.tags[tagName]; {
	case tagName == "":
		q.indexes, err = run{to: float64(len(s.frames) - 1)}.indexes(len(s.frames))
	case t == nil:
		return nil, fmt.Errorf("the sheet has no tag %s%s", syntax.Quote(tagName), s.tagHint(tagName))
	default:
		q.indexes, err = t()
	}
	if n := len(q.indexes); err == nil && (n == 0 || n > MaxFrames) {
		err = fmt.Errorf("it has %d frames, and must have from 1 to %d", n, MaxFrames)
	}
	if err != nil {
		return nil, fmt.Errorf("tag %s: %w", syntax.Quote(tagName), err)
	}
	size := image.Pt(1, 1)
	for _, i := range q.indexes {
		size = image.Pt(max(size.X, s.frames[i].size.X), max(size.Y, s.frames[i].size.Y))
	}
	q.Packing = &material.Packing{Size: size}
	for _, i := range q.indexes {
		f := s.frames[i]
		f.Offset = f.Offset.Add(size.Sub(f.size).Div(2))
		q.Packing.Frames, q.Milliseconds = append(q.Packing.Frames, f.PackedFrame), append(q.Milliseconds, f.duration)
	}
	return q, nil
}

func (s *Sheet) tagHint(name string) string {
	const mostListed = 8
	if hint := syntax.Hint(name, s.tagNames); hint != "" || len(s.tagNames) == 0 {
		return hint
	}
	var quoted []string
	for _, known := range s.tagNames[:min(len(s.tagNames), mostListed)] {
		quoted = append(quoted, syntax.Quote(known))
	}
	if len(s.tagNames) > mostListed {
		quoted = append(quoted, "…")
	}
	return "; it has " + strings.Join(quoted, ", ")
}
