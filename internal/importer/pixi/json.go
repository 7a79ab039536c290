package pixi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A number is a JSON number, or a string that holds one, which JavaScript's arithmetic takes as well.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	if text == "null" || text == "" {
		return nil
	}
	x, err := value.ParseNumber(text)
	*n = number(x)
	return err
}

// or returns the number, or otherwise if it was left out.
func (n *number) or(otherwise float64) float64 {
	if n == nil {
		return otherwise
	}
	return float64(*n)
}

// A flag is any JSON value, taken as JavaScript takes it in a condition.
type flag bool

func (f *flag) UnmarshalJSON(data []byte) error {
	text := string(data)
	*f = text != "false" && text != "null" && text != "0" && text != `""`
	return nil
}

// A name is a JSON string, or a number as its digits. Any other value, such as a texture object, is empty.
type name string

func (n *name) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(n))
	}
	if '0' <= data[0] && data[0] <= '9' {
		*n = name(data)
	}
	return nil
}

type point struct{ X, Y number }

type interval struct{ Min, Max number }

func between(from, to number) value.Range { return value.Range{From: float64(from), To: float64(to)} }

// An ease is equal spans, each a quadratic Bézier.
type ease []struct{ S, CP, E number }

func (e ease) at(u float64) float64 {
	if len(e) == 0 {
		return u
	}
	i := min(max(int(u*float64(len(e))), 0), len(e)-1)
	t, span := u*float64(len(e))-float64(i), e[i]
	return float64(span.S) + t*(2*(1-t)*float64(span.CP-span.S)+t*float64(span.E-span.S))
}

// A level is one value of a property: a number, or a colour's red, green and blue.
type level struct {
	text     string
	isString bool
}

func (l *level) UnmarshalJSON(data []byte) error {
	*l = level{strings.Trim(string(data), `"`), data[0] == '"'}
	return nil
}

func (l level) number() (float64, error) {
	if l.text == "" || l.text == "null" {
		return 0, nil
	}
	return value.ParseNumber(l.text)
}

// channel returns a colour's red, green or blue, from 0 to 1. Eight digits have an alpha first, which pixi ignores.
func (l level) channel(which int) (float64, error) {
	digits, base := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(l.text), "#"), "0x"), 16
	if !l.isString {
		base = 10
	} else if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, base, 32)
	if err != nil || l.isString && len(digits) != 6 && len(digits) != 8 {
		return 0, fmt.Errorf("%s is not a colour", syntax.Quote(l.text))
	}
	return float64(rgb>>(16-8*which)&0xff) / 0xff, nil
}

// A property is a value over a particle's life, in the form of any generation.
type property struct {
	List []struct {
		Time  number
		Value level
	}
	IsStepped flag
	Ease      ease

	Start, End                                     *level
	MinimumScaleMultiplier, MinimumSpeedMultiplier *number
}

// mostKeys keeps the work of an import in bounds, and is far beyond any real effect.
const mostKeys = 1024

// curve returns the property over the eased share of a life. read turns a level into the number that is wanted.
func (p *property) curve(read func(level) (float64, error)) (value.Curve, error) {
	var times []float64
	var levels []level
	for _, key := range p.List {
		times, levels = append(times, float64(key.Time)), append(levels, key.Value)
	}
	switch {
	case len(levels) > mostKeys:
		return nil, fmt.Errorf("it has over %d keys", mostKeys)
	case len(levels) > 0:
	case p.Start == nil:
		return nil, errors.New("it has neither a start nor a list")
	case p.End == nil:
		times, levels = []float64{0}, []level{*p.Start}
	default:
		times, levels = []float64{0, 1}, []level{*p.Start, *p.End}
	}
	values := make([]float64, len(levels))
	for i, l := range levels {
		var err error
		if values[i], err = read(l); err != nil {
			return nil, err
		}
	}
	return func(u float64) float64 { return interpolate(times, values, bool(p.IsStepped), p.Ease.at(u)) }, nil
}

func interpolate(times, values []float64, stepped bool, u float64) float64 {
	if len(values) > 1 && times[1] >= 1 {
		return value.Range{From: values[0], To: values[1]}.At(u)
	}
	i := 0
	for i+1 < len(times) && u > times[i+1] {
		i++
	}
	if stepped || i+1 == len(times) || times[i+1] == times[i] {
		return values[i]
	}
	return value.Range{From: values[i], To: values[i+1]}.At((u - times[i]) / (times[i+1] - times[i]))
}

// A frame is one image of a flipbook, and how many frames it lasts.
type frame struct {
	Texture name
	Count   number
}

func (f *frame) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, &f.Texture)
	}
	type plain frame
	return json.Unmarshal(data, (*plain)(f))
}

type flipbook struct {
	// Framerate is -1, or in old art "matchLife", to fit the life.
	Framerate level
	Loop      flag
	Textures  []frame
}

func (b *flipbook) rate() float64 {
	rate, err := b.Framerate.number()
	switch {
	case err != nil || rate < 0:
		return -1
	case rate == 0:
		return 60
	}
	return rate
}

func (b *flipbook) names() (names []string) {
	for _, f := range b.Textures {
		for range int(math.Min(math.Max(float64(f.Count), 1), mostKeys)) {
			if len(names) < mostKeys {
				names = append(names, string(f.Texture))
			}
		}
	}
	return names
}

// decode is json.Unmarshal with errors that a person can act on. A part that is left out stays zero.
func decode[T any](data json.RawMessage, into *T) error {
	if len(data) == 0 {
		return nil
	}
	var syntaxError *json.SyntaxError
	var typeError *json.UnmarshalTypeError
	switch err := json.Unmarshal(data, into); {
	case errors.As(err, &syntaxError) && errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut short")
	case errors.As(err, &syntaxError):
		line := 1 + bytes.Count(data[:max(syntaxError.Offset-1, 0)], []byte("\n"))
		return fmt.Errorf("line %d: it is not valid JSON: %w", line, err)
	case errors.As(err, &typeError):
		return fmt.Errorf("%s can't be a JSON %s", syntax.Quote(strings.ToLower(typeError.Field)), typeError.Value)
	default:
		return err
	}
}
