// Package packed reads the JSON in which Aseprite and TexturePacker list the frames of a sprite sheet.
package packed

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
	"unicode/utf8"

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

// A jsonRect has whole numbers, though some tools write them as 8.0.
type jsonRect struct{ X, Y, W, H float64 }

func pixel(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }

type jsonFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize *jsonRect
	Rotated                             bool
	Duration                            float64
}

type jsonSheet struct {
	Frames, Textures json.RawMessage
	Animations       map[string][]string
	Meta             struct {
		Image     string
		FrameTags []jsonTag
	}
}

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
	var file jsonSheet
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		return nil, explain(err, text)
	}
	if file.Frames == nil && file.Textures != nil {
		return nil, errors.New("it is in Phaser's form, which may have several images: export it as JSON (Hash) or JSON (Array)")
	}
	s := &Sheet{Image: file.Meta.Image, tags: map[string]tag{}}
	if err := s.readFrames(file.Frames); err != nil {
		return nil, err
	}
	if len(s.frames) == 0 {
		return nil, errors.New(`it has no "frames"`)
	}
	s.addTags(&file)
	return s, nil
}

// explain rewords an error from package json, which speaks of offsets and of Go's types.
func explain(err error, text string) error {
	var malformed *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case errors.As(err, &malformed):
		before := text[:min(max(int(malformed.Offset)-1, 0), len(text))]
		column := 1 + utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
		return fmt.Errorf("line %d, column %d: it is not valid JSON: %w", 1+strings.Count(before, "\n"), column, err)
	case errors.As(err, &mistyped):
		return fmt.Errorf("%s can't be a JSON %.40s", syntax.Quote(cmp.Or(strings.ToLower(mistyped.Field), "frames")), mistyped.Value)
	}
	return err
}

// readFrames reads the frames one by one, since a map would lose the order of the hash form.
func (s *Sheet) readFrames(list json.RawMessage) error {
	decoder := json.NewDecoder(bytes.NewReader(list))
	opening, _ := decoder.Token() // the text is known to be valid, or empty
	for decoder.More() {
		var f jsonFrame
		var key string
		if opening == json.Delim('{') {
			token, _ := decoder.Token()
			key, _ = token.(string)
		}
		err := explain(decoder.Decode(&f), "")
		if f.Filename = cmp.Or(key, f.Filename); err == nil {
			err = s.addFrame(&f)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", frameName(len(s.frames), f.Filename), err)
		}
	}
	return nil
}

func frameName(index int, name string) string {
	if name == "" {
		return fmt.Sprint("frame ", index)
	}
	return "frame " + syntax.Quote(name)
}

func (s *Sheet) addFrame(f *jsonFrame) error {
	switch {
	case len(s.frames) == MaxFrames:
		return fmt.Errorf("a sheet has %d frames at most", MaxFrames)
	case f.Frame == nil:
		return errors.New(`it has no "frame" rectangle`)
	case f.Duration < 0 || f.Duration > maxDuration:
		return fmt.Errorf("its duration must be from 0 to %d ms", maxDuration)
	}
	area, trim, source := *f.Frame, cmp.Or(f.SpriteSourceSize, new(jsonRect)), cmp.Or(f.SourceSize, f.Frame)
	// A sheet with inner padding has frames that start before their source does.
	if min(area.X, area.Y, area.W, area.H, source.W, source.H) < 0 ||
		max(area.X, area.Y, area.W, area.H, source.W, source.H, trim.X, trim.Y) > maxPixel || min(trim.X, trim.Y) < -maxPixel {
		return fmt.Errorf("its places and sizes must be from 0 to %d", maxPixel)
	}
	// The JSON gives a rotated frame's size as it is when upright.
	if f.Rotated {
		area.W, area.H = area.H, area.W
	}
	s.frames = append(s.frames, frame{
		PackedFrame: material.PackedFrame{Area: image.Rectangle{Max: pixel(area.W, area.H)}.Add(pixel(area.X, area.Y)), Offset: pixel(trim.X, trim.Y), Rotated: f.Rotated},
		name:        f.Filename, size: pixel(source.W, source.H), duration: cmp.Or(int(f.Duration+0.5), usualDuration),
	})
	return nil
}

// WithImage returns a sheet's JSON, which Parse has accepted, with another path for its image. The rest stays as it is.
func WithImage(data []byte, path string) []byte {
	text, _ := syntax.Decode(data)
	decoder := json.NewDecoder(strings.NewReader(text))
	// find moves to the value of each key of the next object that has a name, in any case, as Parse matches them.
	find := func(name string, visit func()) {
		if opening, _ := decoder.Token(); opening != json.Delim('{') {
			return
		}
		for decoder.More() {
			token, _ := decoder.Token()
			if key, _ := token.(string); strings.EqualFold(key, name) {
				visit()
			} else {
				_ = decoder.Decode(new(json.RawMessage))
			}
		}
		_, _ = decoder.Token()
	}
	var out []byte
	copied := 0
	find("meta", func() {
		find("image", func() {
			var old json.RawMessage
			_ = decoder.Decode(&old)
			end := int(decoder.InputOffset())
			quoted, _ := json.Marshal(path)
			out, copied = append(append(out, text[copied:end-len(old)]...), quoted...), end
		})
	})
	return append(out, text[copied:]...)
}
