package main

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A traced is one line of a trace, whether of a sprite, a light or an event.
type traced struct {
	Tick                    int
	Anime                   string
	Light, Event            *float64
	Pos, Speed, Color, Size []float64
	Normal                  []float64
	Frame, Amb              int
	Angle                   float64
	text                    string
}

func parseTrace(t *testing.T, text string) []traced {
	t.Helper()
	var lines []traced
	for line := range strings.Lines(text) {
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.DisallowUnknownFields()
		parsed := traced{text: line}
		if err := decoder.Decode(&parsed); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		lines = append(lines, parsed)
	}
	return lines
}

// matches compares two lines, with numbers within slack and 0.01%.
func (l traced) matches(want traced, slack float64) bool {
	near := func(got, want float64) bool { return math.Abs(got-want) <= slack+1e-4*math.Abs(want) }
	sameIfAny := func(got, want *float64) bool { return got == want || got != nil && want != nil && near(*got, *want) }
	const alpha = 4
	return l.Tick == want.Tick && l.Anime == want.Anime && sameIfAny(l.Light, want.Light) && sameIfAny(l.Event, want.Event) &&
		slices.EqualFunc(l.Pos, want.Pos, near) && slices.EqualFunc(l.Speed, want.Speed, near) && slices.EqualFunc(l.Normal, want.Normal, near) &&
		slices.EqualFunc(l.Color, want.Color, near) && slices.EqualFunc(l.Size, want.Size, near) &&
		near(float64(l.Frame), float64(want.Frame)) && min(l.Amb, alpha) == min(want.Amb, alpha) &&
		near(math.Remainder(l.Angle-want.Angle, 360), 0)
}

const usualSlack = 0.02

// compareTraces allows any order within a tick. slack holds the animations that get more than usualSlack.
func compareTraces(t *testing.T, gotText, wantText string, slack map[string]float64) {
	t.Helper()
	got := parseTrace(t, gotText)
	if !slices.IsSortedFunc(got, func(a, b traced) int { return a.Tick - b.Tick }) {
		t.Error("the ticks are out of order")
	}
	for _, want := range parseTrace(t, wantText) {
		i := slices.IndexFunc(got, func(l traced) bool { return l.matches(want, max(usualSlack, slack[want.Anime])) })
		if i < 0 {
			t.Errorf("missing %s", want.text)
		} else {
			got = slices.Delete(got, i, i+1)
		}
	}
	for _, extra := range got {
		t.Errorf("unexpected %s", extra.text)
	}
}

func TestConformance(t *testing.T) {
	names, err := filepath.Glob("../../testdata/conformance/*.anime")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			want := contents(t, strings.TrimSuffix(name, ".anime")+".jsonl")
			compareTraces(t, succeed(t, "trace", name, "-ticks", "40"), want, nil)

			packed := filepath.Join(t.TempDir(), "case.animb")
			succeed(t, "build", "-o", packed, name)
			compareTraces(t, succeed(t, "trace", "-ticks", "40", packed), want, nil)
		})
	}
}

func TestTraceFlags(t *testing.T) {
	inFolderWith(t, map[string]string{"none.anime": "", "a.anime": `
		anime a { script { (L M0..9,0,0 W1) } }
		anime b { pre_script { pos 1,2,3 scr_num 1 } script { F0 N0 W1 } script { N9 } }`})
	const want = `{"tick":1,"light":0,"pos":[1,2,3]}
{"tick":1,"event":0,"pos":[1,2,3]}
{"tick":1,"anime":"b","pos":[1,2,3],"speed":[0,0,0],"color":[128,128,128,128],"size":[0,0],"frame":0,"angle":0,"amb":4}
`
	if got := succeed(t, "trace", "-anime", "b", "a.anime", "-script", "0"); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := succeed(t, "trace", "-anime", "b", "a.anime"); got != `{"tick":1,"event":9,"pos":[1,2,3]}`+"\n" {
		t.Errorf("without -script, got:\n%s", got)
	}
	first := succeed(t, "trace", "a.anime", "-seed", "1")
	if strings.Count(first, "\n") != 600 || first != succeed(t, "trace", "a.anime", "-seed", "1") || first == succeed(t, "trace", "a.anime", "-seed", "2") {
		t.Error("want 600 ticks, the same for one seed and different for another")
	}
	refuse(t, exitFailure, `unknown animation "B"; did you mean "b"?`, "trace", "a.anime", "-anime", "B")
	refuse(t, exitFailure, "a has no script 1", "trace", "a.anime", "-script", "1")
	refuse(t, exitFailure, "holds no animation", "trace", "none.anime")
	refuse(t, exitUsage, "negative", "trace", "a.anime", "-ticks", "-1")
}
