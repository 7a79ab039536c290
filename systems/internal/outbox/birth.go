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
	// CrowdID takes the place of Kind.ArchetypeID if the script turns out to have a crowd.
	CrowdID uint32
	// AfterHit says that the parent has just hit Surface. EndsStrip says that the birth has no children, and ends its parent's strip instead.
	AfterHit, EndsStrip bool
	// OnParentAxes says that the children's opening commands run on Axes, rather than on the children's own axes.
	OnParentAxes bool
	// Origin is the first child's birthplace. Each next one's is further by Spacing.
	Origin, Spacing affine.Vec
	// Floor is the height that K measures from.
	Floor, Scale     float32
	Color, Inherited affine.Vec
	// Age is how much of a tick has passed since the first child's moment. Each next one's is less by AgeStep.
	Age, AgeStep float32
	Axes         affine.Axes
	// Ribbon is set only for a ribbon.
	Ribbon RibbonPlace
	// EffectOrigin is set only if the Kind is store.LeftByMover.
	EffectOrigin affine.Vec
	Surface      Surface
	// Leader is the parent's place in the table of leaders, if the children follow it.
	Leader uint32
	// Thinning, unless 0, leaves out each child that Keeps is false for. Count is then the number of the others.
	Thinning uint32
	// Look is in use if Adjusted, which says that the game has emitted the child with options. Inherited then has its speed.
	Adjusted bool
	Look     Look
}

// A Look is what an emitted child starts with in place of its animation's own.
type Look struct {
	Alpha, SizeFactor float32
	Frame             uint32
}

// Keeps reports whether the world's density keeps one of the children. The parent's generator goes round its range in steps of
// the golden ratio, so those that are kept are evenly spread, and a lower density keeps only some of the same ones.
func (b *Birth) Keeps(ordinal int) bool { return b.RNG+uint32(1+ordinal)*program.Stride >= b.Thinning }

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

// AgeOf returns how much of a tick older than its script one of the children is.
func (b *Birth) AgeOf(ordinal int) float32 { return b.Age - float32(b.AgeStep*float32(ordinal)) }

// LeaveAt says where the effect was when the children, or their ancestors, were left behind.
func (b *Birth) LeaveAt(origin affine.Vec, fx *running.Effect) {
	if origin != fx.Origin {
		b.EffectOrigin = origin
		b.Kind.State |= store.LeftByMover
	}
}

// A Surface is a plane in the world. Its Normal has length 1.
type Surface struct{ Point, Normal affine.Vec }

// InFront returns a point, or its mirror image if it is behind the surface. It reports whether it was.
func (s *Surface) InFront(p affine.Vec) (_ affine.Vec, mirrored bool) {
	if height := p.Sub(s.Point).Dot(s.Normal); height < 0 {
		return p.Along(s.Normal, -2*height).Tamed(), true
	}
	return p, false
}

// A RibbonPlace is a birth's place in a ribbon.
type RibbonPlace struct {
	strips.Origin
	// Strip is only the parent's guess until the spawn pass admits the birth. First is then the first child's place in the strip.
	Strip, First uint32
	// Interval is the strip's, once the birth is admitted.
	Interval uint32
	// Lived is what the children's TicksLived starts at: see running.Effect.RibbonTicks.
	Lived uint32
}
