package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
)

// farScenes are closed spaces that reach size from a point. Each one's trespass is measured from that point.
func farScenes(at vec, size float32, random *rand.Rand) map[string]scene {
	half, turn := vec{size, size, size}, mgl32.Rotate3DX(random.Float32()*3).Mul3(mgl32.Rotate3DZ(random.Float32()*3))
	outside := func(p vec) float32 { return -depthIn(p, half.Mul(-1), half) }
	sheets := func(at, half vec, sides int) collide.Collider {
		var walls []collide.Collider
		for side := range sides {
			a, b := half.Mul(float32(side%2*2-1)), half.Mul(float32(1-side%2*2))
			b[side/2] = a[side/2]
			walls = append(walls, collide.Box(at.Add(a), at.Add(b)))
		}
		return collide.All(walls...)
	}
	var planes []collide.Collider
	for side := range 6 {
		out := turn.Col(side / 2).Mul(float32(side%2*2 - 1))
		planes = append(planes, collide.Plane(at.Add(out.Mul(size)), out.Mul(-1)))
	}
	cell := scene{collider: sheets(at, half, 6), trespass: outside}
	slope, center := vec{random.Float32() - 0.5, 1, random.Float32() - 0.5}.Normalize(), vec{size / 2, -size, 0}
	heights := make([]float32, 25)
	for i := range heights {
		heights[i] = random.Float32() * size * 0.9
	}
	turned := func(p vec) float32 { return outside(turn.Transpose().Mul3x1(p)) }
	return map[string]scene{
		"sheets": cell,
		"lines":  {sheets(at, vec{size, size, 0}, 4), outside, true},
		"planes": {collider: collide.All(planes...), trespass: turned},
		"placed": {collider: collide.Placed(sheets(vec{}, half, 6), mgl32.Translate3D(at.Elem()).Mul4(turn.Mat4())), trespass: turned},
		"slope":  cell.with(collide.Plane(at.Sub(slope.Mul(size/2)), slope), func(p vec) float32 { return -size/2 - p.Dot(slope) }),
		"ball":   cell.with(collide.Sphere(at.Add(center), size*0.8), func(p vec) float32 { return size*0.8 - p.Sub(center).Len() }),
		"field":  cell.with(collide.HeightField(at.Sub(vec{size * 1.1, size, size * 1.1}), size*0.55, 5, heights), outside),
		"tiles": {
			collide.Tiles(at.Vec2().Sub(mgl32.Vec2{1.5 * size, 1.5 * size}), size/2, 6, 6, func(column, row int) bool { return column%5 == 0 || row%5 == 0 }),
			outside, true,
		},
	}
}

func TestNothingLeaksFarFromTheOrigin(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	scripts := []string{
		"B0.001..0.1 D1..30$1 D0.1..30$1 (L G0,-0.01,0 !bounce 0..1$2,0..0.3$3 W1)",
		// These graze the floor and the walls, or are pressed into a corner. A flat scene has 0 for what is in angle brackets.
		"S-2..2,-0.001..0,<-2..2> (L G0,-0.1,0 !bounce 0..1$2 W1)",
		"B0..1 (L G0.3,-0.3,<0.2> !bounce 0..0.5$2 W1)",
		"B0..1 (L G-0.02,-0.3,<-0.001> !bounce 0 W1)",
	}
	for round := range 24 {
		// A coordinate may be small, or put a wall at 0, while the others are large.
		var at vec
		size := []float32{4, 16, 64}[random.IntN(3)]
		for axis := range at {
			at[axis] = []float32{size, -size, 1e3, 1e4, 1e5, -1e5}[random.IntN(6)]
			if mgl32.Abs(at[axis]) > size {
				at[axis] *= float32(math.Pow(2, -random.Float64()))
			}
		}
		matrix, attach := mgl32.Translate3D(at.Elem()), ""
		if round/4%2 == 1 {
			matrix, attach = matrix.Mul4(mgl32.HomogRotate3DZ(0.6)), "attach "
		}
		for name, s := range farScenes(at, size, random) {
			depth := map[bool]string{false: "$1", true: "0"}[s.flat]
			script := regexp.MustCompile(`<(.*)>`).ReplaceAllString(scripts[round%4], depth)
			g := newGame(t, anime.Config{}, s.fields(attach+"script { "+script+" }"), anime.SpawnOptions{Matrix: &matrix})
			g.SetCollider(s.collider)
			for range 150 {
				g.Step()
			}
			leaks := 0
			for _, p := range g.places() {
				if !(s.trespass(p.Sub(at)) < 1e-4+8e-6*at.Len()) {
					leaks++
				}
			}
			if leaks > 0 {
				t.Errorf("%s: %d sprites got out", fmt.Sprint(name, " of size ", size, " at ", at, ", ", attach, "script ", round%4), leaks)
			}
		}
	}
}

func TestASpriteThatStartsJustOffASheetStaysOnItsSide(t *testing.T) {
	for _, at := range []vec{{}, {0, 1e3, 0}, {1e3, 0, 0}, {1e4, -1e4, 1e4}, {1e5, 1e5, 0}, {1e5, 0, -1e5}} {
		for _, side := range []float32{1, -1} {
			for _, gap := range []float32{0.5, 2, 7, 30} {
				start := at.Add(up.Mul(side * gap * (1e-5 + 1e-6*mgl32.Abs(at.Y()))))
				g := newGame(t, anime.Config{}, fmt.Sprintf("script { (L G0,%v,0 !bounce 0 W1) }", -side/10), anime.SpawnOptions{Position: start})
				g.play(30, func(float32) collide.Collider { return platforms()["sheet"](at) })
				far := at.Y() + side*(1e-3+1e-5*at.Len())
				g.wantAll(t, fmt.Sprint("from ", start), 1, min(at.Y(), far), max(at.Y(), far))
			}
		}
	}
}
