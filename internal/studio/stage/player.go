package stage

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
)

// TickRate is the number of ticks in a second.
const TickRate = 60

// A Take is one run of an effect. It holds everything that decides what plays, so running it again gives the same sprites.
type Take struct {
	Effect *anime.Effect
	Seed   uint64
	// Config configures the world, except for the seed and the tick rate.
	Config       anime.Config
	placeholders Placeholders
	// crowd, if it isn't empty, has the positions of copies that play in place of the single effect. Each restarts when it ends.
	crowd []mgl32.Vec3
	// stagger is the number of ticks over which the crowd's ages are spread.
	stagger  int
	Collider collide.Collider
	Drift    Drift
	// Breeze is the wind until the settings have one.
	Breeze mgl32.Vec3
	// First holds the settings that the take starts with.
	First   Settings
	Clicks  []click
	Changes []change
}

// A change holds the settings that apply from the end of a tick on.
type change struct {
	tick int
	Settings
}

// A click starts another copy of the effect after a tick or, if it has a signal, gives that to every copy.
type click struct {
	tick     int
	position mgl32.Vec3
	signal   string
}

// A Player runs a take, and can go to any of its ticks.
type Player struct {
	Take
	World *anime.World
	// Handle is the handle of the single effect, if there is no crowd.
	Handle anime.Handle
	// copies are the crowd's, and clicked are those that clicks have started.
	copies, clicked []anime.Handle
	Tick            int
	// target is the point that every copy reads as its target.
	target mgl32.Vec3
	// sinceTick is the time since the last tick, as the world counts it.
	sinceTick time.Duration
}

// Start begins a take in a new world.
func (p *Player) Start(t Take) {
	t.Config.Seed, t.Config.TickRate = t.Seed, TickRate
	*p = Player{Take: t, World: anime.NewWorld(t.Config)}
	t.placeholders.bind(p.World)
	p.World.SetCollider(t.Collider)
	p.steer(t.First, 0)
	if len(t.crowd) == 0 {
		p.Handle = p.World.Spawn(t.Effect, anime.SpawnOptions{Seed: t.Seed, Target: &p.target})
	}
	for i, position := range t.crowd {
		// Multiples of the golden ratio give neighbours very different ages.
		_, fraction := math.Modf(float64(i) * math.Phi)
		age := time.Duration(fraction*float64(t.stagger)) * time.Second / TickRate
		p.copies = append(p.copies, p.World.Spawn(t.Effect, anime.SpawnOptions{Position: position, Prewarm: age, Target: &p.target}))
	}
}

// branch forgets the clicks and changes that lie after the present tick, which a step back leaves behind.
func (p *Player) branch() {
	p.Clicks = slices.DeleteFunc(p.Clicks, func(c click) bool { return c.tick > p.Tick })
	p.Changes = p.Changes[:p.changesBy(p.Tick)]
}

// changesBy counts the changes that were made by the end of a tick.
func (p *Player) changesBy(tick int) int {
	return sort.Search(len(p.Changes), func(i int) bool { return p.Changes[i].tick > tick })
}

// Settings returns the settings that the next tick will run with.
func (p *Player) Settings() Settings {
	if made := p.changesBy(p.Tick); made > 0 {
		return p.Changes[made-1].Settings
	}
	return p.First
}

// Set changes the settings from the next tick on.
func (p *Player) Set(s Settings) {
	p.branch()
	p.Changes = append(p.Changes[:p.changesBy(p.Tick-1)], change{p.Tick, s})
}

// TargetNow returns where the next tick will have the target.
func (p *Player) TargetNow() mgl32.Vec3 { return p.targetOf(p.Settings()) }

// WindNow returns the next tick's wind.
func (p *Player) WindNow() mgl32.Vec3 { return *cmp.Or(p.Settings().Wind, &p.Breeze) }

func (p *Player) targetOf(s Settings) mgl32.Vec3 {
	if s.Target != nil {
		return *s.Target
	}
	return p.Drift.At(p.Tick)
}

// steer hands settings to the world, and so to every copy.
func (p *Player) steer(s Settings, tick int, effects ...anime.Handle) {
	p.World.SetWind(p.Breeze)
	s.Steer(p.World, tick, effects...)
	p.target = p.targetOf(s)
}

// Spawn starts a copy with the next tick.
func (p *Player) Spawn(position mgl32.Vec3) {
	p.branch()
	p.Clicks = append(p.Clicks, click{tick: p.Tick, position: position})
}

// Signal gives every copy a signal, just before the next tick.
func (p *Player) Signal(name string) {
	p.branch()
	p.Clicks = append(p.Clicks, click{tick: p.Tick, signal: name})
}

func (p *Player) beginTick() {
	settings, everyCopy := p.Settings(), func() []anime.Handle { return slices.Concat([]anime.Handle{p.Handle}, p.copies, p.clicked) }
	if slices.ContainsFunc(settings.Cues, func(c Cue) bool { return c.Tick == p.Tick+1 }) {
		p.steer(settings, p.Tick+1, everyCopy()...)
	} else {
		p.steer(settings, p.Tick+1)
	}
	for _, c := range p.Clicks {
		switch {
		case c.tick != p.Tick:
		case c.signal != "":
			signal(c.signal, everyCopy())
		default:
			// A bookmark may share the list, so it is never added to in place.
			p.clicked = append(slices.Clip(p.clicked), p.World.Spawn(p.Effect, anime.SpawnOptions{Position: c.position, Target: &p.target}))
		}
	}
	for i, h := range p.copies {
		if !h.Alive() {
			p.copies[i] = p.World.Spawn(p.Effect, anime.SpawnOptions{Position: p.crowd[i], Target: &p.target})
		}
	}
	p.Tick++
}

// Advance plays for a time, after which the world draws between its last two ticks. It updates the world by at most one tick's
// time at once, so that every spawn falls on a known tick.
func (p *Player) Advance(dt time.Duration) {
	const period = time.Second / TickRate
	for dt > 0 {
		part := min(dt, period-p.sinceTick)
		// The world runs a tick up to a thousandth of one early, and must have its settings by then.
		if p.sinceTick += part; p.sinceTick+period/1000 >= period {
			p.sinceTick -= period
			p.beginTick()
		}
		p.World.Update(part)
		dt -= part
	}
}

// Seek goes to exactly that tick. Going back replays the take from its start.
func (p *Player) Seek(tick int) {
	if tick < p.Tick {
		p.Start(p.Take)
	}
	for p.Tick < tick {
		p.beginTick()
		p.World.Step()
		// After a Step, the world's next tick falls due once a thousandth of one has passed, and Advance allows another thousandth.
		p.sinceTick = time.Second/TickRate - 2*(time.Second/TickRate/1000)
	}
}

// Over reports whether nothing is playing, and nothing more will.
func (p *Player) Over() bool {
	return p.World.Len() == 0 && len(p.crowd) == 0 && (len(p.Clicks) == 0 || p.Clicks[len(p.Clicks)-1].tick < p.Tick)
}
