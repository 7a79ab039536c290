package main

import (
	"image/png"
	"slices"
	"strings"
	"testing"
)

const steeringSource = `
param width 40 in 0..500  param area 1,2,3  param reach 0,0,0 in -9..9  param team "#ff0000"  param glass "#01020380"
anime wide    { script { place $area move $width,0,0 move $reach color $glass wait 1 } }
anime charge  { script { forever { move 1,0,0 until release } wait 1 } }
anime leaf    { wind 0.5 script { wait 4 } }
anime thrown  { script { speed 2,-1,0 over 5 { land { event 7 } } } }
anime shown   { tex "builtin:square" size 1 wind 1 script { alpha 0 forever { until show } alpha 1 color $team wait 9 } }
anime parent  { script { emit charge } }
anime sibling like parent { }`

func TestTraceGivesWideParametersSignalsAndWind(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": steeringSource})
	for args, want := range map[string][]float64{
		"":                                     {41, 2, 3},
		"-param width=300 -param area=-1,0,7":  {299, 0, 7},
		"-param width=999 -param reach=0,99,0": {501, 11, 3},
		"-anime charge -signal release@30":     {29, 0, 0},
		"-anime sibling -signal release@1":     {0, 0, 0},
		"-anime leaf -wind 1,0,-2":             {2, 0, -4},
	} {
		lines := parseTrace(t, succeed(t, append([]string{"trace", "a.anime"}, strings.Fields(args)...)...))
		if got := lines[len(lines)-1].Pos; !slices.Equal(got, want) {
			t.Errorf("%q ends at %v, want %v", args, got, want)
		}
	}
	for args, want := range map[string]string{
		"-param glass=#ff00ff00":    `"color":[128,0,128,0]`,
		"-anime thrown -floor -2.5": `"normal":[0,1,0],"speed":[2,-1,0]}`,
	} {
		if got := succeed(t, append([]string{"trace", "a.anime"}, strings.Fields(args)...)...); !strings.Contains(got, want) {
			t.Errorf("%q lacks %s:\n%s", args, want, got)
		}
	}
}

// The wind takes the square far away, so it is in the picture only if the camera's fit and the drawing agree.
func TestRenderGivesWideParametersSignalsAndWind(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": steeringSource})
	start := strings.Fields("render a.anime -anime shown -o out.png -size 16 -skip 4 -ticks 1 -wind 90,0,0 -param team=#3366ff")
	succeed(t, append(start, "-signal", "show@5")...)
	sheet, err := png.Decode(strings.NewReader(contents(t, "out.png")))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, a := sheet.At(8, 8).RGBA(); [4]uint32{r >> 8, g >> 8, b >> 8, a >> 8} != [4]uint32{0x33, 0x66, 0xff, 0xff} {
		t.Errorf("the middle is %v", sheet.At(8, 8))
	}
	refuse(t, exitFailure, "shows nothing", append(start, "-signal", "show@6")...)
}

func TestInfoListsKindsLimitsAndSignals(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": steeringSource})
	var got []string
	for line := range strings.Lines(succeed(t, "info", "a.anime")) {
		// The figures are tested elsewhere.
		got = append(got, strings.Join(slices.Delete(strings.Fields(line), 1, 5), " "))
	}
	want := []string{
		"anime parameters signals", "wide width=40(0..500) area=1,2,3 reach=0,0,0(-9..9) glass=#01020380 -", "charge - release", "leaf - -", "thrown - -",
		"shown team=#ff0000 show", "parent - release", "sibling - release",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestACopiedDescendantCannotBeStarted(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": steeringSource})
	refuse(t, exitFailure, `unknown animation "sibling.charge"`, "trace", "a.anime", "-anime", "sibling.charge")
}
