package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestNearestName(t *testing.T) {
	names := []string{"ab", "glow", "Smoke", "火花", "caf\u00e9", "mode", "z"}
	for name, want := range map[string]int{
		"ba": 0, "lgow": 1, "glw": 1, "gloww": 1, "SMOKE": 2, "花火": 3, "CAFE\u0301": 4,
		"": -1, "xy": -1, "水滴": -1, "ribbon": -1, "lgwo": -1, "erode": -1, "a": -1, strings.Repeat("glow", 31): -1,
	} {
		if got := nearest(name, names); got != want {
			t.Errorf("%q: got candidate %d, want %d", name, got, want)
		}
	}
}

func TestTheSearchForAHintGivesUp(t *testing.T) {
	name := strings.Repeat("a", longestQuoted)
	names := append(slices.Repeat([]string{strings.Repeat("b", longestQuoted)}, 100), name)
	if near, far := nearest(name, names[90:]), nearest(name, names); near != 10 || far != -1 {
		t.Errorf("found candidates %d and %d, want 10 and -1", near, far)
	}
}
