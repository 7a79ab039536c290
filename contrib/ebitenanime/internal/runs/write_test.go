//go:build (amd64 || arm64) && !purego

package runs

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// plainly returns what Write should, a number at a time.
func plainly(r *Run) (done int, vertices []Vertex) {
	for i, in := range r.Instances {
		if int(in.Material) >= len(r.Materials) || r.Materials[in.Material].Kind != r.Kind {
			return i, vertices
		}
		dm, turns := &r.Materials[in.Material], float32(in.Angle*(1.0/360))
		var at, sides mgl32.Vec4
		for j := range at {
			at[j] = float32(r.Columns[0][j]*in.Position[0]) + float32(r.Columns[1][j]*in.Position[1]) + float32(r.Columns[2][j]*in.Position[2]) + r.Columns[3][j]
			sides[j] = float32((float32(r.Axes[j]*Sine(turns+0.25)) + float32(r.Turned[j]*Sine(turns))) * in.Size[j/2])
		}
		inView, level := affine.Abs(at[2]) <= r.Reach[2], [2]int{}
		for j := range level {
			at[j] -= float32(dm.Pivot[j]*sides[j]) + float32(dm.Pivot[j+2]*sides[j+2])
			inView = inView && affine.Abs(at[j]) <= affine.Abs(sides[j])+affine.Abs(sides[j+2])+r.Reach[j]
			squared := float32(sides[2*j]*sides[2*j]) + float32(sides[2*j+1]*sides[2*j+1])
			level[j] = int(max(min((dm.Limit[2*j]-int32(math.Float32bits(squared)))>>24, dm.Coarsest[2*j]), dm.Finest[2*j]))
		}
		if !inView {
			continue
		}
		index := int(in.Frame)*dm.PerFrame + level[0]*dm.PerAcross + level[1]
		if index >= len(dm.Spots) || dm.Spots[index] == (Spot{}) {
			return i, vertices
		}
		share := func(channel int) float32 { return float32(in.Color[channel]) * dm.PerByte[channel] }
		for corner := range 4 {
			right, up, s := float32(corner%2*2-1), float32(1-corner/2*2), dm.Spots[index]
			spot := [4]uint16{s.Left, s.Top, s.Right, s.Bottom}
			place := func(j int) float32 { return at[j] + r.Middle[j] + right*sides[j] + up*sides[j+2] }
			vertices = append(vertices, Vertex{
				Places: mgl32.Vec4{place(0), place(1), float32(spot[corner%2*2]), float32(spot[corner/2*2+1])},
				Tint:   mgl32.Vec4{share(0), share(1), share(2), at[3]},
				Style:  mgl32.Vec4{dm.Strengths[0] * share(3), dm.Strengths[1] * share(3), dm.Marks[2], dm.Marks[3]},
			})
		}
	}
	return len(r.Instances), vertices
}

// randomRun has a few sprites for each reason to stop, and many that are out of view.
func randomRun(random *rand.Rand) *Run {
	number := func(most float32) float32 { return (2*random.Float32() - 1) * most }
	vector := func() mgl32.Vec4 { return mgl32.Vec4{number(1), number(1), number(1), number(1)} }
	r := &Run{
		Kind: 1, Reach: mgl32.Vec4{40, 30, 60, math.MaxFloat32}, Middle: mgl32.Vec4{45, 35, 45, 35},
		Axes: vector(), Turned: vector(),
	}
	for i := range r.Columns {
		r.Columns[i] = vector()
	}
	for range 3 {
		across, down := int32(math.Float32bits(900)), int32(math.Float32bits(200))
		dm := Material{
			Pivot: vector(), PerByte: vector(), Marks: mgl32.Vec4{2: number(1), number(1)}, Strengths: mgl32.Vec4{number(2), number(2)}, Kind: 1, PerFrame: 20, PerAcross: 4,
			Limit: [4]int32{across, across, down, down}, Finest: [4]int32{1, 1, 0, 0}, Coarsest: [4]int32{4, 4, 3, 3},
		}
		for i := range uint16(100) {
			dm.Spots = append(dm.Spots, Spot{i, 100 + i, 200 + i, 40_000 + i})
		}
		dm.Spots[random.IntN(100)] = Spot{}
		r.Materials = append(r.Materials, dm)
	}
	r.Materials[2].Kind = 2
	for range random.IntN(60) {
		in := drawlist.Instance{
			Position: mgl32.Vec3{number(60), number(60), number(60)}, Angle: number(900), Size: [2]float32{number(40), number(20)},
			Frame: uint16(random.IntN(5)), Material: uint16(random.IntN(2)),
		}
		for i := range in.Color {
			in.Color[i] = uint8(random.Uint32())
		}
		switch random.IntN(200) {
		case 0:
			in.Material += 2
		case 1:
			in.Frame = 5
		case 2:
			in.Position[1] = float32(math.NaN())
		}
		r.Instances = append(r.Instances, in)
	}
	r.Vertices = make([]Vertex, 4*len(r.Instances))
	return r
}

func TestWriteGivesTheNumbersThatPlainGoDoes(t *testing.T) {
	written := 0
	for seed := range uint64(300) {
		r := randomRun(rand.New(rand.NewPCG(seed, 0)))
		wantDone, want := plainly(r)
		if done := r.Write(); done != wantDone || r.Filled != len(want) {
			t.Fatalf("seed %d: %d sprites gave %d vertices, want %d and %d", seed, done, r.Filled, wantDone, len(want))
		}
		if want = append(want, make([]Vertex, len(r.Vertices)-r.Filled)...); !slices.Equal(r.Vertices, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, r.Vertices, want)
		}
		written += r.Filled / 4
	}
	if written < 2000 {
		t.Errorf("only %d sprites were in view", written)
	}
}
