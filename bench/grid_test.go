package bench

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

// A level is a scene like a game's. It plays copies of some effects on a grid, above a floor and under a camera that circles
// them, and restarts each one that ends.
type level struct {
	// The grid has count places, which take the effects in turn. Each copy of the scene is kinds places long, and starts as one.
	effects      []*anime.Effect
	count, kinds int
	// rate is how many times a second the game calls Update, or else stepped.
	rate   int
	owners owners
	// aimed gives each effect a target beside it.
	aimed bool
	// flat lays the grid out in the plane of an orthographic view, with no floor.
	flat bool
}

// stepped is the rate of a level that calls Step.
const stepped = 0

// owners says what a level's effects follow.
type owners int

const (
	noOwners owners = iota
	// Owners that move also tint their effects, as a game's teams might.
	movingOwners
	// These move too.
	turningOwners
)

func newLevel(effects []*anime.Effect, copies int) level {
	return level{effects: effects, count: copies * len(effects), kinds: len(effects), rate: 60}
}

func (l level) at(rate int) level {
	l.rate = rate
	return l
}

func (l level) on(o owners) level {
	l.owners = o
	return l
}

const (
	gridGap = 5
	// The copies of an effect start at different times within staggerTicks, so that their bursts don't coincide.
	staggerTicks = 120
	// settleTicks is how long a level plays before it is measured.
	settleTicks = staggerTicks + 240
)

// A grid is a level that is playing.
type grid struct {
	level
	world *anime.World
	frame anime.Frame
	// side is how many places each row of the grid has, and frames counts the updates so far.
	side, frames int
	places       []place
}

// A place is one effect of a grid, and what the game keeps for it.
type place struct {
	handle anime.Handle
	matrix mgl32.Mat4
	target mgl32.Vec3
	// firstFrame is when the effect first starts.
	firstFrame int
}

func (l level) play() scene { return l.inWorld(newWorld(1)) }

func (l level) inWorld(world *anime.World) scene {
	g := &grid{level: l, world: world, places: make([]place, l.count)}
	g.side = int(math.Ceil(math.Sqrt(float64(len(g.places)))))
	for i := range g.places {
		g.places[i].firstFrame = l.framesIn(i / l.kinds * 37 % staggerTicks)
	}
	if !l.flat {
		world.SetCollider(enginetest.Ground)
	}
	if l.rate != stepped {
		// At 60 Hz, every frame then falls half-way between two ticks.
		world.Update(enginetest.Tick / 2)
	}
	for range l.framesIn(settleTicks) {
		g.moveOwners()
		g.advance()
	}
	g.collect()
	g.collect()
	return scene{moveOwners: g.moveOwners, step: g.advance, collect: g.collect, live: world.Len, drawn: g.frame.Len}
}

func (l level) framesIn(ticks int) int {
	if l.rate == stepped {
		return ticks
	}
	return ticks * l.rate / 60
}

func (g *grid) moveOwners() {
	turn := mgl32.HomogRotate3DY(0.02)
	for i := 0; i < len(g.places) && g.owners != noOwners; i++ {
		matrix := &g.places[i].matrix
		if matrix[12] += 0.01; g.owners == turningOwners {
			*matrix = matrix.Mul4(turn)
		}
	}
}

func (g *grid) advance() {
	for i := range g.places {
		if p := &g.places[i]; !p.handle.Alive() && g.frames >= p.firstFrame {
			g.start(i)
		}
	}
	if g.frames++; g.rate == stepped {
		g.world.Step()
	} else {
		g.world.Update(time.Second / time.Duration(g.rate))
	}
}

func (g *grid) start(i int) {
	p, at := &g.places[i], mgl32.Vec3{float32(i%g.side - g.side/2), 0, float32(i/g.side - g.side/2)}.Mul(gridGap)
	if g.flat {
		at[1], at[2] = at[2], 0
	}
	p.target = at.Add(mgl32.Vec3{2, 1, 0})
	options := anime.SpawnOptions{Position: at}
	if g.aimed {
		options.Target = &p.target
	}
	if g.owners != noOwners {
		p.matrix = mgl32.Translate3D(at.Elem()).Mul4(mgl32.HomogRotate3DY(float32(i)))
		options.Matrix, options.Tint = &p.matrix, mgl32.Vec4{1, 0.5, float32(i%7) / 7, 1}
	}
	p.handle = g.world.Spawn(g.effects[i%len(g.effects)], options)
}

func (g *grid) collect() {
	reach := float32(g.side+8) * gridGap
	view := anime.View{Projection: mgl32.Ortho(-reach, reach, -reach, reach, -reach, reach)}
	if !g.flat {
		sin, cos := math.Sincos(float64(g.frames) / 200)
		view.View = mgl32.LookAtV(mgl32.Vec3{float32(sin), 0.4, float32(cos)}.Mul(2*reach), mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
		view.Projection = mgl32.Perspective(1.2, 1.6, reach/100, 10*reach)
	}
	g.world.Collect(&g.frame, view)
}

// A namedLevel is a contender in raceLevels.
type namedLevel struct {
	name string
	level
}

// raceLevels races whole frames of some levels. It also reports how many sprites each has, on average.
func raceLevels(b *testing.B, levels ...namedLevel) {
	var contenders []contender
	sprites := make([]float64, len(levels))
	for i, l := range levels {
		c := l.play().whole(l.name)
		sprites[i] = meanSprites(c, l.framesIn(60))
		// At 60 and at 144 Hz, a twelfth of a second is a whole number of frames and of ticks.
		contenders = append(contenders, c.inRuns(l.framesIn(5)))
	}
	race(b, perSprite, contenders...)
	for i, l := range levels {
		b.ReportMetric(sprites[i], l.name+"Sprites")
	}
}

func meanSprites(c contender, frames int) float64 {
	_, sprites := c.inRuns(frames).tick()
	return float64(sprites) / float64(frames)
}

// wantLoad checks that a level has about so many sprites, and draws most of them.
func wantLoad(t *testing.T, name string, l level, want float64) {
	t.Helper()
	s := l.play()
	if got := meanSprites(s.whole(name), l.framesIn(60)); math.Abs(got/want-1) > 0.15 || s.drawn() < s.live()/2 {
		t.Errorf("%s has %.0f sprites and draws %d, want about %v", name, got, s.drawn(), want)
	}
}
