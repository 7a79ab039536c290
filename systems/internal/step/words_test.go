package step_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const someCurves = `
curve pop { 0:0 0.5:1 1:0 }
curve late { 0.25:2 0.75:4 }
curve soft smooth { 0:0 1:1 }
curve stairs steps { 0:1 0.3:2 0.7:3 }
gradient reddening { 0:"#ffffff" 1:"#ff0000" }
gradient fading { 0:"#ffffff" 1:"#0000ff00" }
`

// A worked case is a script for a sprite that is 10 wide, and what some part of it is after each of its first ticks.
type worked struct {
	script string
	want   [][]float32
}

func each(values ...float32) (want [][]float32) {
	for _, x := range values {
		want = append(want, []float32{x})
	}
	return want
}

// wantWorked plays each case as an effect's first sprite under several matrices, and as a crowd that has been left behind.
// part is given the sprite in the script's own units and axes.
func wantWorked(t *testing.T, part func(enginetest.Sprite) []float32, cases ...worked) {
	t.Helper()
	skewed := enginetest.At(5, 6, 7).Mul4(mgl32.HomogRotate3D(1, mgl32.Vec3{0.6, 0, 0.8})).Mul4(mgl32.Scale3D(-2, 2, 2))
	for _, c := range cases {
		library := enginetest.CompileText(t, someCurves+`anime dot { tex 1 texdev 8,4 size 10 script { `+c.script+` wait 99 } }
			anime crowd { script { emit dot, 70 } }`)
		for _, way := range []struct {
			name   string
			matrix mgl32.Mat4
		}{{"dot", mgl32.Ident4()}, {"dot", skewed}, {"crowd", enginetest.At(1, 2, 3).Mul4(mgl32.Scale3D(3, 3, 3))}} {
			w, back := anime.NewWorld(anime.Config{}), way.matrix.Inv()
			w.Spawn(enginetest.LookUp(t, library, way.name), anime.SpawnOptions{Matrix: &way.matrix})
			for tick, want := range c.want {
				w.Step()
				dots := enginetest.Named(w, "dot")
				if i := slices.IndexFunc(dots, func(s enginetest.Sprite) bool {
					s.Position, s.Speed = mgl32.TransformCoordinate(s.Position, back), back.Mat3().Mul3x1(s.Speed)
					s.Size = mgl32.Vec2(s.Size).Mul(back.Col(0).Len())
					return !enginetest.Within(part(s)[:len(want)], want, 2e-3)
				}); i >= 0 || len(dots) == 0 {
					t.Errorf("%s, as a %s under %v: after tick %d got %+v, want %v", c.script, way.name, way.matrix[:], tick+1, dots[:min(len(dots), 1)], want)
					break
				}
			}
		}
	}
}

func itsSize(s enginetest.Sprite) []float32     { return s.Size[:] }
func itsColor(s enginetest.Sprite) []float32    { return s.Color[:] }
func itsAlpha(s enginetest.Sprite) []float32    { return s.Color[3:] }
func itsPosition(s enginetest.Sprite) []float32 { return s.Position[:] }
func itsSpeed(s enginetest.Sprite) []float32    { return s.Speed[:] }
func itsFrame(s enginetest.Sprite) []float32    { return []float32{float32(s.Frame)} }

func TestSizeIsSetAndFollowsCurves(t *testing.T) {
	wantWorked(t, itsSize,
		worked{"size 3 wait 1 size 4,-5", [][]float32{{3, 3}, {4, -5}}},
		worked{"over 4 { ~size 2,18 }", [][]float32{{8, 12}, {6, 14}, {4, 16}, {2, 18}, {2, 18}}},
		worked{"over 2 { grow 4 ~size 0 }", each(7, 0)},
		worked{"over 4 { scale along pop }", each(5, 10, 5, 0, 0)},
		worked{"over 8 { scale along late }", each(20, 20, 25, 30, 35, 40, 40, 40)},
		worked{"over 4 { scale along soft }", each(1.5625, 5, 8.4375, 10)},
		worked{"over 10 { scale along stairs }", each(10, 10, 20, 20, 20, 20, 30, 30)},
		worked{"size 2,3 over 4 { scale along pop,late }", [][]float32{{1, 6}, {2, 9}, {1, 12}, {0, 12}}},
		worked{"over 2 { scale along late grow 1 }", each(31, 41)},
		worked{"repeat 2 { over 2 { scale along late } }", each(30, 40, 120, 160)},
		worked{"repeat 2 { scale along late wait 2 }", each(30, 30, 40, 40)},
	)
}

func TestColorIsSetAndFollowsCurves(t *testing.T) {
	wantWorked(t, itsAlpha,
		worked{"alpha 0.25 wait 1 alpha 1", each(32, 128)},
		worked{"over 4 { ~alpha 0.5 }", each(112, 96, 80, 64, 64)},
		worked{"alpha 0.5 over 4 { alpha along pop }", each(32, 64, 32, 0)},
		worked{"alpha 0.5 over 2 { alpha along late }", each(128, 128)},
	)
	wantWorked(t, itsColor,
		worked{`color "#ff0033" wait 1 color "#00ff0033"`, [][]float32{{128, 0, 25.6, 128}, {0, 128, 0, 25.6}}},
		worked{"color 100,50,200,64 over 2 { color along reddening }", [][]float32{{100, 25, 100, 64}, {100, 0, 0, 64}}},
		worked{"color 100,50,200,64 over 2 { color along fading }", [][]float32{{50, 25, 200, 32}, {0, 0, 200, 0}}},
		worked{"color 400 over 2 { color along reddening }", [][]float32{{255, 200, 200}}},
	)
}

func TestSpeedAlongScalesTheMoveAndKeepsTheSpeed(t *testing.T) {
	wantWorked(t, itsPosition,
		worked{"speed 2,0,0 over 4 { speed along pop }", each(1, 3, 4, 4, 6)},
		worked{"speed 1,0,0 repeat 2 { speed along late wait 2 }", each(3, 6, 10, 14, 15)},
		worked{"speed 1,0,0 repeat 2 { wait 1 speed along late }", each(1, 4, 5)},
		worked{"speed 1,-1,0 over 9 { speed along late floor 0,-3 }", [][]float32{{2, -2}, {4, -4}, {5, -3}}},
	)
	wantWorked(t, itsSpeed, worked{"speed 2,0,0 over 4 { speed along pop }", each(2, 2, 2, 2, 2)})
}

func TestACurvePicksAnyOperand(t *testing.T) {
	wantWorked(t, itsPosition,
		worked{"over 4 { move 0..8$pop,0,0 }", each(4, 12, 16, 16)},
		worked{"over 4 { move 8..0$pop,$late,-$late }", [][]float32{{4, 2, -2}, {4, 5, -5}, {8, 9, -9}}},
		worked{"over 2 { move 1..2$late,0,0 }", each(4, 9)},
		worked{"over 4 { push 0..2$pop,0,0 }", each(1, 4, 8, 12)},
		worked{"over 4 { chance 1 { move 0..8$pop,0,0 } }", each(4, 12, 16, 16)},
		worked{"over 2 { repeat $late { move 1,0,0 } }", each(3, 7)},
		worked{"repeat 2 { move 1,0,0 wait $late } move 9,0,0", each(1, 1, 1, 2, 2, 2, 2, 11)},
	)
}

func TestAFlipbookGivesEachFrameAnEvenShare(t *testing.T) {
	wantWorked(t, itsFrame,
		worked{"over 6 { ~frame 2 }", each(0, 0, 1, 1, 2, 2, 2)},
		worked{"frame 5 over 3 { ~frame 3 }", each(5, 4, 3)},
		worked{"over 2 { ~frame 9 }", each(0, 9)},
		worked{"over 4 { ~<frame 7 }", each(0, 0, 2, 7)},
	)
	for count := 1; count <= 32; count++ {
		var frames []float32
		for frame := range count {
			frames = append(frames, float32(frame), float32(frame), float32(frame))
		}
		wantWorked(t, itsFrame, worked{fmt.Sprintf("over %d { ~frame %d }", 3*count, count-1), each(frames...)})
	}
}

func TestBrakeLimitSwirlAndOrbit(t *testing.T) {
	wantWorked(t, itsSpeed,
		worked{"speed 3,4,0 forever { brake 2 }", [][]float32{{1.8, 2.4, 0}, {0.6, 0.8, 0}, {0, 0, 0}, {0, 0, 0}}},
		worked{"speed 3,4,0 brake -5", [][]float32{{6, 8, 0}}},
		worked{"brake -5 limit 0", [][]float32{{0, 0, 0}}},
		worked{"forever { push 0,3,4 limit 7.5 }", [][]float32{{0, 3, 4}, {0, 4.5, 6}, {0, 4.5, 6}}},
		worked{"place 9,5,0 swirl 2", [][]float32{{0, 0, -2}}},
		worked{"place 0,0,4 forever { swirl 3 }", [][]float32{{3, 0, 0}, {5.4, 0, -1.8}}},
		worked{"place 0,5,0 forever { swirl 2 }", [][]float32{{0, 0, 0}, {0, 0, 0}}},
		worked{"speed 0,1,0 orbit 90,5,0,0", [][]float32{{0, 0, 1}}},
	)
	wantWorked(t, itsPosition,
		worked{"place 1,0,0 forever { orbit 120,1,1,1 }", [][]float32{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}},
		worked{"place 1,2,3 forever { orbit 90,0,0,0 }", [][]float32{{1, 2, 3}}},
		worked{"place 1,0,0 over 2 { ~orbit 180,0,0,2 }", [][]float32{{0, 1, 0}, {-1, 0, 0}, {-1, 0, 0}}},
	)
	w, _ := enginetest.Play(t, "anime a { flat script { place 9,0,5 swirl 2 wait 1 } }", anime.SpawnOptions{}, 1)
	enginetest.WantNear(t, "a flat swirl", enginetest.Only(t, w, "a").Speed, mgl32.Vec3{0, 2, 0})
}

func TestUnitsAreInSeconds(t *testing.T) {
	wantWorked(t, itsSpeed,
		worked{"speed 120/s,0,0 forever { push 3600/s2,0,0 }", each(3, 4)},
		worked{"speed 1,0,0 repeat 60 { drag 0.3/s }", each(0.3)},
		worked{"wait 0.05s speed 1,0,0", each(0, 0, 0, 1)},
	)
}

func TestBoxAndOutlineAreFilledEvenly(t *testing.T) {
	// Each shape is cut into parts of equal size. A point outside it is in none.
	for command, partOf := range map[string]func(p mgl32.Vec3) int{
		"box 2,4,-8": func(p mgl32.Vec3) int {
			if mgl32.Abs(p.X()) > 1 || mgl32.Abs(p.Y()) > 2 || mgl32.Abs(p.Z()) > 4 {
				return -1
			}
			return int(p.X()+1)*4 + int(p.Y()/2+1)*2 + int(p.Z()/4+1)
		},
		"outline 3,1": func(p mgl32.Vec3) int {
			switch {
			case p.Z() != 0 || mgl32.Abs(p.X()) > 1.5001 || mgl32.Abs(p.Y()) > 0.5001:
			case mgl32.Abs(p.X()) > 1.4999:
				return 6 + int(p.X()/3+0.6)
			case mgl32.Abs(p.Y()) > 0.4999:
				return int(p.X()+1.5)*2 + int(p.Y()+0.6)
			}
			return -1
		},
	} {
		w, _ := enginetest.Play(t, "anime a { script { emit dot, 8000 } } anime dot { script { "+command+" throw 1 wait 1 } }", anime.SpawnOptions{}, 1)
		counts := map[int]float64{}
		for _, s := range enginetest.Named(w, "dot") {
			start := mgl32.Vec3(s.Position).Sub(s.Speed)
			enginetest.WantNear(t, command+": the throw", s.Speed, start.Normalize())
			counts[partOf(start)]++
		}
		for part := range 8 {
			if math.Abs(counts[part]-1000) > 120 || len(counts) != 8 {
				t.Fatalf("%s: the parts have %v sprites, want about 1000 in each of 8", command, counts)
			}
		}
	}
	wantWorked(t, itsSpeed, worked{"box 0,0,0 throw 2", [][]float32{{0, 2, 0}}}, worked{"outline 0,0 throw 2", [][]float32{{0, 2, 0}}})
}

func TestCurvesAreBlendedBetweenTicks(t *testing.T) {
	w, _ := enginetest.Play(t, someCurves+`anime a { tex "builtin:glow" size 10 script { speed 2,0,0 over 4 { scale along pop color along fading speed along pop } } }`, anime.SpawnOptions{}, 1)
	w.Update(2 * enginetest.Quarter)
	// Red is five eighths, and is drawn in steps of 1/255.
	enginetest.WantQuad(t, enginetest.OnlyQuad(t, w), 2, 7.5, 128*159.0/255)
}

func TestChildrenOpenOnTheirParentsTilt(t *testing.T) {
	for script, want := range map[string]mgl32.Vec3{
		"tilt 90,0,0":                        {1, -3, 2},
		"tilt 0,90,0":                        {3, 2, -1},
		"tilt 0,0,90":                        {-2, 1, 3},
		"tilt 90,0,90":                       {-2, -3, 1},
		"tilt 0,0,90 wait 1 tilt 90,0,0":     {3, 1, 2},
		"over 3 { ~<>tilt 90,0,90 }":         {-2, -3, 1},
		"tilt 0,0,90 wait 1 move 10,0,0":     {8, 1, 3},
		"over 3 { tilt 0,30,0 } move 0,10,0": {3, 12, -1},
	} {
		for _, matrix := range []mgl32.Mat4{mgl32.Ident4(), mgl32.HomogRotate3DX(1).Mul4(mgl32.Scale3D(-2, 2, 2))} {
			w, _ := enginetest.Play(t, "anime a { script { "+script+" emit dot } } anime dot { script { move 1,2,3 wait 9 } }", anime.SpawnOptions{Matrix: &matrix}, 5)
			enginetest.WantNear(t, script, enginetest.Only(t, w, "dot").Position, mgl32.TransformCoordinate(want, matrix))
		}
	}
}

func TestAnAlignedSpriteIsDrawnOnItsTilt(t *testing.T) {
	const card = `anime card { tex "builtin:glow" size 2,4 align script { tilt 90,0,0 wait 1 tilt 0,90,0 wait 9 } }`
	for _, text := range []string{card, "anime a { script { emit card } } " + card} {
		w, _ := enginetest.Play(t, text, anime.SpawnOptions{}, 0)
		for _, topRight := range []mgl32.Vec3{{1, 0, 2}, {0, 1, 2}} {
			w.Step()
			enginetest.WantNear(t, "the top right corner", enginetest.OnlyQuad(t, w).Corners[1], topRight)
		}
	}
}

func TestWindIsMotionInTheWorld(t *testing.T) {
	const leaf = "anime leaf { wind 0.5 script { speed 0,0,0 wait 99 } }"
	for _, text := range []string{leaf, "anime a { script { emit leaf } } " + leaf} {
		for _, matrix := range []mgl32.Mat4{mgl32.Ident4(), mgl32.HomogRotate3DZ(1).Mul4(mgl32.Scale3D(-3, 3, 3))} {
			w, _ := enginetest.Play(t, text, anime.SpawnOptions{Matrix: &matrix}, 1)
			w.SetWind(mgl32.Vec3{2, 4, -6})
			w.SetWind(enginetest.Along(enginetest.NaN))
			enginetest.Steps(w, 3)
			s := enginetest.Only(t, w, "leaf")
			enginetest.WantNear(t, "the position", s.Position, mgl32.Vec3{3, 6, -9})
			enginetest.WantNear(t, "the motion", s.Motion, mgl32.Vec3{1, 2, -3})
			enginetest.WantNear(t, "the speed", s.Speed, mgl32.Vec3{})
		}
	}
	w, _ := enginetest.Drop(t, enginetest.Ground, "anime leaf { wind 1 script { place 0,2.5,0 forever { bounce 0 } } }", anime.SpawnOptions{})
	w.SetWind(mgl32.Vec3{1, -1, 0})
	enginetest.Steps(w, 5)
	enginetest.WantPlaces(t, w, "leaf", mgl32.Vec3{5, 0, 0})
}
