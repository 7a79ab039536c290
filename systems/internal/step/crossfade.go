package step

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
	"github.com/anime/anime/systems/internal/scene"
)

// A sprite that crossfades looks ahead in its script for its next An, and blends toward it at the rate that gets there in time.

// fadePass advances the fade of the rows that crossfade, at the end of their tick.
type fadePass struct {
	scene.Tables
	deltas *scene.DeltaReader
	list   kernel.RowList
}

func (p *fadePass) run(rows *store.Span) {
	var unsure kernel.RowSet
	kernel.AdvanceFade(rows.N, rows.Extra(store.Fade), rows.Ints(&rows.Image), rows.Ints(&rows.Wait), &unsure, p.deltas.FixedField(program.SizeField))
	fades := rows.Optional[store.Fade]
	for _, r := range unsure.List(rows.N, &p.list) {
		row := rows.First + int(r)
		ticks, guessed := p.untilNextFrame(rows.Columns, row)
		fades[program.FadeRate][row] = when(ticks > 0, (1-fades[program.FadeShare][row])/max(ticks, 1))
		fades[program.FadeGuess][row] = when(guessed, float32(rows.Ticks(row)))
	}
}

// lookAhead is how many ops are searched for the next frame.
const lookAhead = 256

// untilNextFrame returns the ticks until a sprite shows its next frame, or 0 if it will show another first, or none.
// guessed says that a later wait may know better, as when a range has been taken at its middle.
func (p *fadePass) untilNextFrame(c *store.Columns, row int) (ticks float32, guessed bool) {
	if _, sets := p.changesFrame(c.Delta(row)); c.Ticks(row) == 0 || sets && c.Ticks(row) > 1 {
		return 0, true
	}
	cursor := *c.Cursor(row)
	ticks = float32(c.Ticks(row) + cursor.Laps*components.LapTicks)
	middle := func(op *program.Op) float32 {
		o := &p.Program.Operands[op.Operands]
		guessed = guessed || o.Draws > 0 || o.Picks != nil
		return max(o.Lanes[0].Middle(), 1)
	}
	advanced := false
	for range lookAhead {
		op := &p.Program.Ops[cursor.PC]
		cursor.PC++
		switch passes := &cursor.Loops[op.Level%4]; op.Code {
		case program.Play, program.PlayFor, program.Hold, program.PlayLoop:
			if op.Code == program.PlayLoop && op.Has(program.SkipsFirstPass) && *passes == 0 {
				continue
			}
			if advances, sets := p.changesFrame(op.Delta); advanced || advances || sets || op.Code == program.Hold {
				found := (advanced || advances) && !sets
				return when(found, ticks), guessed || !found
			}
			switch op.Code {
			case program.PlayFor:
				ticks += middle(op)
			case program.PlayLoop:
				ticks += float32(*passes) + when(!op.Has(program.SkipsFirstPass), 1)
			default:
				ticks += float32(op.Ticks)
			}
		case program.Advance:
			advanced = true
		case program.Loop:
			*passes = uint16(middle(op) - 1)
		case program.Next:
			if *passes > 0 {
				*passes, cursor.PC = *passes-1, op.Target(cursor.PC)
			}
		case program.Forever, program.Chance:
			guessed = guessed || op.Code == program.Chance
			cursor.PC = op.Target(cursor.PC)
		case program.Frame, program.SpreadFrame, program.End:
			return 0, true
		default:
		}
	}
	return 0, true
}

func when(condition bool, x float32) float32 {
	if condition {
		return x
	}
	return 0
}

func (p *fadePass) changesFrame(delta uint32) (advances, sets bool) {
	lanes := &p.Program.Deltas.Fields[program.SizeField][delta]
	sets = lanes[3] < 0
	return lanes[2] != 0 && !sets, sets
}

// spreadFrame runs a pass of a ~frame. That knows just how far each sprite is toward its next frame, so it sets the fade itself.
func (a *applier) spreadFrame(to kernel.Operand) {
	n, past, last := len(a.rows), &a.first[0], &a.second
	kernel.SpreadFrame(n, a.image, kernel.At(&past[0]), a.kept, kernel.From(&a.progress, 0), to)
	if !a.c.Traits.Has(program.Crossfades) {
		return
	}
	kernel.Expand(n, kernel.From(last, 0), to)
	for i, row := range a.rows {
		if a.progress[kernel.ProgressBefore][i] <= 0 {
			continue
		}
		frame := float32(a.image.Int(i) & math.MaxUint16)
		rate := when(frame < last[0][i], float32(a.progress[kernel.ProgressWeight][i]*(last[0][i]-a.kept.Get(i, 0)+1)))
		// The fade pass will add the rate once.
		a.c.Optional[store.Fade].Set(int(row), frame, 0, when(rate > 0, past[i]-rate), rate)
	}
}
