package collide_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/alloctest"
	"github.com/anime/anime/internal/dev/enginetest"
)

const (
	// chips settle within half a unit of the origin.
	chips = "script { P-0.5..0.5,0.3..0.6,-0.5..0.5 (L G0,-0.01,0 !bounce 0.4,0.3 W1) }"
	// motes hang in the air above it.
	motes = "script { P-0.5..0.5,0.3..0.6,-0.5..0.5 (L !bounce 0 W1) }"
)

var up, ground = vec{0, 1, 0}, enginetest.Ground

// A game has 100 sprites, and sets its collider on every frame.
type game struct {
	*anime.World
	handle anime.Handle
	// rate is the frames in a second. If stepped is set, it calls Step for the ticks that are due instead of Update.
	rate    int
	stepped bool
}

func newGame(t *testing.T, config anime.Config, fields string, options anime.SpawnOptions) *game {
	t.Helper()
	g := &game{World: anime.NewWorld(config), rate: 60, stepped: true}
	options.Seed = 1
	g.handle = g.Spawn(enginetest.FirstEffect(t, "anime burst { script { @bit,100 } } anime bit { "+fields+" }"), options)
	return g
}

// settled returns a game whose sprites have had time to come to rest on a collider.
func settled(t *testing.T, fields string, c collide.Collider) *game {
	t.Helper()
	g := newGame(t, anime.Config{}, fields, anime.SpawnOptions{})
	g.SetCollider(c)
	for range 90 {
		g.Update(enginetest.Tick)
	}
	return g
}

// play runs for a number of ticks. It asks for each frame's collider by the ticks that have passed at the frame's end.
func (g *game) play(ticks int, collider func(now float32) collide.Collider) {
	for frame := 1; frame <= ticks*g.rate/60; frame++ {
		g.SetCollider(collider(float32(frame*60) / float32(g.rate)))
		if g.stepped {
			enginetest.Steps(g.World, frame*60/g.rate-(frame-1)*60/g.rate)
		} else {
			g.Update(time.Second / time.Duration(g.rate))
		}
	}
}

// places returns where the sprites are, with Y up.
func (g *game) places() (places []vec) {
	for _, s := range slices.Concat(enginetest.Named(g.World, "bit"), enginetest.Named(g.World, "chip")) {
		places = append(places, s.Position)
	}
	return places
}

// wantAll fails unless each sprite's coordinate on an axis is within a range.
func (g *game) wantAll(t *testing.T, what string, axis int, least, most float32) {
	t.Helper()
	places := g.places()
	if wrong := slices.DeleteFunc(slices.Clone(places), func(p vec) bool { return p[axis] >= least && p[axis] <= most }); len(wrong) > 0 || len(places) != 100 {
		t.Errorf("%s: %d of %d sprites are not from %v to %v on axis %d, such as %v", what, len(wrong), len(places), least, most, axis, wrong[:min(len(wrong), 1)])
	}
}

// platforms make each kind of collider, with a level top at a point.
func platforms() map[string]func(top vec) collide.Collider {
	level := make([]float32, 4)
	return map[string]func(vec) collide.Collider{
		"plane": func(top vec) collide.Collider { return collide.Plane(top, up) },
		"box":   func(top vec) collide.Collider { return collide.Box(top.Sub(vec{9, 1, 9}), top.Add(vec{9, 0, 9})) },
		"sheet": func(top vec) collide.Collider { return collide.Box(top.Sub(vec{9, 0, 9}), top.Add(vec{9, 0, 9})) },
		"tiles": func(top vec) collide.Collider {
			return collide.Tiles(top.Vec2().Sub(mgl32.Vec2{9, 0.75}), 0.75, 24, 1, func(int, int) bool { return true })
		},
		"field": func(top vec) collide.Collider { return collide.HeightField(top.Sub(vec{9, 0, 9}), 18, 2, level) },
		"own":   func(top vec) collide.Collider { return collide.Placed(shelf{}, mgl32.Translate3D(top.Elem())) },
		"all": func(top vec) collide.Collider {
			return collide.All(collide.Plane(vec{0, -99, 0}, up), collide.All(shelf{-50}, collide.Box(top.Sub(vec{9, 1, 9}), top.Add(vec{9, 0, 9}))))
		},
	}
}

func TestChipsRideALift(t *testing.T) {
	kinds := platforms()
	kinds["heights"] = func(top vec) collide.Collider {
		return collide.HeightField(vec{-9, 0, -9}, 18, 2, []float32{top.Y(), top.Y(), top.Y(), top.Y()})
	}
	for name, platform := range kinds {
		for _, speed := range []float32{0.002, 0.2, -0.002, -0.2} {
			for _, rate := range []int{30, 60, 144} {
				for _, stepped := range []bool{false, true} {
					g := settled(t, chips, platform(vec{}))
					g.rate, g.stepped = rate, stepped
					g.play(180, func(now float32) collide.Collider { return platform(up.Mul(speed * now)) })
					above := float32(1e-3)
					if speed < -0.1 && name == "heights" {
						// Heights that change have no velocity, so chips hop after them.
						above = 9
					} else if speed < -0.1 && rate == 144 && stepped {
						// A tick sees two frames' motion or three.
						above = 0.25
					}
					g.wantAll(t, fmt.Sprint(name, " at ", speed, ", ", rate, " frames, stepped ", stepped), 1, 180*speed-1e-4, 180*speed+above)
				}
			}
		}
	}
}

func TestASphereLiftsWhatIsOnIt(t *testing.T) {
	const sticky = "script { P-0.5..0.5,0.3,-0.5..0.5 (L G0,-0.01,0 !bounce 0,1 W1) }"
	for _, velocity := range []vec{{0, 0.002, 0}, {0, 0.2, 0}, {0, -0.002, 0}, {0.002, 0, 0}} {
		ball := func(now float32) collide.Collider { return collide.Sphere(vec{0, -3, 0}.Add(velocity.Mul(now)), 3) }
		g := settled(t, sticky, ball(0))
		before := g.places()
		g.play(60, ball)
		for i, p := range g.places() {
			if p.Sub(before[i]).Sub(velocity.Mul(60)).Len() > 5e-3 {
				t.Fatalf("at %v a chip went from %v to %v", velocity, before[i], p)
			}
		}
	}
}

func TestAPlatformCarriesChipsByTheirGrip(t *testing.T) {
	for name, platform := range platforms() {
		for _, speed := range []float32{0.002, 0.2} {
			for grip, share := range map[string]float32{"0": 0, "0.3": 1, "1": 1} {
				if name == "plane" {
					share = 0
				}
				g := settled(t, "script { P0,0.1,0 (L G0,-0.01,0 !bounce 0.4,"+grip+" W1) }", platform(vec{}))
				g.play(40, func(now float32) collide.Collider { return platform(vec{speed * now}) })
				what := fmt.Sprint(name, " at ", speed, " with a grip of ", grip)
				g.wantAll(t, what, 0, (40*share-4)*speed, (40*share+0.1)*speed)
				g.wantAll(t, what, 1, 0, 1e-3)
			}
		}
	}
}

func TestAPistonPushesChipsAlongTheFloor(t *testing.T) {
	for name, piston := range map[string]func(x float32) collide.Collider{
		"plane": func(x float32) collide.Collider { return collide.Plane(vec{x}, vec{1, 0, 0}) },
		"slant": func(x float32) collide.Collider { return collide.Plane(vec{x}, vec{1, -3, 0}) },
		"box":   func(x float32) collide.Collider { return collide.Box(vec{x - 1, -1, -2}, vec{x, 1, 2}) },
		"sheet": func(x float32) collide.Collider { return collide.Box(vec{x, 0, -2}, vec{x, 1, 2}) },
		"rod":   func(x float32) collide.Collider { return collide.Box(vec{-9, 0, -2}, vec{x, 1, 2}) },
		"tiles": func(x float32) collide.Collider {
			return collide.Tiles(mgl32.Vec2{x - 1, -0.25}, 1, 1, 1, func(int, int) bool { return true })
		},
		"cliff": func(x float32) collide.Collider {
			return collide.HeightField(vec{x - 4, 1, -2}, 4, 2, make([]float32, 4))
		},
	} {
		for _, speed := range []float32{0.002, 0.2} {
			for _, fields := range []string{chips, motes} {
				g, ticks := settled(t, fields, ground), int(3.2/speed)
				g.play(ticks, func(now float32) collide.Collider { return collide.All(ground, piston(speed*now-2)) })
				what := fmt.Sprint(name, " at ", speed)
				g.wantAll(t, what, 1, 0, 0.6)
				if name != "slant" || fields == chips {
					g.wantAll(t, what, 0, float32(ticks)*speed-2.0001, 9)
				}
			}
		}
	}
}

func TestABallPloughsThroughChips(t *testing.T) {
	for _, c := range []struct{ radius, height, speed float32 }{{1, 0, 0.2}, {1, 0.5, 0.2}, {1, 0.9, 0.2}, {1, 0.5, 0.01}, {1, -0.5, 0.2}, {0.06, 0.01, 0.2}} {
		for _, rise := range []float32{0, 0.01} {
			g := settled(t, chips, ground)
			before, touched := g.places(), 0
			for tick := range int(6 / c.speed) {
				floor := up.Mul(rise * float32(tick))
				center := floor.Add(vec{c.speed*float32(tick) - 3, c.height, 0})
				g.SetCollider(collide.All(collide.Sphere(center, c.radius), collide.Plane(floor, up)))
				g.Step()
				for _, p := range g.places() {
					if p.Y() < floor.Y()-1e-4 || p.Sub(center).Len() < c.radius-1e-4 {
						t.Fatalf("%+v, rising %v: on tick %d a chip is at %v, and the ball at %v", c, rise, tick, p, center)
					}
				}
			}
			for i, p := range g.places() {
				inPath := math.Hypot(float64(before[i].Z()), float64(c.height)) < float64(c.radius)-1e-3
				if moved := p.X() != before[i].X(); inPath && !moved {
					t.Fatalf("%+v: the chip at %v was left", c, p)
				} else if moved {
					touched++
				}
			}
			if touched == 0 {
				t.Errorf("%+v: no chip was touched", c)
			}
		}
	}
}

func TestASpriteReboundsFromTheSurfacesVelocity(t *testing.T) {
	g := newGame(t, anime.Config{}, "script { P0,3,0 S0,-0.1,0 (L !bounce 0.5 W1) }", anime.SpawnOptions{})
	g.play(20, func(now float32) collide.Collider { return collide.Plane(up.Mul(0.2*now), up) })
	enginetest.WantNear(t, "the speed", enginetest.Named(g.World, "bit")[0].Speed, vec{0, 0.35, 0})
}

func TestASpriteLandsOnWhatComesToMeetIt(t *testing.T) {
	for name, platform := range platforms() {
		for _, fall := range []string{"0", "-0.1", "-9"} {
			g := newGame(t, anime.Config{}, "script { P0,3.1,0 W2 S0,"+fall+",0 (L !land W1) (L W1) }", anime.SpawnOptions{})
			g.play(60, func(now float32) collide.Collider { return platform(up.Mul(0.2 * now)) })
			want := map[string]float32{"0": 3.2, "-0.1": 2.2, "-9": 0.6}[fall]
			g.wantAll(t, name+" with a fall of "+fall, 1, want-1e-4, want+0.201)
		}
	}
}

func TestSpritesThatAreBornOnALiftStayOnIt(t *testing.T) {
	for name, platform := range platforms() {
		for _, speed := range []float32{0.2, -0.2} {
			for _, options := range []anime.SpawnOptions{{}, {Prewarm: time.Second}} {
				for i, rate := range []int{30, 60, 144, 144, 144, 144} {
					// At 144 frames a second, it matters how long before a tick the effect starts.
					first := 10 + 0.42*float32(i)
					g := &game{World: anime.NewWorld(anime.Config{}), rate: rate}
					g.play(90, func(now float32) collide.Collider {
						if now >= first && g.Stats().Effects == 0 {
							g.SetCollider(platform(up.Mul(speed * now)))
							options.Position = up.Mul(speed*now + 0.01)
							g.Spawn(enginetest.FirstEffect(t, "anime bit { script { @chip,99 S0,-0.05,0 (L G0,-0.01,0 !bounce 0,1 W1) } } anime chip { script { B0.1 (L G0,-0.01,0 !bounce 0,1 W1) } }"), options)
						}
						return platform(up.Mul(speed * now))
					})
					g.wantAll(t, fmt.Sprint(name, " at ", speed, " after ", options.Prewarm, " at ", rate), 1, 90*speed-1e-4, 90*speed+1e-3)
				}
			}
		}
	}
}

func TestWhatGrowsOrTurnsPushes(t *testing.T) {
	for name, c := range map[string]struct {
		collider func(now float32) collide.Collider
		outside  func(p vec) bool
	}{
		"ball": {func(now float32) collide.Collider { return collide.Sphere(vec{}, 0.001+now/20) }, func(p vec) bool { return p.Len() >= 3 }},
		"box": {
			func(now float32) collide.Collider {
				return collide.Box(vec{-now / 20, -now / 20, -now / 20}, vec{now / 20, now / 20, now / 20})
			},
			func(p vec) bool { return depthIn(p, vec{-3, -3, -3}, vec{3, 3, 3}) <= 0 },
		},
		"plane": {
			func(now float32) collide.Collider {
				return collide.Plane(vec{-1}, mgl32.Rotate3DZ(now*math.Pi/120).Mul3x1(up))
			},
			func(p vec) bool { return p.X() <= -1 },
		},
		"paddle": {
			func(now float32) collide.Collider {
				return collide.Placed(collide.Box(vec{0, 0, -2}, vec{99, 0, 2}), mgl32.Translate3D(-1, 0, 0).Mul4(mgl32.HomogRotate3DZ(now*math.Pi/120)))
			},
			func(p vec) bool { return p.X() <= -1 },
		},
	} {
		for _, rate := range []int{30, 60, 144} {
			g := settled(t, motes, c.collider(0))
			g.rate, g.stepped = rate, false
			g.play(60, c.collider)
			if i := slices.IndexFunc(g.places(), func(p vec) bool { return !c.outside(p) }); i >= 0 {
				t.Errorf("%s at %d frames: a sprite is at %v", name, rate, g.places()[i])
			}
		}
	}
}

func TestWhatHasNotMovedPushesNothing(t *testing.T) {
	cube := func(x, y float32) collide.Collider { return collide.Box(vec{x - 1, y - 1, -1}, vec{x + 1, y + 1, 1}) }
	window := func(first int) collide.Collider {
		return collide.Tiles(mgl32.Vec2{float32(first), -1}, 1, 16, 4, func(column, row int) bool { return row == 0 || column+first == 2 })
	}
	terrain := func(x float32) collide.Collider { return collide.HeightField(vec{x, 0, -4}, 4, 4, make([]float32, 16)) }
	for name, pair := range map[string][2]collide.Collider{
		"a crate appears":         {ground, collide.All(ground, cube(0, 0))},
		"a crate jumps past":      {collide.All(ground, cube(-5, 0)), collide.All(ground, cube(5, 0))},
		"a crate jumps onto them": {collide.All(ground, cube(-5, 0)), collide.All(ground, cube(0, 0))},
		"a ball for a crate":      {collide.All(ground, cube(-1.6, 0)), collide.All(ground, collide.Sphere(vec{}, 1))},
		"a wall for a ceiling":    {collide.All(ground, collide.Plane(up, vec{0, -1, 0})), collide.All(ground, collide.Plane(vec{3}, vec{1, 0, 0}))},
		"the order changes":       {collide.All(cube(0, -1), cube(1.7, -0.5)), collide.All(cube(1.7, -0.5), cube(0, -1))},
		"the first is removed":    {collide.All(cube(-1.7, -0.5), cube(0, -1)), collide.All(cube(0, -1))},
		"a plane's point follows": {ground, collide.Plane(vec{7, 0, 7}, up)},
		"a window of tiles":       {window(-8), window(-5)},
		"a window of terrain":     {terrain(-8), terrain(-4)},
	} {
		g := settled(t, "script { P-0.5..0.5,0.3,-0.5..0.5 (L G0,-0.01,0 !bounce 0.4,1 W1) }", pair[0])
		before := g.places()
		g.play(10, func(float32) collide.Collider { return pair[1] })
		for i, p := range g.places() {
			if p.Sub(before[i]).Len() > 1e-4 {
				t.Errorf("%s: a chip went from %v to %v", name, before[i], p)
				break
			}
		}
	}
}

func TestAFloorThatIsPutHigherFlingsNothing(t *testing.T) {
	for _, rate := range []int{30, 60, 144} {
		g := settled(t, chips, ground)
		g.rate, g.stepped = rate, false
		// After a Step, the first tick of an update comes before any of that update's motion.
		g.Step()
		g.play(10, func(float32) collide.Collider { return collide.Plane(vec{0, 10, 0}, up) })
		g.wantAll(t, fmt.Sprint(rate, " frames"), 1, 10, 10.001)
	}
}

func TestALiftIsFollowedThroughAListThatChanges(t *testing.T) {
	random, sheet := rand.New(rand.NewPCG(5, 6)), platforms()["sheet"]
	g := settled(t, chips, sheet(vec{}))
	g.play(60, func(now float32) collide.Collider {
		parts := []collide.Collider{sheet(up.Mul(0.2 * now)), sheet(vec{0, -30, 0})}
		if now > 1 {
			parts = append(parts, sheet(vec{40, 0.2 * now, 0}))
		}
		for range random.IntN(4) {
			parts = append(parts, sheet(vec{100 + 400*random.Float32(), 0, 0}))
		}
		random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		return collide.All(parts...)
	})
	g.wantAll(t, "the chips", 1, 11.9999, 12.001)
}

func TestASpriteInsideAMovingSolidIsFree(t *testing.T) {
	for name, platform := range platforms() {
		g := newGame(t, anime.Config{}, "script { P0,-0.4,0 S0,-0.1,0 (L !bounce 1 W1) }", anime.SpawnOptions{})
		g.play(20, func(now float32) collide.Collider { return platform(up.Mul(0.002 * now)) })
		g.wantAll(t, name, 1, -2.401, -2.399)
	}
}

func TestASqueezedSpriteStaysOnItsFloor(t *testing.T) {
	for name, floor := range platforms() {
		for _, rise := range []float32{0, 0.002, 0.05} {
			for _, speed := range []float32{0.01, 0.25} {
				g := settled(t, chips, floor(vec{}))
				g.play(200, func(now float32) collide.Collider {
					return collide.All(collide.Box(vec{-2, 1 - speed*now, -2}, vec{2, 2 - speed*now, 2}), floor(up.Mul(rise*now)))
				})
				what := fmt.Sprint(name, " rising at ", rise, " under a press at ", speed)
				g.wantAll(t, what, 1, 200*rise-1e-4, 200*rise+1e-3)
				g.wantAll(t, what, 0, -0.5, 0.5)
			}
		}
	}
}

func TestNothingIsPushedThroughAStillWall(t *testing.T) {
	for name, s := range scenes(vec{}) {
		g := newGame(t, anime.Config{}, s.fields("script { B0..0.3 (L G0,-0.01,0 !bounce 0..1$1,0..1$2 W1) }"), anime.SpawnOptions{})
		for tick := range 300 {
			turn := mgl32.Rotate3DZ(float32(tick) / 17)
			a, b := turn.Mul3x1(vec{3, 0, 0}), turn.Transpose().Mul3x1(vec{0, float32(tick%100) / 20, 0})
			g.SetCollider(collide.All(collide.Sphere(a, 2.5), s.collider, collide.Box(b.Sub(vec{1, 1, 9}), b.Add(vec{1, 1, 9}))))
			g.Step()
			if i := slices.IndexFunc(g.places(), func(p vec) bool { return !(s.trespass(p) < 5e-5) }); i >= 0 {
				t.Errorf("%s: on tick %d a sprite is at %v", name, tick, g.places()[i])
				break
			}
		}
	}
}

func TestALiftCarriesEveryKindOfEffect(t *testing.T) {
	sheet := platforms()["sheet"]
	for _, c := range []struct {
		name                           string
		yDown, attached, rides, paused bool
		speed                          float32
	}{
		{name: "with Y down", yDown: true, speed: 1}, {name: "attached", attached: true, speed: 1},
		{name: "riding", attached: true, rides: true, speed: 1}, {name: "riding with Y down", yDown: true, attached: true, rides: true, speed: 1},
		{name: "slow", speed: 0.25}, {name: "slow and attached", attached: true, speed: 0.25}, {name: "fast", speed: 3},
		{name: "paused", paused: true, speed: 1},
	} {
		for _, speed := range []float32{0.002, 0.2, -0.002} {
			fields, matrix, sign := chips, mgl32.HomogRotate3DY(1).Mul4(mgl32.Scale3D(2, 2, 2)), float32(1)
			if c.attached {
				fields = "attach " + chips
			}
			if c.yDown {
				sign = -1
			}
			g := newGame(t, anime.Config{YDown: c.yDown}, fields, anime.SpawnOptions{Matrix: &matrix})
			g.play(120, func(float32) collide.Collider { return sheet(vec{}) })
			g.handle.SetSpeed(c.speed)
			g.handle.SetPaused(c.paused)
			g.play(60, func(now float32) collide.Collider {
				if c.rides {
					matrix[13] = sign * speed * now
				}
				return sheet(up.Mul(sign * speed * now))
			})
			above := float32(0.01)
			if c.paused && speed < 0 {
				above = 0.121
			}
			g.wantAll(t, fmt.Sprint(c.name, " at ", speed), 1, 60*speed-1e-4, 60*speed+above)
		}
	}
}

func TestAShiftIsNoMotion(t *testing.T) {
	for name, platform := range platforms() {
		for _, speed := range []float32{0, 0.2} {
			for _, offset := range []vec{{0.5, 0.25, 0}, {-300, -20, 0}} {
				g, origin := settled(t, "script { P0,0.3,0 (L G0,-0.01,0 !bounce 0.4,1 W1) }", platform(vec{})), vec{}
				g.rate, g.stepped = 144, false
				frame := 0
				g.play(30, func(now float32) collide.Collider {
					if frame++; frame == 31 {
						g.Shift(offset)
						origin = offset
					}
					return platform(origin.Add(up.Mul(speed * now)))
				})
				what := fmt.Sprint(name, " at ", speed, " shifted by ", offset)
				g.wantAll(t, what, 0, offset.X()-1e-3, offset.X()+1e-3)
				g.wantAll(t, what, 1, offset.Y()+30*speed-1e-3, offset.Y()+30*speed+2e-3)
			}
		}
	}
	g := settled(t, motes, ground)
	g.Shift(vec{0, -5, 0})
	enginetest.Steps(g.World, 2)
	g.wantAll(t, "with a collider that the game has left alone", 1, -4.7, -4.4)
}

// churn is a floor, a ball and a box that all move.
func churn(now float32) collide.Collider {
	x := float32(math.Sin(float64(now) / 9))
	return collide.All(collide.Plane(up.Mul(now/50), up), collide.Sphere(vec{x, now / 50, 0}, 0.4), collide.Box(vec{-1, -1, x - 2}, vec{1, 9, x - 1}))
}

func TestPushesRepeatAfterARestore(t *testing.T) {
	g := settled(t, chips, churn(0))
	g.rate, g.stepped = 144, false
	var saved anime.Snapshot
	for round := range 6 {
		now := float32(round) * 11
		enginetest.Must(t, g.Save(&saved))
		run := func() []vec {
			g.play(11, func(since float32) collide.Collider { return churn(now + since) })
			return g.places()
		}
		want := run()
		g.play(5, func(float32) collide.Collider { return nil })
		enginetest.Must(t, g.Restore(&saved))
		if !slices.Equal(run(), want) {
			t.Fatalf("round %d differs", round)
		}
	}
}

func TestPushesAreTheSameOnAnyNumberOfWorkers(t *testing.T) {
	var places [2][]vec
	for i, workers := range []int{1, 4} {
		g := newGame(t, anime.Config{Workers: workers}, chips, anime.SpawnOptions{})
		g.Spawn(enginetest.FirstEffect(t, "anime a { script { @bit,40000 } } anime bit { "+chips+" }"), anime.SpawnOptions{Seed: 2})
		g.play(15, churn)
		places[i] = g.places()
	}
	if !slices.Equal(places[0], places[1]) {
		t.Error("the sprites are in different places")
	}
}

func TestMovingAColliderAllocatesNothing(t *testing.T) {
	var colliders []collide.Collider
	for i := range 20 {
		parts := []collide.Collider{churn(float32(i))}
		for _, name := range []string{"tiles", "field", "own"} {
			parts = append(parts, platforms()[name](up.Mul(float32(i)/40)))
		}
		colliders = append(colliders, collide.All(parts[:3+i%2]...))
	}
	if count := alloctest.Count(func() func() {
		g := settled(t, chips, colliders[0])
		run := func() { g.play(19, func(now float32) collide.Collider { return colliders[int(now)] }) }
		run()
		run()
		return run
	}); count != 0 {
		t.Errorf("%d allocations", count)
	}
}

func TestWildMotionLeavesNoSpriteUndefined(t *testing.T) {
	random, numbers := rand.New(rand.NewPCG(9, 9)), []float32{0, 1e-30, 1e-6, 0.3, 0.5, 1, 2, 1e4, 1e9}
	number := func() float32 { return numbers[random.IntN(len(numbers))] * float32(1-2*random.IntN(2)) }
	point := func() vec { return vec{number(), number(), number()} }
	for range 40 {
		g := newGame(t, anime.Config{}, chips, anime.SpawnOptions{})
		g.rate, g.stepped = 20+random.IntN(200), false
		g.play(20, func(float32) collide.Collider {
			return collide.All(
				collide.Plane(point(), up.Add(point().Mul(0.1))), collide.Box(point(), point()), collide.Sphere(point(), number()),
				collide.Tiles(point().Vec2(), number(), 3, 3, func(column, row int) bool { return column != row }),
				collide.HeightField(point(), number(), 2, []float32{number(), 0, 0, number()}),
				collide.Placed(collide.Sphere(vec{}, 1), mgl32.Translate3D(point().Elem()).Mul4(mgl32.Scale3D(point().Elem()))),
			)
		})
		for _, s := range enginetest.Named(g.World, "bit") {
			if !(vec(s.Position).Len()+vec(s.Speed).Len()+vec(s.Motion).Len() < 1e17) {
				t.Fatalf("got %+v", s)
			}
		}
	}
}

func TestFastSpritesStayInARoomThatMoves(t *testing.T) {
	for _, start := range []vec{{}, {3000, -2000, 1000}} {
		for _, velocity := range []vec{{0.002, 0.002, 0}, {0.1, 0.2, 0}, {-0.2, -0.05, 0}} {
			var frames []map[string]scene
			for tick := range 91 {
				frames = append(frames, scenes(start.Add(velocity.Mul(float32(tick)))))
			}
			for name, s := range frames[0] {
				g := newGame(t, anime.Config{}, s.fields("script { W2 B0.001..0.1 D1..30$1 (L G0,-0.01,0 !bounce 0..1$2,0..0.3$3 W1) }"), anime.SpawnOptions{Position: start})
				g.play(90, func(now float32) collide.Collider { return frames[int(now)][name].collider })
				out := slices.DeleteFunc(g.places(), func(p vec) bool { return s.trespass(p.Sub(start.Add(velocity.Mul(90)))) < 1e-4+4e-6*start.Len() })
				if len(out) > 0 {
					t.Errorf("%s from %v at %v: %d sprites got out", name, start, velocity, len(out))
				}
			}
		}
	}
}
