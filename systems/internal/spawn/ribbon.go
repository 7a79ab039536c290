package spawn

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/outbox"
)

// extendStrip gives a birth of a ribbon's sprites their places at the end of its strip.
func (p *Pass) extendStrip(b *outbox.Birth) {
	b.Ribbon.Strip = p.Strips.Extend(&b.Ribbon.Origin, b.Ribbon.Strip)
	strip := &p.Strips.Strips[b.Ribbon.Strip]
	tile := p.Program.Animations[b.Animation].Tile
	if strip.Tile, strip.Local = float32(tile*b.Scale), b.Kind.Is(store.Local); strip.Local {
		strip.Tile = float32(tile * p.Effects.At(b.Effect).TickFrame().Scale)
	}
	b.Ribbon.First = strip.Grow(b.Count, p.Effects.Clocks.TickOf(p.Effects.At(b.Effect)), b.Place(b.Count-1), float32(tile*b.Scale))
	b.Ribbon.Interval, b.Ribbon.Lived = uint32(strip.Interval), max(p.Effects.At(b.Effect).RibbonTicks, 1)-1
	if b.Script.Archetype.Traits.Has(program.Aligned) {
		newest := &strip.Newest
		newest.Offset = affine.Vec{}
		if fx := p.Effects.At(b.Effect); fx.Local() {
			newest.Axes, newest.Scale = fx.TickFrame().Axes, fx.TickFrame().Scale
		} else if upright := fx.Scale; newest.Scale != upright {
			newest.Axes, newest.Scale = affine.Upright(upright), upright
		}
	}
}
