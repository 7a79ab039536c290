package step

import (
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// colorScalePass applies each row's delta to its colour, size and frame.
type colorScalePass struct {
	deltas  *scene.DeltaReader
	changes *changes
	list    kernel.RowList
}

// remember keeps each row's colour and size at the start of a tick, because pictures between two ticks blend from those.
func (p *colorScalePass) remember(rows *store.Span) {
	if rows.KeepsColor() {
		kernel.RememberColor(rows.N, rows.Ints(&rows.PreviousColor), rows.Colors())
	}
	if rows.KeepsSize() {
		kernel.RememberSize(rows.N, rows.Floats(&rows.PreviousSize[0]), rows.Sizes())
	}
	for lane := 0; lane < 4 && rows.Traits.Has(program.Tilts); lane++ {
		copy(rows.Optional[store.TiltBefore][lane][rows.First:][:rows.N], rows.Optional[store.Tilt][lane][rows.First:])
	}
}

func (p *colorScalePass) run(rows *store.Span) {
	n, traits := rows.N, rows.Traits
	switch {
	case traits.Has(program.Recolors):
		kernel.Recolor(n, rows.Colors(), rows.Ints(&rows.PreviousColor), p.deltas.Field(program.ColorField), p.deltas.Columns(program.ColorModeField))
	case p.changes.colored || traits.Has(program.FadesRGB|program.FadesAlpha):
		delta := p.deltas.Field(program.ColorField)
		if p.changes.colored || traits.Has(program.FadesRGB) {
			kernel.FadeRGB(n, rows.Colors(), delta)
		}
		if p.changes.colored || traits.Has(program.FadesAlpha) {
			kernel.FadeAlpha(n, rows.Colors(), delta)
		}
	}
	if p.changes.colored && rows.KeepsColor() {
		p.cut(rows, &p.changes.cutColor, 0x00ffffff)
		p.cut(rows, &p.changes.cutAlpha, 0xff000000)
	}
	p.changes.colored = false
	if !traits.Has(program.Grows | program.Animates) {
		return
	}
	delta := p.deltas.Field(program.SizeField)
	if traits.Has(program.Grows) {
		kernel.Grow(n, rows.Sizes(), delta)
	}
	if traits.Has(program.Animates) {
		kernel.Animate(n, rows.Ints(&rows.Image), delta)
	}
}

// cut makes the colour that a C has set show at once, with no blend from the last tick's. It does so for some channels of the rows
// in set.
func (p *colorScalePass) cut(rows *store.Span, set *kernel.RowSet, channels uint32) {
	for _, row := range set.List(rows.First+rows.N, &p.list) {
		previous := &rows.PreviousColor[row]
		*previous = *previous&^channels | scene.PackColor(rows.Color.Lanes(int(row)))&channels
	}
	*set = kernel.RowSet{}
}
