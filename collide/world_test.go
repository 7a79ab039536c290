package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/systems"
)

type vec = mgl32.Vec3

// A trial is a world with one effect, and where its sprites were after the last tick.
type trial struct {
	world  *anime.World
	places []vec
}

// start plays 1,500 sprites with those fields, born at the matrix's origin.
func start(t *testing.T, fields string, matrix mgl32.Mat4, c collide.Collider) *trial {
	t.Helper()
	source := "anime burst { script { @bit,1500 } } anime bit { " + fields + " }"
	library, err := anime.Load(fstest.MapFS{"a.anime": {Data: []byte(source)}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	effect, err := library.Effect("burst")
	if err != nil {
		t.Fatal(err)
	}
	r := &trial{world: anime.NewWorld(anime.Config{})}
	r.world.SetCollider(c)
	r.world.AddSystemFor("bit", func(batch systems.Batch) {
		for _, transform := range batch.Transforms {
			r.places = append(r.places, transform.Position)
		}
	})
	r.world.Spawn(effect, anime.SpawnOptions{Matrix: &matrix, Seed: 1})
	return r
}

func (r *trial) run(t *testing.T, ticks int) []vec {
	t.Helper()
	for range ticks {
		r.places = r.places[:0]
		r.world.Step()
	}
	if len(r.places) != 1500 {
		t.Fatalf("there are %d sprites", len(r.places))
	}
	return r.places
}

// A scene is a closed space around a point, which is where sprites start.
type scene struct {
	collider collide.Collider
	// trespass is how far a place, measured from that point, is beyond where a sprite can get to.
	trespass func(p vec) float32
	flat     bool
}

// room is six planes, 4 from the middle.
func room(at vec, turn mgl32.Mat3) scene {
	var walls []collide.Collider
	for side := range 6 {
		out := turn.Col(side / 2).Mul(float32(side%2*2 - 1))
		walls = append(walls, collide.Plane(at.Add(out.Mul(4)), out.Mul(-1)))
	}
	return scene{collider: collide.All(walls...), trespass: func(p vec) float32 { return -depthIn(turn.Transpose().Mul3x1(p), vec{-4, -4, -4}, vec{4, 4, 4}) }}
}

func depthIn(p, lo, hi vec) float32 { return min(min(p.Sub(lo).Elem()), min(hi.Sub(p).Elem())) }

func (s scene) with(c collide.Collider, depth func(p vec) float32) scene {
	return scene{collide.All(s.collider, c), func(p vec) float32 { return max(s.trespass(p), depth(p)) }, s.flat}
}

// cell is six boxes of no thickness, or for 2D four lines.
func cell(at vec, flat bool) scene {
	half, sides := vec{4, 4, 4}, 6
	if flat {
		half[2], sides = 0, 4
	}
	var walls []collide.Collider
	for side := range sides {
		a, b := half.Mul(float32(side%2*2-1)), half.Mul(float32(1-side%2*2))
		b[side/2] = a[side/2]
		walls = append(walls, collide.Box(at.Add(a), at.Add(b)))
	}
	return scene{collide.All(walls...), room(at, mgl32.Ident3()).trespass, flat}
}

// cave has a diagonal wall, and pockets that touch the open only at corners.
func cave(at vec) scene {
	rows := []string{
		"#########",
		"#xx#..#x#",
		"#x#....##",
		"##......#",
		"#.......#",
		"#.#...#.#",
		"##x#...##",
		"#xxx#.#x#",
		"#########",
	}
	const size, half = 0.7, 4.5 * 0.7
	solid := func(column, row int) bool { return rows[8-row][column] == '#' }
	return scene{collide.Tiles(at.Vec2().Sub(mgl32.Vec2{half, half}), size, 9, 9, solid), func(p vec) float32 {
		away := float32(math.Inf(1))
		for i := range 81 {
			if rows[8-i/9][i%9] == '.' {
				lo := vec{float32(i%9)*size - half, float32(i/9)*size - half, -1}
				if away = min(away, -depthIn(p.Vec2().Vec3(0), lo, lo.Add(vec{size, size, 2}))); away < 0 {
					break
				}
			}
		}
		return away
	}, true}
}

// hills is a room with a floor of random heights.
func hills(at vec, relief float32) scene {
	random, heights := rand.New(rand.NewPCG(3, 4)), make([]float32, 21*21)
	for i := range heights {
		heights[i] = relief * random.Float32()
	}
	return room(at, mgl32.Ident3()).with(collide.HeightField(at.Add(vec{-5, -3.5, -5}), 0.5, 21, heights), func(p vec) float32 {
		x, z := mgl32.Clamp(2*(p.X()+5), 0, 19.9), mgl32.Clamp(2*(p.Z()+5), 0, 19.9)
		i, u, v := int(z)*21+int(x), x-float32(int(x)), z-float32(int(z))
		side := heights[i+1]
		if v > u {
			side, u, v = heights[i+21], v, u
		}
		// The division turns a height into no more than a distance.
		return (heights[i]*(1-u) + side*(u-v) + heights[i+22]*v - 3.5 - p.Y()) / (1 + 3*relief)
	})
}

func scenes(at vec) map[string]scene {
	level, lo, hi, center := room(at, mgl32.Ident3()), vec{-2, -4, -1}, vec{1, -2, 4}, vec{0.5, -3, 0}
	return map[string]scene{
		"room":        level,
		"tilted room": room(at, mgl32.Rotate3DX(0.5).Mul3(mgl32.Rotate3DZ(0.7))),
		"crate":       level.with(collide.Box(at.Add(lo), at.Add(hi)), func(p vec) float32 { return depthIn(p, lo, hi) }),
		"boulder":     level.with(collide.Sphere(at.Add(center), 2), func(p vec) float32 { return 2 - p.Sub(center).Len() }),
		"thin walls":  cell(at, false),
		"lines":       cell(at, true),
		"cave":        cave(at),
		"hills":       hills(at, 0.4),
		"crags":       hills(at, 3),
	}
}

func (s scene) fields(fields string) string {
	if s.flat {
		return "flat " + fields
	}
	return fields
}

func TestNoSpriteGetsThrough(t *testing.T) {
	// The slowest sprites crawl, and the fastest cross the scene many times in a tick.
	const script = "script { B0.001..0.1 D1..30$1 D0.1..30$1 (L G0,-0.01,0 !bounce 0..1$2,0..0.3$3 W1) }"
	turned := mgl32.HomogRotate3DZ(0.6).Mul4(mgl32.Scale3D(-2, 1.5, 3))
	for _, at := range []vec{{}, {3000, -2000, 1000}, {3000, 4, 0}} {
		for name, s := range scenes(at) {
			for _, attach := range []string{"", "attach "} {
				t.Run(fmt.Sprint(name, at, attach), func(t *testing.T) {
					r := start(t, s.fields(attach+script), mgl32.Translate3D(at.Elem()).Mul4(turned), s.collider)
					for tick := 0; tick < 200; tick += 5 {
						for _, p := range r.run(t, 5) {
							if depth := s.trespass(p.Sub(at)); !(depth < 5e-5+4e-6*at.Len()) {
								t.Fatalf("by tick %d a sprite is at %v, which is %v too far", tick+5, p.Sub(at), depth)
							}
						}
					}
				})
			}
		}
	}
}

func TestSpritesComeToRest(t *testing.T) {
	for _, at := range []vec{{}, {300, -200, 100}} {
		for name, s := range scenes(at) {
			r := start(t, s.fields("script { B0..0.3 (L G0,-0.01,0 !bounce 0.4,1 W1) }"), mgl32.Translate3D(at.Elem()), s.collider)
			before, moving := slices.Clone(r.run(t, 400)), 0
			for i, p := range r.run(t, 20) {
				if p.Sub(before[i]).Len() > 1e-4+4e-6*at.Len() {
					moving++
				}
			}
			if moving > 0 {
				t.Errorf("%s at %v: %d sprites still move", name, at, moving)
			}
		}
	}
}

func TestSlidingCrossesSeams(t *testing.T) {
	for name, floor := range map[string]collide.Collider{
		"tiles": collide.Tiles(mgl32.Vec2{-3, -0.6}, 0.3, 200, 2, func(int, int) bool { return true }),
		"field": collide.HeightField(vec{-3, 0, -0.3}, 0.3, 200, make([]float32, 600)),
		"boxes": collide.All(collide.Box(vec{-3, -1, 0}, vec{5, 0, 0}), collide.Box(vec{5, -1, 0}, vec{50, 0, 0})),
	} {
		r := start(t, "script { P-1..0,0..0.1,0 S0.1,0,0 (L G0,-0.01,0 !bounce 0 W1) }", mgl32.Ident4(), floor)
		for _, p := range r.run(t, 200) {
			if p.X() < 18.99 || p.X() > 20.01 || p.Y() < 0 || p.Y() > 1e-4 {
				t.Fatalf("%s: a sprite slid to %v, want 19 to 20 along the floor", name, p)
			}
		}
	}
}

const dropped = "script { P-0.1..0.1,9,-0.1..0.1 S0,-30,0 (L !land W1) S0,0,0 (L W1) }"

type sweepFunc func(*collide.Moves)

func (f sweepFunc) Sweep(moves *collide.Moves) { f(moves) }

func TestTheNearestWinsInAnyOrder(t *testing.T) {
	kinds := []func(top float32) collide.Collider{
		func(top float32) collide.Collider { return collide.Plane(vec{0, top, 0}, vec{0, 1, 0}) },
		func(top float32) collide.Collider { return collide.Box(vec{-1, top, -1}, vec{1, top - 0.5, 1}) },
		func(top float32) collide.Collider { return collide.Sphere(vec{0, top - 50, 0}, 50) },
		func(top float32) collide.Collider {
			return collide.Tiles(mgl32.Vec2{-1, top - 2}, 2, 1, 1, func(int, int) bool { return true })
		},
		func(top float32) collide.Collider {
			return collide.HeightField(vec{-1, top, -1}, 2, 2, make([]float32, 4))
		},
		func(top float32) collide.Collider { return shelf{top} },
	}
	for i, near := range kinds {
		for j, far := range kinds {
			for order, c := range []collide.Collider{collide.All(near(2), far(1)), collide.All(far(1), nil, near(2))} {
				for _, p := range start(t, dropped, mgl32.Ident4(), c).run(t, 3) {
					if mgl32.Abs(p.Y()-2) > 1e-3 {
						t.Fatalf("with kind %d over kind %d, in order %d, a sprite landed at %v", i, j, order, p)
					}
				}
			}
		}
	}
}

func TestHitsWithNaNChangeNothing(t *testing.T) {
	const script = "script { B0..0.3 (L G0,-0.01,0 !bounce 0.5 W1) }"
	nan, asked, walls := float32(math.NaN()), 0, room(vec{}, mgl32.Ident3()).collider
	broken := sweepFunc(func(moves *collide.Moves) {
		for i := range moves.Len() {
			from, to := moves.At(i)
			moves.Hit(i, vec{nan, 0, 0}, from.Sub(to))
			moves.Hit(i, from, vec{0, nan, 0})
			moves.Hit(i, from, vec{0, float32(math.Inf(1)), 0})
			asked++
		}
	})
	want := start(t, script, mgl32.Ident4(), walls).run(t, 60)
	if got := start(t, script, mgl32.Ident4(), collide.All(broken, walls, broken)).run(t, 60); asked == 0 || !slices.Equal(got, want) {
		t.Errorf("after %d bad hits the sprites are elsewhere", asked)
	}
}

func TestTilesFollowTheMap(t *testing.T) {
	standing := true
	r := start(t, "script { P0.5,2,0 (L G0,-0.01,0 !bounce 0 W1) }", mgl32.Ident4(),
		collide.Tiles(mgl32.Vec2{}, 1, 1, 1, func(int, int) bool { return standing }))
	before := r.run(t, 60)[0].Y()
	standing = false
	if after := r.run(t, 60)[0].Y(); mgl32.Abs(before-1) > 1e-4 || after > -10 {
		t.Errorf("the sprite lay at %v, and without the tile is at %v", before, after)
	}
}
