package signal

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// A publishedLight can outlast its effect, so it keeps the tint and the frame of its tick.
type publishedLight struct {
	outbox.Light
	tint  affine.Vec
	frame affine.Frame
	// stale says that the light is from an earlier update. It lasts until its effect's next tick.
	stale bool
	// standIn says that the light is a stand-in's, from a rehearsal of a first tick.
	standIn bool
}

// dropLights removes the lights whose effect passes a test. The test is given nil for an effect that has ended.
func (p *Pass) dropLights(test func(*running.Effect) bool) {
	kept := 0
	for i := range p.lights {
		if test(p.effects.Get(p.lights[i].Effect)) {
			continue
		}
		if kept < i {
			p.lights[kept] = p.lights[i]
		}
		kept++
	}
	p.lights = p.lights[:kept]
}

// ExpireLights begins an update that has ticks, by removing the last update's lights. It keeps those of paused and retimed
// effects, which may not run in this update.
func (p *Pass) ExpireLights() {
	p.dropLights(func(fx *running.Effect) bool { return fx == nil || !fx.Pause && fx.State&store.Retimed == 0 })
	for i := range p.lights {
		p.lights[i].stale = true
	}
}

// DropPurged removes the lights of the effects whose sprites are being removed.
func (p *Pass) DropPurged() {
	p.dropLights(func(fx *running.Effect) bool { return fx != nil && fx.Purge })
}

// FollowMoves follows the contact pass, which may have cut short the moves of the sprites in some blocks. It gives their lights
// the shortened motion, so that no light is drawn through a wall.
func (p *Pass) FollowMoves(blocks []*store.Block) {
	if p.allFollowed || !slices.ContainsFunc(blocks, func(b *store.Block) bool { return b.Columns.Traits.Has(program.LightFollowsContact) }) {
		return
	}
	p.following, p.allFollowed = p.following[:0], true
	for i := range p.lights {
		if l := &p.lights[i].Light; l.CutShort {
			l.CutShort, p.following = false, append(p.following, l)
		}
	}
	slices.SortFunc(p.following, func(a, b *outbox.Light) int { return cmp.Compare(a.Serial, b.Serial) })
	for _, b := range blocks {
		for row := 0; row < b.Len && b.Columns.Traits.Has(program.LightFollowsContact); row++ {
			serial := b.Columns.Serial[row]
			i, _ := slices.BinarySearchFunc(p.following, serial, func(l *outbox.Light, serial uint32) int { return cmp.Compare(l.Serial, serial) })
			for ; i < len(p.following) && p.following[i].Serial == serial; i++ {
				p.following[i].Motion = b.Columns.Motion().Vec(row)
			}
		}
	}
}

func (p *Pass) markLit(lit bool) {
	for i := range p.tickLights {
		p.effects.At(p.tickLights[i].Effect.Index()).Lit = lit
	}
}

// LightsAt returns the lights at a tick fraction, placed and coloured as their sprites are drawn then. The slice is the pass's
// own.
func (p *Pass) LightsAt(now running.TickFraction) []host.Light {
	p.shown = slices.Grow(p.shown[:0], len(p.lights))
	for i := range p.lights {
		l := &p.lights[i]
		fraction, frame, fx := now, &l.frame, p.effects.Get(l.Effect)
		if fx != nil && fx.Purge {
			continue
		}
		if fx != nil {
			if fraction = fx.FractionAt(now); fx.Local() {
				frame = fx.DrawFrame()
			}
		}
		if l.standIn {
			fraction = running.AtBirth
		}
		position, radius := l.Position.Along(l.Motion, fraction.Lead), l.Radius
		position.Y = max(position.Y, l.Lowest)
		switch {
		case l.Local:
			position, radius = frame.Point(position).Tamed(), radius*frame.Scale
		case l.Attached && fx != nil && fx.Local():
			// The effect has begun to move since the light's tick, so the light is still in the world's coordinates.
			position, radius = frame.Point(fx.FromStill(position)).Tamed(), radius*frame.Scale/fx.Scale
		}
		color := l.Color.Along(l.PreviousColor.Sub(l.Color), min(fraction.Lag, 1)).Scaled(1.0 / 128)
		tinted := mgl32.Vec3{max(color.X, 0) * l.tint.X, max(color.Y, 0) * l.tint.Y, max(color.Z, 0) * l.tint.Z}
		p.shown = append(p.shown, host.Light{Position: p.effects.FlipY(position).Array(), Color: tinted, Radius: radius, Effect: l.Effect})
	}
	return p.shown
}

// PublishStandIns ends a rehearsal. Its lights shine until DropStandIns, and its events wait for the real tick.
func (p *Pass) PublishStandIns() {
	for i := range p.tickLights {
		p.tickLights[i].CutShort = false
	}
	p.addLights(true)
	p.Discard()
}

// DropStandIns removes the stand-ins' lights, except for the effects that pass a test. It reports whether any are left.
func (p *Pass) DropStandIns(keep func(*running.Effect) bool) (anyLeft bool) {
	kept := 0
	for i := range p.lights {
		if l := &p.lights[i]; l.standIn {
			if fx := p.effects.Get(l.Effect); fx == nil || !keep(fx) {
				continue
			}
			anyLeft = true
		}
		if kept < i {
			p.lights[kept] = p.lights[i]
		}
		kept++
	}
	p.lights = p.lights[:kept]
	return anyLeft
}
