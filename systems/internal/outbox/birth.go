package outbox

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/running"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/internal/sim/strips"
)

// Birth is one run of an @ command. Its vectors are in the coordinates
// that the children will be stored in: the world's, or the effect's if local.
type Birth struct {
	Script            *program.Script
	Animation, Effect uint32
	// RNG is the parent's, from which the children's keys follow.
	RNG   uint32
	Count int
	Kind  store.Kind
	// Origin is the first child's birthplace. Each next one's is further by Spacing.
	Origin, Spacing affine.Vec
	// Floor is the height that K measures from.
	Floor, Scale     float32
	Color, Inherited affine.Vec
	// OnParentAxes says that the children's opening commands run on Axes, rather than on the children's own axes.
	OnParentAxes bool
	Axes         affine.Axes
	// Ribbon is set only for a ribbon.
	Ribbon RibbonPlace
}

// Place returns the birthplace of one of the children.
func (b *Birth) Place(ordinal int) affine.Vec { return b.Origin.Along(b.Spacing, float32(ordinal)) }

// StandOn gives the children's openings axes whose +Y is along a normal of the world.
func (b *Birth) StandOn(normal affine.Vec, fx *running.Effect) {
	frame, aim := fx.Frame(), affine.Aim(normal)
	scale := affine.Upright(frame.Scale)
	b.Axes = scale.Times(&aim)
	if b.Kind.Is(store.Local) {
		toLocal := fx.ToLocal()
		b.Axes = toLocal.Axes(&b.Axes)
	}
	b.OnParentAxes = b.Axes != affine.Upright(b.Scale)
}

// A RibbonPlace is a birth's place in a ribbon.
type RibbonPlace struct {
	strips.Origin
	// Strip is only the parent's guess until the spawn pass admits the birth. First is then the first child's place in the strip.
	Strip, First uint32
	// Interval is the strip's, once the birth is admitted.
	Interval uint32
}
