// Package packed reads the JSON in which Aseprite and TexturePacker list the frames of a sprite sheet.
package packed

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/buger/jsonparser"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

const (
	// MaxFileSize bounds a sheet's JSON, in bytes.
	MaxFileSize = 16 << 20
	// MaxFrames bounds the frames of a sheet, and those of one tag.
	MaxFrames = 1 << 16
	// maxPixel bounds every coordinate and size. An image may have a lower limit.
	maxPixel = 1 << 15
	// usualDuration is that of a frame that gives none, in milliseconds. It is Aseprite's default.
	usualDuration = 100
	maxDuration   = 1_000_000
)

// A Sheet is the contents of a JSON file.
type Sheet struct {
	// Image is the path of the image as the file gives it, which may be empty.
	Image  string
	frames []frame
	// tags holds each tag by its name, and tagNames lists those for hints.
	tags     map[string]tag
	tagNames []string
}

type frame struct {
	material.PackedFrame
	name string
	// size is the frame's before it was trimmed.
	size     image.Point
	duration int
}

// A rect has whole numbers, though some tools write them as 8.0.
type rect struct{ X, Y, W, H float64 }

func (r *reader) rect(v value) rect {
	return rect{r.number(r.member(v, "x")), r.number(r.member(v, "y")), r.number(r.member(v, "w")), r.number(r.member(v, "h"))}
}

func pixel(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }

// Parse reads a sheet in the hash form or the array form.
func Parse(data []byte) (*Sheet, error) {
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("the file is over %d MiB", MaxFileSize>>20)
	}
	text, err := syntax.Decode(data)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, errors.New("it is not the JSON that Aseprite or TexturePacker exports beside a sheet's image")
	}
	r, s := &reader{text: text}, &Sheet{tags: map[string]tag{}}
	root := r.root()
	meta, frames := r.member(root, "meta"), r.member(root, "frames")
	s.Image = r.string(r.member(meta, "image"))
	switch frames.kind {
	case jsonparser.Array:
		r.elements(frames, func(v value) { s.addFrame(r, v, "") })
	case jsonparser.Object:
		r.members(frames, func(v value) { s.addFrame(r, v, v.key) })
	default:
	}
	frameTags := r.member(meta, "frameTags")
	if frames.kind == jsonparser.Object && frameTags.kind == jsonparser.Array {
		s.restoreOrder()
	}
	s.addListedTags(r, frameTags, r.member(root, "animations"))
	switch {
	case r.err != nil:
		return nil, r.err
	case len(s.frames) == 0 && r.member(root, "textures").raw != nil:
		return nil, errors.New("it is in Phaser's form, which may have several images: export it as JSON (Hash) or JSON (Array)")
	case len(s.frames) == 0:
		return nil, errors.New(`it has no "frames"`)
	}
	s.addImpliedTags()
	return s, nil
}

func frameName(index int, name string) string {
	if name == "" {
		return fmt.Sprint("frame ", index)
	}
	return "frame " + syntax.Quote(name)
}

// addFrame reads a frame. key is its name in the hash form.
func (s *Sheet) addFrame(r *reader, v value, key string) {
	name := cmp.Or(key, r.string(r.member(v, "filename")))
	packedAt, whole := r.member(v, "frame"), r.member(v, "sourceSize")
	if !r.is(whole, jsonparser.Object) {
		whole = packedAt
	}
	area, trim, source := r.rect(packedAt), r.rect(r.member(v, "spriteSourceSize")), r.rect(whole)
	rotated, duration := r.flag(r.member(v, "rotated")), r.number(r.member(v, "duration"))
	switch {
	case r.err != nil:
	case len(s.frames) == MaxFrames:
		r.err = fmt.Errorf("a sheet has %d frames at most", MaxFrames)
	case packedAt.kind != jsonparser.Object:
		r.err = errors.New(`it has no "frame" rectangle`)
	case duration < 0 || duration > maxDuration:
		r.err = fmt.Errorf("its duration must be from 0 to %d ms", maxDuration)
	// A sheet with inner padding has frames that start before their source does.
	case min(area.X, area.Y, area.W, area.H, source.W, source.H) < 0,
		max(area.X, area.Y, area.W, area.H, source.W, source.H, trim.X, trim.Y) > maxPixel, min(trim.X, trim.Y) < -maxPixel:
		r.err = fmt.Errorf("its places and sizes must be from 0 to %d", maxPixel)
	}
	if r.err != nil {
		r.err = fmt.Errorf("%s: %w", frameName(len(s.frames), name), r.err)
		return
	}
	// The JSON gives a rotated frame's size as it is when upright.
	if rotated {
		area.W, area.H = area.H, area.W
	}
	s.frames = append(s.frames, frame{
		PackedFrame: material.PackedFrame{Area: image.Rectangle{Max: pixel(area.W, area.H)}.Add(pixel(area.X, area.Y)), Offset: pixel(trim.X, trim.Y), Rotated: rotated},
		name:        name, size: pixel(source.W, source.H), duration: cmp.Or(int(duration+0.5), usualDuration),
	})
}

// WithImage returns a sheet's JSON, which Parse has accepted, with another path for its image. The rest stays as it is.
func WithImage(data []byte, path string) []byte {
	text, _ := syntax.Decode(data)
	r := &reader{text: text}
	old := r.member(r.member(r.root(), "meta"), "image")
	if old.kind != jsonparser.String {
		return []byte(text)
	}
	return []byte(text[:old.end-len(old.raw)-len(`""`)] + string(jsonparser.Escape(path)) + text[old.end:])
}
