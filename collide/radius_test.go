package collide_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/enginetest"
)

// floors make each kind of collider with a level top at a point, including those that a ball has to feel for.
func floors() map[string]func(top vec) collide.Collider {
	kinds := platforms()
	slab := kinds["box"](vec{})
	for name, scale := range map[string]mgl32.Mat4{"scaled": mgl32.Scale3D(3, 3, 3), "stretched": mgl32.Scale3D(2, 0.1, 1)} {
		kinds[name] = func(top vec) collide.Collider { return collide.Placed(slab, mgl32.Translate3D(top.Elem()).Mul4(scale)) }
	}
	return kinds
}

// reachInto returns how far a ball trespasses at worst, as judged by a number of points spread over its surface.
func (s scene) reachInto(centre vec, radius float32, points int) float32 {
	worst := s.trespass(centre)
	for i := range points {
		y := 1 - (2*float64(i)+1)/float64(points)
		sin, cos := math.Sincos(2.4 * float64(i))
		ring := math.Sqrt(1 - y*y)
		worst = max(worst, s.trespass(centre.Add(vec{float32(ring * cos), float32(y), float32(ring * sin)}.Mul(radius))))
	}
	return worst
}

// rayCast is a game's own collider of planes, each a point and a normal. It casts all its rays before it gives any hit.
type rayCast [][2]vec

func (planes rayCast) Sweep(moves *collide.Moves) {
	hits := make([][2]vec, moves.Len())
	for i := range hits {
		from, to := moves.At(i)
		for _, plane := range planes {
			if above, below := from.Sub(plane[0]).Dot(plane[1]), to.Sub(plane[0]).Dot(plane[1]); above >= -1e-4 && below < min(above, 0) {
				to = from.Add(to.Sub(from).Mul(max(above, 0) / (above - below)))
				hits[i] = [2]vec{to, plane[1]}
			}
		}
	}
	for i, hit := range hits {
		moves.Hit(i, hit[0], hit[1])
	}
}

// ownRoom is room, made of a game's own collider.
func ownRoom(at vec, turn mgl32.Mat3) scene {
	var walls rayCast
	for side := range 6 {
		out := turn.Col(side / 2).Mul(float32(side%2*2 - 1))
		walls = append(walls, [2]vec{at.Add(out.Mul(4)), out.Mul(-1)})
	}
	return scene{collider: walls, trespass: room(at, turn).trespass}
}

func ballScenes(at vec) map[string]scene {
	all, turn := scenes(at), mgl32.Rotate3DX(0.5).Mul3(mgl32.Rotate3DZ(0.7))
	all["own room"] = ownRoom(at, mgl32.Ident3())
	all["placed"] = scene{collider: collide.Placed(cell(vec{}, false).collider, mgl32.Translate3D(at.Elem()).Mul4(turn.Mat4())), trespass: room(at, turn).trespass}
	if at == (vec{}) {
		all["own tilted room"] = ownRoom(at, turn)
	}
	return all
}

func TestABallRestsAndLandsItsRadiusFromTheFloor(t *testing.T) {
	for name, floor := range floors() {
		for _, script := range []string{
			"P-1..1,1..2,0 (L G0,-0.01,0 !bounce 0.4,0.3 W1)",
			"P-1..1,1..2,0 S0.1,-3..0,0 (L G0,-0.01,0 !land W1) S0,0,0 (L W1)",
			// These start sunk, or right on the surface.
			"P-1..1,0..0.1,0 (L G0,-0.01,0 !bounce 0.4,0.3 W1)",
			"P-1..1,0.0001,0 B0.02,0..80 (L G0,-0.01,0 !land W1) S0,0,0 (L W1)",
			"P-1..1,0,0 (L G0,-0.01,0 !bounce 0 W1)",
		} {
			if name == "sheet" && strings.HasPrefix(script, "P-1..1,0,0") {
				// The very middle of a sheet is inside it.
				continue
			}
			g := settled(t, "radius 0.1 script { "+script+" }", floor(vec{}))
			g.wantAll(t, name+", "+script, 1, 0.1, 0.1002)
			before := g.places()
			if g.Step(); !slices.EqualFunc(before, g.places(), func(a, b vec) bool { return a.Y() == b.Y() }) {
				t.Errorf("%s, %s: they jitter", name, script)
			}
		}
	}
}

func TestABallBouncesAndReportsFromItsCentre(t *testing.T) {
	for _, floor := range []collide.Collider{ground, shelf{}} {
		w, _ := enginetest.Drop(t, floor, "anime a { radius 1 script { P0,7,0 S4,-4,0 (9 !bounce 0.5,0.25 W1) } }", anime.SpawnOptions{})
		enginetest.Steps(w, 2)
		enginetest.WantNear(t, "the position", enginetest.Only(t, w, "a").Position, [3]float32{7.5, 1, 0})
		enginetest.WantNear(t, "the speed", enginetest.Only(t, w, "a").Speed, [3]float32{3, 2, 0})

		w, _ = enginetest.Drop(t, floor, "anime a { radius 1 script { P0,3,0 S4,-4,0 (L !land W1) N1 @b } } anime b { script { W9 } }", anime.SpawnOptions{})
		enginetest.Steps(w, 2)
		enginetest.WantNear(t, "the child", enginetest.Only(t, w, "b").Position, [3]float32{2, 1, 0})
		enginetest.WantNear(t, "the event", w.Events()[0].Position, [3]float32{2, 1, 0})
	}
}

func TestARadiusScalesWithItsEffect(t *testing.T) {
	tripled := mgl32.HomogRotate3DY(1).Mul4(mgl32.Scale3D(3, 3, 3))
	for _, floor := range []string{"plane", "sheet"} {
		for _, attach := range []string{"", "attach "} {
			for _, yDown := range []bool{false, true} {
				for _, options := range []anime.SpawnOptions{{Scale: 3}, {Matrix: &tripled}} {
					g := newGame(t, anime.Config{YDown: yDown}, "radius 0.1 "+attach+chips, options)
					c := platforms()[floor](vec{})
					if floor == "plane" && yDown {
						c = collide.Plane(vec{}, up.Mul(-1))
					}
					g.play(120, func(float32) collide.Collider { return c })
					g.wantAll(t, fmt.Sprint(floor, " ", attach, "with Y down ", yDown), 1, 0.3, 0.3002)
				}
			}
		}
	}
}

func TestNoBallSinksIn(t *testing.T) {
	const script = "radius 0.15 script { B0.001..0.1 D1..30$1 D0.1..30$1 (L G0,-0.01,0 !bounce 0..1$2,0..0.3$3 W1) }"
	for _, at := range []vec{{}, {3000, -2000, 1000}} {
		for name, s := range ballScenes(at) {
			for _, attach := range []string{"", "attach "} {
				g := newGame(t, anime.Config{}, s.fields(attach+script), anime.SpawnOptions{Position: at})
				g.SetCollider(s.collider)
				for tick := 0; tick < 210; tick += 15 {
					enginetest.Steps(g.World, 15)
					if i := slices.IndexFunc(g.places(), func(p vec) bool { return !(s.reachInto(p.Sub(at), 0.15, 40) < 5e-5+4e-6*at.Len()) }); i >= 0 {
						t.Errorf("%s at %v %s: by tick %d a ball is at %v", name, at, attach, tick+15, g.places()[i].Sub(at))
						break
					}
				}
			}
		}
	}
}

func TestBallsComeToRestOnSomething(t *testing.T) {
	for _, at := range []vec{{}, {300, -200, 100}} {
		for name, s := range ballScenes(at) {
			g := newGame(t, anime.Config{}, s.fields("radius 0.15 script { B0..0.3 (L G0,-0.01,0 !bounce 0.4,1 W1) }"), anime.SpawnOptions{Position: at})
			g.SetCollider(s.collider)
			enginetest.Steps(g.World, 400)
			before := g.places()
			enginetest.Steps(g.World, 21)
			for i, p := range g.places() {
				if p.Sub(before[i]).Len() > 1e-4+4e-6*at.Len() || s.reachInto(p.Sub(at), 0.18, 3000) < 0 {
					t.Errorf("%s at %v: a ball went from %v to %v, or touches nothing", name, at, before[i], p)
					break
				}
			}
		}
	}
}

func TestABallSlidesOverSeamsIntoACorner(t *testing.T) {
	for name, floor := range map[string]collide.Collider{
		"tiles": collide.Tiles(mgl32.Vec2{-3, -0.6}, 0.3, 200, 2, func(int, int) bool { return true }),
		"field": collide.HeightField(vec{-3, 0, -0.3}, 0.3, 200, make([]float32, 600)),
		"boxes": collide.All(collide.Box(vec{-3, -1, 0}, vec{5, 0, 0}), collide.Box(vec{5, -1, 0}, vec{50, 0, 0})),
		"own":   shelf{},
	} {
		for _, radius := range []float32{0.1, 0.5} {
			walled := collide.All(floor, rayCast{{{25, 0, 0}, {-1, 0, 0}}})
			g := newGame(t, anime.Config{}, fmt.Sprint("radius ", radius, " script { P-1..0,0..0.6,0 S0.1,0,0 (L G0,-0.01,0 !bounce 0 W1) }"), anime.SpawnOptions{})
			g.play(200, func(float32) collide.Collider { return walled })
			g.wantAll(t, name, 0, 18.99, 20.01)
			g.wantAll(t, name, 1, radius, radius+1e-4)
			enginetest.Steps(g.World, 100)
			g.wantAll(t, name+", in the corner", 0, 25-radius-1e-4, 25-radius)
			g.wantAll(t, name+", in the corner", 1, radius, radius+1e-4)
		}
	}
}

func TestABallIsNeverRaisedThroughARoof(t *testing.T) {
	for name, floor := range floors() {
		for _, roof := range []collide.Collider{platforms()["sheet"](vec{0, 0.05, 0}), collide.Plane(vec{0, 0.05, 0}, up.Mul(-1))} {
			for _, attach := range []string{"", "attach "} {
				g := newGame(t, anime.Config{}, attach+"radius 0.1 script { P0,0.001..0.049,0 B0.01 (L G0,-0.01,0 !bounce 0..1$1,0..1$2 W1) }", anime.SpawnOptions{})
				g.play(120, func(float32) collide.Collider { return collide.All(floor(vec{}), roof) })
				g.wantAll(t, name, 1, 0, 0.05)
			}
		}
	}
}

func TestBallsRideALift(t *testing.T) {
	for name, platform := range floors() {
		for _, speed := range []float32{0.002, 0.2, -0.002, -0.2} {
			g := settled(t, "radius 0.1 "+chips, platform(vec{}))
			g.play(180, func(now float32) collide.Collider { return platform(up.Mul(speed * now)) })
			g.wantAll(t, fmt.Sprint(name, " at ", speed), 1, 180*speed+0.0999, 180*speed+0.101)
		}
		g := settled(t, "radius 0.1 "+chips, platform(vec{}))
		g.handle.SetPaused(true)
		g.play(20, func(now float32) collide.Collider { return platform(up.Mul(0.05 * now)) })
		g.wantAll(t, name+", paused", 1, 1.0999, 1.101)

		g = newGame(t, anime.Config{}, "radius 0.1 script { P0,0.01..0.1,0 (L G0,-0.01,0 !bounce 0 W1) }", anime.SpawnOptions{})
		g.play(20, func(now float32) collide.Collider { return platform(up.Mul(0.002 * (now - 1))) })
		g.wantAll(t, name+", born sunk", 1, 0.1379, 0.139)
	}
}

func TestWhatMovesPushesABallAtItsRadius(t *testing.T) {
	for _, speed := range []float32{0.01, 0.2} {
		for _, fields := range []string{chips, motes} {
			g := settled(t, "radius 0.1 "+fields, ground)
			g.play(int(3.2/speed), func(now float32) collide.Collider {
				return collide.All(ground, collide.Box(vec{speed*now - 3, -1, -2}, vec{speed*now - 2, 1, 2}))
			})
			g.wantAll(t, fmt.Sprint("a piston at ", speed), 0, 1.2999, 9)
			g.wantAll(t, fmt.Sprint("a piston at ", speed), 1, 0.1, 0.6)

			g = settled(t, "radius 0.1 "+fields, ground)
			for tick := range int(6 / speed) {
				center := vec{speed*float32(tick) - 3, 0.5, 0}
				g.SetCollider(collide.All(collide.Sphere(center, 1), ground))
				g.Step()
				if i := slices.IndexFunc(g.places(), func(p vec) bool { return p.Y() < 0.0999 || p.Sub(center).Len() < 1.0999 }); i >= 0 {
					t.Fatalf("on tick %d a ball is at %v, and the sphere at %v", tick, g.places()[i], center)
				}
			}
		}
	}
}

func TestNoBallIsPushedIntoAStillWall(t *testing.T) {
	for name, s := range ballScenes(vec{}) {
		g := newGame(t, anime.Config{}, s.fields("radius 0.15 script { B0..0.3 (L G0,-0.01,0 !bounce 0..1$1,0..1$2 W1) }"), anime.SpawnOptions{})
		for tick := range 300 {
			turn := mgl32.Rotate3DZ(float32(tick) / 17)
			a, b := turn.Mul3x1(vec{3, 0, 0}), turn.Transpose().Mul3x1(vec{0, float32(tick%100) / 20, 0})
			g.SetCollider(collide.All(collide.Sphere(a, 2.5), s.collider, collide.Box(b.Sub(vec{1, 1, 9}), b.Add(vec{1, 1, 9}))))
			if g.Step(); tick%10 != 9 {
				continue
			}
			if i := slices.IndexFunc(g.places(), func(p vec) bool { return !(s.reachInto(p, 0.15, 40) < 1e-4) }); i >= 0 {
				t.Errorf("%s: on tick %d a ball is at %v", name, tick, g.places()[i])
				break
			}
		}
	}
}
