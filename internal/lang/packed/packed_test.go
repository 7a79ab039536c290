package packed

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

const sample = `{"frames": {"a \"1\"\u00e9.png": {"frame": {"x": 1, "y": 2.0, "w": 3, "h": 4e0}, "rotated": true, "duration": 50,
	"spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 5, "h": 5}, "vertices": [[0, 1], ["]"]]}},
"animations": {"b": ["a \"1\"é.png"]},
"meta": {"app": "}\\", "image": "art\\a.png", "size": null, "frameTags": [{"name": "t", "from": 0, "to": 0, "direction": "reverse"}]}}`

func TestEscapesAndTrailingCommas(t *testing.T) {
	for _, text := range []string{sample, strings.Replace(sample, `"h": 5}`, `"h": 5,}`, 1)} {
		s, err := Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		q, err := s.Sequence("b")
		if err != nil || s.Image != `art\a.png` || q.Milliseconds[0] != 50 || q.Packing.Frames[0].Area.String() != "(1,2)-(5,5)" {
			t.Errorf("the image is %q, the sequence %+v, and the error %v", s.Image, q, err)
		}
	}
}

func TestASheetThatIsCutShortSaysSo(t *testing.T) {
	for length := 1; length < len(sample); length++ {
		if _, err := Parse([]byte(sample[:length])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s\ngives %v", sample[:length], err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(`{"frames": [{"filename": "a1", "frame": {"w": 1, "h": 1}}, {"frame": {}}], "meta": {"image": ""}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse(data)
		if err != nil || s.Image == "" {
			return
		}
		const path = `b "é".png`
		moved := WithImage(data, path)
		again, err := Parse(moved)
		if err != nil || again.Image != path || !reflect.DeepEqual(again.frames, s.frames) || json.Valid(data) && !json.Valid(moved) {
			t.Fatalf("with another image it is\n%s\nwhich gives %+v, %v", moved, again, err)
		}
	})
}
