package main

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/contrib/ebitenanime"
)

// In a game of your own this line is "animbin gen -o effects.go game.anime".
//go:generate go run -C ../../.. ./cmd/animbin gen -o contrib/ebitenanime/example/effects.go contrib/ebitenanime/example/game.anime

const (
	zoom        = 4
	reach       = 34
	slashTicks  = 22
	hitStop     = 3 // updates
	coinArrives = 1 // the script's event
)

// counter is where on the screen the coins are counted.
var counter = mgl32.Vec2{48, 48}

type game struct {
	world   *anime.World
	effects *Effects
	painter painter
	chance  *rand.Rand

	hero   actor
	slimes [7]actor
	props  []*actor
	// focus and turn place the camera. purse is the point of the world that is under the counter.
	focus mgl32.Vec2
	turn  float64
	purse mgl32.Vec3

	ticks, coins        int
	lastSlash, lastCoin int
	// frozen is how many updates of a hit-stop are left.
	frozen  int
	steered bool
}

// An actor is anything that stands on the floor.
type actor struct {
	at      mgl32.Vec2
	picture *picture
	// heading is the direction in which it last walked or struck, and stride is how far through its hop it is.
	heading mgl32.Vec2
	stride  float64
}

func newGame() (*game, error) {
	g := &game{world: anime.NewWorld(anime.Config{YDown: true}), chance: rand.New(rand.NewPCG(1, 2)), lastCoin: -60}
	var err error
	if g.effects, err = Load(); err != nil {
		return nil, err
	}
	art := newArt()
	if err := ebitenanime.BindTexture(g.world, 1, art.atlas); err != nil {
		return nil, err
	}
	g.world.SetCollider(collide.Tiles(levelCorner, tile, len(level[0]), len(level), isWall))

	g.props, g.hero = placeProps(art), actor{picture: &art.hero}
	for i := range g.slimes {
		g.slimes[i] = actor{at: direction(2.4 * float64(i)).Mul(40 + 4*float32(i)), picture: &art.slime, stride: float64(i)}
	}
	g.world.Spawn(g.effects.Night, anime.SpawnOptions{Prewarm: 8 * time.Second})
	for _, prop := range g.props {
		if prop.picture == &art.brazier {
			g.world.Spawn(g.effects.Fire, anime.SpawnOptions{Prewarm: 2 * time.Second, Follow: g.uprightAt(prop.at)})
		}
	}
	return g, g.painter.init(art)
}

// uprightAt keeps an effect at a point, and turns it against the camera.
func (g *game) uprightAt(at mgl32.Vec2) func() (mgl32.Mat4, bool) {
	return func() (mgl32.Mat4, bool) {
		return mgl32.Translate3D(at.X(), at.Y(), 0).Mul4(mgl32.HomogRotate3DZ(float32(-g.turn))), true
	}
}

// camera takes the world to the screen.
func (g *game) camera() ebiten.GeoM { return g.cameraAt(zoom) }

func (g *game) cameraAt(scale float64) (camera ebiten.GeoM) {
	camera.Translate(-float64(g.focus.X()), -float64(g.focus.Y()))
	camera.Rotate(g.turn)
	camera.Scale(scale, scale)
	camera.Translate(width/2, height/2)
	return camera
}

func (g *game) toWorld(onScreen mgl32.Vec2) mgl32.Vec2 {
	camera := g.camera()
	camera.Invert()
	x, y := camera.Apply(float64(onScreen.X()), float64(onScreen.Y()))
	return mgl32.Vec2{float32(x), float32(y)}
}

func (g *game) Update() error {
	// In a hit-stop the world is still updated, with no time, or else it would report the same events again.
	var dt time.Duration
	if g.frozen > 0 {
		g.frozen--
	} else {
		dt = time.Second / time.Duration(ebiten.TPS())
		g.play()
	}
	g.world.Update(dt)
	for _, event := range g.world.Events() {
		if event.Number == coinArrives {
			g.coins, g.lastCoin = g.coins+1, g.ticks
		}
	}
	return nil
}

// play moves the actors and the camera by one update.
func (g *game) play() {
	g.ticks++
	wish := g.wish()
	g.turn += wish.turn
	g.walk(&g.hero, wish.walk.Mul(1.2))
	if wish.slash != (mgl32.Vec2{}) && g.ticks >= g.lastSlash+slashTicks {
		g.strike(wish.slash)
	}
	for i := range g.slimes {
		g.creep(&g.slimes[i])
	}
	g.focus = g.focus.Add(g.hero.at.Sub(g.focus).Mul(0.06))
	g.purse = g.toWorld(counter).Vec3(0)
}

func (g *game) strike(aim mgl32.Vec2) {
	g.lastSlash, g.hero.heading = g.ticks, aim
	g.world.Spawn(g.effects.Slash, anime.SpawnOptions{Position: g.hero.at.Vec3(0), Direction: aim.Vec3(0)})
	for i := range g.slimes {
		slime := &g.slimes[i]
		if away := slime.at.Sub(g.hero.at); away.Len() < reach && away.Dot(aim) > 0 {
			g.world.Spawn(g.effects.HitFlash, anime.SpawnOptions{Follow: g.uprightAt(slime.at)})
			g.world.Spawn(g.effects.Burst, anime.SpawnOptions{Position: slime.at.Vec3(0), Direction: away.Vec3(0), Target: &g.purse})
			slime.at, g.frozen = gates[g.chance.IntN(len(gates))], hitStop
		}
	}
}

// creep takes a slime toward the hero, and away from whoever is too near.
func (g *game) creep(slime *actor) {
	step := unit(g.hero.at.Sub(slime.at)).Mul(0.25)
	shun := func(other *actor) {
		if away := slime.at.Sub(other.at); away.Len() < 16 {
			step = step.Add(unit(away).Mul(0.3))
		}
	}
	shun(&g.hero)
	for i := range g.slimes {
		shun(&g.slimes[i])
	}
	g.walk(slime, step)
}

// walk goes along each axis in turn, so that an actor slides along a wall.
func (g *game) walk(a *actor, step mgl32.Vec2) {
	if step == (mgl32.Vec2{}) {
		a.stride = 0
		return
	}
	a.heading, a.stride = step, a.stride+0.1+0.12*float64(step.Len())
	for _, along := range []mgl32.Vec2{{step.X(), 0}, {0, step.Y()}} {
		if !blocked(a.at.Add(along).Add(unit(along).Mul(5))) {
			a.at = a.at.Add(along)
		}
	}
}

func (g *game) Layout(_, _ int) (int, int) { return width, height }

func direction(radians float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(math.Cos(radians)), float32(math.Sin(radians))}
}

func unit(v mgl32.Vec2) mgl32.Vec2 { return v.Mul(1 / max(v.Len(), 1e-6)) }
