package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/sweep"
)

type vec = mgl32.Vec3

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

// A batch is moves as the engine hands them over, which can be swept again and again.
type batch struct {
	Moves
	from, end, to, normal, mode ecs.Column4
}

func newBatch(ends ...[2]vec) *batch {
	b := new(batch)
	for row, move := range ends {
		b.from.SetVec(row, *affine.At(&move[0]))
		b.end.SetVec(row, *affine.At(&move[1]))
		b.mode[0][row] = 1
	}
	*b.legs() = sweep.Legs{N: len(ends), From: &b.from, To: &b.to, Normal: &b.normal}
	b.open()
	return b
}

func (b *batch) open() {
	legs := b.legs()
	kernel.OpenLeg(legs.N, kernel.From(&b.to, 0), kernel.From(&b.normal, 0), kernel.From(&b.from, 0), kernel.From(&b.end, 0), kernel.From(&b.mode, 0), &legs.Open)
	legs.Reset()
}

// cast sweeps one move. If it misses, it returns its end and a zero normal.
func cast(c Collider, from, to vec) (point, normal vec) {
	b := newBatch([2]vec{from, to})
	c.Sweep(&b.Moves)
	return b.to.Vec(0).Array(), b.normal.Vec(0).Array()
}

func everywhere(int, int) bool { return true }

// samples have one of each collider, all of which have their top at y = 0 over the origin.
func samples() map[string]Collider {
	heights := make([]float32, 65*65)
	for i := range heights {
		heights[i] = float32((i%65-32)*(i/65-32)%5) / 8
	}
	return map[string]Collider{
		"plane":  Plane(vec{}, vec{0, 1, 0}),
		"box":    Box(vec{-2, -2, -2}, vec{2, 0, 2}),
		"sphere": Sphere(vec{0, -2, 0}, 2),
		"tiles":  Tiles(mgl32.Vec2{-32, -32}, 1, 64, 64, func(_, row int) bool { return row < 32 }),
		"field":  HeightField(vec{-32, 0, -32}, 1, 65, heights),
	}
}

func TestEachMeetsAMoveWhereItShould(t *testing.T) {
	cube, wall, card := Box(vec{1, 1, 1}, vec{-1, -1, -1}), Box(vec{0, -1, -1}, vec{0, 1, 1}), Box(vec{-1, -1, 0}, vec{1, 1, 0})
	ball := Sphere(vec{1, 0, 0}, 5)
	chequers := Tiles(mgl32.Vec2{-2, -2}, 2, 2, 2, func(column, row int) bool { return column != row })
	slab := Tiles(mgl32.Vec2{}, 1, 8, 2, func(column, row int) bool { return row == 0 || column == 7 })
	ridge := HeightField(vec{0, 1, 0}, 3, 3, []float32{0, 4, 0, 0, 4, 0})
	fold := HeightField(vec{}, 1, 2, []float32{0, 1, 1, 0})
	const third = 0.57735
	for _, c := range []struct {
		name                    string
		collider                Collider
		from, to, point, normal vec
	}{
		{"plane", Plane(vec{0, 1, 0}, vec{0, 9, 0}), vec{0, 2, 0}, vec{4, -2, 0}, vec{1, 1, 0}, vec{0, 1, 0}},
		{"plane, from behind", Plane(vec{}, vec{0, 1, 0}), vec{0, -1, 0}, vec{0, -2, 0}, vec{0, -2, 0}, vec{}},
		{"box", cube, vec{-3, 0, 0}, vec{5, 2, 0}, vec{-1, 0.5, 0}, vec{-1, 0, 0}},
		{"box, past its edge", cube, vec{-3, 0, 0}, vec{0, 3, 0}, vec{0, 3, 0}, vec{}},
		{"box, from inside", cube, vec{}, vec{0, 0, 3}, vec{0, 0, 3}, vec{}},
		{"box, leaving a face", cube, vec{0, 1, 0}, vec{0, 3, 0}, vec{0, 3, 0}, vec{}},
		{"wall, from the left", wall, vec{-1, 0, 0}, vec{1, 0, 0}, vec{}, vec{-1, 0, 0}},
		{"wall, from the right", wall, vec{1, 0, 0}, vec{-1, 0, 0}, vec{}, vec{1, 0, 0}},
		{"card, in its plane", card, vec{0, 3, 0}, vec{0, -3, 0}, vec{0, 1, 0}, vec{0, 1, 0}},
		{"card, all but in its plane", card, vec{0, 3, 1e-6}, vec{0, -3, -2e-6}, vec{0, 1, 0}, vec{0, 1, 0}},
		{"card, face on", card, vec{0, 0, 3}, vec{0, 0, -3}, vec{}, vec{0, 0, 1}},
		{"sphere", ball, vec{4, 9, 0}, vec{4, -9, 0}, vec{4, 4, 0}, vec{0.6, 0.8, 0}},
		{"sphere, short of it", ball, vec{4, 9, 0}, vec{4, 4.5, 0}, vec{4, 4.5, 0}, vec{}},
		{"sphere, from inside", ball, vec{3, 0, 0}, vec{-9, 0, 0}, vec{-9, 0, 0}, vec{}},
		{"tiles, through a corner", chequers, vec{-1, -1, 7}, vec{1, 1, 9}, vec{0, 0, 8}, vec{-1, 0, 0}},
		{"tiles, from beyond the grid", chequers, vec{9, -1, 0}, vec{-9, -1, 0}, vec{2, -1, 0}, vec{1, 0, 0}},
		{"tiles, onto a seam", slab, vec{1, 2, 0}, vec{3, 0, 0}, vec{2, 1, 0}, vec{0, 1, 0}},
		{"tiles, along the seams", slab, vec{0.5, 1, 0}, vec{9, 1, 0}, vec{7, 1, 0}, vec{-1, 0, 0}},
		{"tiles, along the underside", slab, vec{0.5, 0, 0}, vec{9, 0, 0}, vec{9, 0, 0}, vec{}},
		{"tiles, from inside", slab, vec{0.5, 0.5, 0}, vec{9, 0.5, 0}, vec{9, 0.5, 0}, vec{}},
		{"tiles, out and in again", slab, vec{0.5, 0.5, 0}, vec{13.5, 2.5, 0}, vec{7, 1.5, 0}, vec{-1, 0, 0}},
		{"field, through a ridge", ridge, vec{0, 3, 1}, vec{6, 3, 1}, vec{1.5, 3, 1}, vec{-0.8, 0.6, 0}},
		{"field, over a ridge", ridge, vec{0, 5.01, 1}, vec{6, 5.01, 1}, vec{6, 5.01, 1}, vec{}},
		{"field, at its edge", ridge, vec{3, 2, 9}, vec{3, 2, -9}, vec{3, 2, 3}, vec{0, 0, 1}},
		{"field, from underground", ridge, vec{3, 0, 1}, vec{3, 9, 1}, vec{3, 9, 1}, vec{}},
		{"field, one triangle", fold, vec{0.75, 2, 0.25}, vec{0.75, -2, 0.25}, vec{0.75, 0.5, 0.25}, vec{-third, third, third}},
		{"field, the other", fold, vec{0.25, 2, 0.75}, vec{0.25, -2, 0.75}, vec{0.25, 0.5, 0.75}, vec{third, third, -third}},
	} {
		if point, normal := cast(c.collider, c.from, c.to); !(point.Sub(c.point).Len() < 2e-4 && normal.Sub(c.normal).Len() < 1e-5) {
			t.Errorf("%s: got %v with the normal %v, want %v and %v", c.name, point, normal, c.point, c.normal)
		}
	}
}

func TestAStartJustInsideStillHits(t *testing.T) {
	for name, c := range samples() {
		if point, normal := cast(c, vec{0, -2e-5, 0}, vec{0, -1, 0}); point.Len() > 1e-4 || normal.Y() < 0.9 {
			t.Errorf("%s: got %v with the normal %v", name, point, normal)
		}
		if _, normal := cast(c, vec{0, -1e-3, 0}, vec{0, -1, 0}); normal != (vec{}) {
			t.Errorf("%s stopped a move from well inside, with the normal %v", name, normal)
		}
	}
}

func TestHugeMovesHit(t *testing.T) {
	for name, c := range samples() {
		for _, length := range []float32{1e6, 1e9, 1e15} {
			if point, normal := cast(c, vec{0, length, 0}, vec{0, -length, 0}); !(point.Len() < 1e-3) || normal.Y() < 0.9 {
				t.Errorf("%s, from %g: got %v with the normal %v", name, length, point, normal)
			}
		}
	}
}

func TestWildMovesGiveNoWildHits(t *testing.T) {
	random, numbers := rand.New(rand.NewPCG(1, 1)), []float32{0, 1e-30, 1e-15, 0.5, 1, 2, 32, 1e9, 1e15}
	ends := make([][2]vec, 1000)
	for round := range 20 {
		for i := range 6 * len(ends) {
			ends[i/6][i/3%2][i%3] = numbers[random.IntN(len(numbers))] * float32(1-2*random.IntN(2))
		}
		for name, c := range samples() {
			b := newBatch(ends...)
			c.Sweep(&b.Moves)
			for row, move := range ends {
				if point, n := b.to.Vec(row), b.normal.Vec(row).Length(); !(point.Length() < 2e15) || n != 0 && mgl32.Abs(n-1) > 1e-5 {
					t.Fatalf("%s, round %d: %v ends at %v with a normal of length %v", name, round, move, point, n)
				}
			}
		}
	}
}

func TestBadArgumentsAreNeverHit(t *testing.T) {
	level := make([]float32, 4)
	for i, c := range []Collider{
		All(), All(nil), Plane(vec{nan}, vec{0, 1, 0}), Plane(vec{}, vec{}),
		Box(vec{-1, -1, -1}, vec{inf, 1, 1}), Box(vec{-2e9, -1, -1}, vec{1, 1, 1}),
		Sphere(vec{}, -1), Sphere(vec{}, 0), Sphere(vec{}, nan), Sphere(vec{nan}, 1),
		Tiles(mgl32.Vec2{}, 1, 2, 2, nil), Tiles(mgl32.Vec2{}, 0, 2, 2, everywhere), Tiles(mgl32.Vec2{}, nan, 2, 2, everywhere),
		Tiles(mgl32.Vec2{}, 1, -2, 2, everywhere), Tiles(mgl32.Vec2{}, 1, math.MaxInt, 2, everywhere),
		HeightField(vec{}, 1, 0, level), HeightField(vec{}, 1, 4, level), HeightField(vec{}, -1, 2, level), HeightField(vec{}, 1, 2, nil),
		HeightField(vec{}, 1, 2, make([]float32, 5)), HeightField(vec{}, 1, 2, []float32{0, 0, 0, nan}),
	} {
		if _, normal := cast(c, vec{0.1, 9, 0.1}, vec{0.1, -9, 0.1}); normal != (vec{}) {
			t.Errorf("collider %d was hit, with the normal %v", i, normal)
		}
	}
}

func TestTilesAskOnlyAboutTheGrid(t *testing.T) {
	asked := 0
	cast(Tiles(mgl32.Vec2{}, 1, 10, 10, func(column, row int) bool {
		if asked++; min(column, row) < 0 || max(column, row) > 9 {
			t.Errorf("it asked about %d, %d", column, row)
		}
		return false
	}), vec{-1e9, -1e9, 0}, vec{1e9, 1e9, 0})
	if asked != 19 {
		t.Errorf("it asked about %d tiles, want the 19 along the diagonal", asked)
	}
}

func TestHeightFieldKeepsACopy(t *testing.T) {
	heights := []float32{1, 1, 1, 1}
	field := HeightField(vec{}, 1, 2, heights)
	clear(heights)
	if point, _ := cast(field, vec{0.5, 2, 0.5}, vec{0.5, -2, 0.5}); point.Y() != 1 {
		t.Errorf("got %v, want a height of 1", point)
	}
}

func TestMovesTakeOnlyNearerHitsThatFaceThem(t *testing.T) {
	b, up := newBatch([2]vec{{7, 7, 7}, {7, 7, 7}}, [2]vec{{0, 9, 0}, {}}), vec{0, 3, 0}
	for _, hit := range []struct {
		i             int
		point, normal vec
		want          float32
	}{
		{1, vec{0, 1, 0}, up, 0}, {-1, vec{0, 1, 0}, up, 0}, {0, vec{0, 1, 0}, vec{0, -1, 0}, 0}, {0, vec{0, 1, 0}, vec{}, 0},
		{0, vec{0, 2, 0}, up, 2}, {0, vec{0, 1, 0}, up, 2}, {0, vec{0, 5, 0}, up, 5},
	} {
		b.Hit(hit.i, hit.point, hit.normal)
		if from, to := b.At(0); b.Len() != 1 || from != (vec{0, 9, 0}) || to != (vec{0, hit.want, 0}) {
			t.Fatalf("after %v there are %d moves, and the first is from %v to %v", hit, b.Len(), from, to)
		}
	}
}

func TestZeroMovesAreEmpty(t *testing.T) {
	for name, c := range samples() {
		var moves Moves
		if c.Sweep(&moves); moves.Len() != 0 {
			t.Errorf("%s left %d moves", name, moves.Len())
		}
	}
}

func TestOnlyThoseThatCallTheGameStayOnItsGoroutine(t *testing.T) {
	for name, c := range samples() {
		if _, pure := All(Sphere(vec{}, 1), c).(sweep.PureCollider); pure != (name != "tiles") {
			t.Errorf("%s: pure is %v", name, pure)
		}
	}
}

// rain is a thousand short moves within a distance of the origin, from that height or a little more.
func rain(spread, height, fall float32) *batch {
	random, ends := rand.New(rand.NewPCG(1, 2)), make([][2]vec, 1000)
	for i := range ends {
		from := vec{spread * (2*random.Float32() - 1), height + fall*random.Float32()/2, spread * (2*random.Float32() - 1)}
		ends[i] = [2]vec{from, from.Add(vec{0.05, -fall, 0.03})}
	}
	return newBatch(ends...)
}

func TestSweepDoesNotAllocate(t *testing.T) {
	for name, c := range samples() {
		b, all := rain(1, 1, 4), All(c)
		if count := alloctest.Count(func() func() { return func() { b.open(); all.Sweep(&b.Moves) } }); count != 0 || !b.legs().AnyHit {
			t.Errorf("%s: %d allocations, and any hit is %v", name, count, b.legs().AnyHit)
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	for _, name := range []string{"plane", "box", "sphere", "tiles", "field"} {
		for _, load := range []struct {
			name  string
			moves *batch
		}{{"above", rain(20, 3.5, 0.1)}, {"skimming", rain(20, 0.45, 0.1)}, {"hitting", rain(0.5, 0.05, 0.6)}} {
			b.Run(name+"/"+load.name, func(b *testing.B) {
				c := samples()[name]
				for b.Loop() {
					load.moves.open()
					c.Sweep(&load.moves.Moves)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*load.moves.Len()), "ns/move")
			})
		}
	}
}

func TestAPlacedShapeIsHitWhereItsMatrixPutsIt(t *testing.T) {
	cube := Box(vec{-1, -1, -1}, vec{1, 1, 1})
	for name, c := range map[string]struct {
		collider      Collider
		point, normal vec
	}{
		"moved":     {Placed(cube, mgl32.Translate3D(0, 2, 0)), vec{0, 3, 0}, vec{0, 1, 0}},
		"mirrored":  {Placed(cube, mgl32.Scale3D(1, -2, 1)), vec{0, 2, 0}, vec{0, 1, 0}},
		"nested":    {Placed(Placed(&wrapper{cube}, mgl32.Translate3D(1, 0, 0)), mgl32.HomogRotate3DZ(math.Pi/2)), vec{0, 2, 0}, vec{0, 1, 0}},
		"stretched": {Placed(Plane(vec{}, vec{1, 1, 0}), mgl32.Scale3D(4, 3, 1)), vec{}, vec{0.6, 0.8, 0}},
		"hidden":    {All(Plane(vec{0, 5, 0}, vec{0, 1, 0}), Placed(cube, mgl32.Ident4())), vec{0, 5, 0}, vec{0, 1, 0}},
		"nil":       {Placed((*wrapper)(nil), mgl32.Ident4()), vec{0, -9, 0}, vec{}},
		"flat":      {Placed(cube, mgl32.Scale3D(1, 0, 1)), vec{0, -9, 0}, vec{}},
		"NaN":       {Placed(cube, mgl32.Translate3D(nan, 0, 0)), vec{0, -9, 0}, vec{}},
	} {
		if point, normal := cast(c.collider, vec{0, 9, 0}, vec{0, -9, 0}); point.Sub(c.point).Len() > 1e-4 || normal.Sub(c.normal).Len() > 1e-5 {
			t.Errorf("%s: got %v with the normal %v, want %v and %v", name, point, normal, c.point, c.normal)
		}
	}
}
