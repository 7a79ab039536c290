package program

import "github.com/anime/anime/components"

// opsPerTick is how many ops TicksToEnd reads for each tick that it looks ahead, before it gives up.
const opsPerTick = 64

// TicksToEnd returns how many ticks a sprite at a cursor will wait, after its present wait, before its script ends. It returns
// some number over horizon if the end is later than that, or if it depends on a draw or a parameter. It foresees no landing, hit or signal.
// stopped says that the sprite's effect is stopped.
//
// It follows the script as the VM in systems/internal/step does, and a test there holds it to that.
func (l *Library) TicksToEnd(cursor components.ScriptVM, stopped bool, horizon uint32) (ticks uint32) {
	unknown := horizon + 1
	if cursor.Laps != 0 {
		return unknown
	}
	for budget := unknown * opsPerTick; ticks <= horizon && budget > 0; budget-- {
		op := &l.Ops[cursor.PC]
		cursor.PC++
		switch passes := &cursor.Loops[op.Level%4]; op.Code {
		case End:
			return ticks
		case Restart:
			if stopped {
				return ticks
			}
		case Play:
			ticks += min(op.Ticks, unknown)
		case PlayLoop:
			if ticks += uint32(*passes); !op.Has(SkipsFirstPass) {
				ticks++
			}
		case Hold:
			if !op.Stoppable || !stopped {
				return unknown
			}
			ticks++
		case PlayFor, Chance:
			return unknown
		case Loop:
			count := &l.Operands[op.Operands]
			if count.Draws != 0 || count.Picks != nil {
				return unknown
			}
			*passes = uint16(int32(count.Lanes[0].Base) - 1)
		case Next:
			if *passes > 0 {
				*passes--
				cursor.PC = op.Target(cursor.PC)
			}
		case Forever:
			if !op.Stoppable || !stopped {
				cursor.PC = op.Target(cursor.PC)
			}
		default:
		}
	}
	return unknown
}
