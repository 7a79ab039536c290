package compile

import (
	"math/bits"
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// These fail to compile if the checker allows a script more registers than the engine has.
const (
	_ = uint(program.MaxRegisters - syntax.MaxKept)
	_ = uint(syntax.KeptByDistance - program.PathRegisters)
)

// A scope is what a script's commands are translated with. It gives out the registers, in which each sprite
// keeps numbers of its own: first for its dice and its @ commands, and then for the loops that it is in.
type scope struct {
	animation *syntax.Animation
	dice      [syntax.Dice]uint8
	// kept has the first register of each @ that has any. Those with a distance number paths, and their registers are consecutive
	// from firstPath.
	kept             map[*syntax.Command]uint8
	paths, firstPath uint8
	// spreads stacks the instruction of each ~ in the loops that are being emitted, and spreadAt has its place there.
	spreads  []instruction
	spreadAt map[*syntax.Command]int
	// counter is that of the innermost loop that counts its passes.
	counter passCounter
	curves  curveTable
	// entering is scratch space for the instructions that enter a loop.
	entering     []instruction
	inUse, taken uint8
}

// A passCounter says where a sprite finds how far a loop has gone: the loop's level, and the register that has 1 over its passes.
type passCounter struct{ level, register uint8 }

// isSpread reports whether a command needs something read as its loop is entered: its operands, or what it is to change.
func isSpread(c *syntax.Command) bool {
	return c.Ease != syntax.AtOnce || c.Does(syntax.FollowsCurve) && c.Op != syntax.OpSpeedAlong
}

func (s *scope) take(registers int) (first uint8) {
	first = s.inUse
	s.inUse += uint8(registers)
	s.taken = max(s.taken, s.inUse)
	return first
}

// keep takes the registers that last all of a sprite's life, and emits the rolling of its dice.
func (e *emitter) keep(script syntax.Script) {
	for dice := script.DiceUsed(); dice != 0; dice &= dice - 1 {
		die := bits.TrailingZeros8(dice)
		e.dice[die] = e.take(1)
		e.emit(program.Op{Code: program.Roll, Immediate: uint8(die), Register: e.dice[die]})
	}
	e.firstPath = e.inUse
	e.paths = e.keepFor(script, (*syntax.Command).ByDistance, program.PathRegisters)
	e.keepFor(script, (*syntax.Command).KeepsFraction, 1)
}

// keepFor takes so many registers for each command that needs them, and counts those commands.
func (s *scope) keepFor(script syntax.Script, needs func(*syntax.Command) bool, registers int) (count uint8) {
	for c := range script.All {
		if needs(c) {
			if s.kept == nil {
				s.kept = map[*syntax.Command]uint8{}
			}
			s.kept[c] = s.take(registers)
			count++
		}
	}
	return count
}

// markAll restarts the path of every @ with a distance, either for newborn sprites only or for all.
func (e *emitter) markAll(newbornOnly bool) {
	if e.paths > 0 {
		e.emit(program.Op{Code: program.MarkPath, Register: e.firstPath, Immediate: e.paths, Flags: when(newbornOnly, program.NewbornOnly)})
	}
}

// markOwn restarts the paths of those @ commands whose innermost waiting loop has this body.
func (e *emitter) markOwn(body syntax.Script) {
	for i := 0; i < len(body); i = body.After(i) {
		switch c := &body[i]; {
		case c.ByDistance():
			e.emit(program.Op{Code: program.MarkPath, Register: e.kept[c], Immediate: 1})
		case c.Op == syntax.OpLoop && !body.Body(i).Waits():
			e.markOwn(body.Body(i))
		case c.Block != nil:
			e.markOwn(*c.Block)
		}
	}
}

// entry returns the instructions that enter a counted loop: its count, and the reading of each ~'s operands.
// From then on those commands translate to instructions that use what was read. The result lasts until the next call.
func (s *scope) entry(loop *syntax.Command, body syntax.Script, level int) []instruction {
	count := s.translate(loop)
	if body.CountsPasses() {
		count.op.Flags, count.op.Register = program.KeepsCount, s.take(1)
		s.counter = passCounter{uint8(level), count.op.Register}
		// An instruction is large, so growing the stack by steps would cost a long loop hundreds of times its text.
		s.spreads = slices.Grow(s.spreads, countSpreads(body))
	}
	s.entering = append(s.entering[:0], count)
	for i := 0; i < len(body); i = body.After(i) {
		if c := &body[i]; isSpread(c) {
			in := s.translateAfresh(c)
			if c.Ease != syntax.AtOnce && (in.operands.Draws > 0 || in.operands.Picks != nil) {
				s.entering = append(s.entering, s.latch(&in))
			}
			if c.Ease == syntax.AtOnce || c.Op == syntax.OpFrame {
				s.entering = append(s.entering, s.keepStart(&in))
			}
			in.op.Ease, in.op.Register = program.Ease(c.Ease), count.op.Register
			s.spreadAt[c], s.spreads = len(s.spreads), append(s.spreads, in)
		}
	}
	return s.entering
}

// countSpreads counts the commands for which isSpread is true at the top level of a loop's body.
func countSpreads(body syntax.Script) (spreads int) {
	for i := 0; i < len(body); i = body.After(i) {
		if isSpread(&body[i]) {
			spreads++
		}
	}
	return spreads
}

// forgetSpreads drops the ~ commands of a loop's body, once the loop has been emitted.
func (s *scope) forgetSpreads(body syntax.Script) {
	for i := 0; i < len(body); i = body.After(i) {
		if at, spread := s.spreadAt[&body[i]]; spread {
			s.spreads = s.spreads[:min(at, len(s.spreads))]
			delete(s.spreadAt, &body[i])
		}
	}
}

// latch returns an instruction that keeps the operands of in that vary, and makes in read them back.
func (s *scope) latch(in *instruction) instruction {
	read := in.operands
	latch, picks := instruction{op: program.Op{Code: program.Latch, Register: s.inUse}, operands: read}, new(program.Picks)
	for lane, noise := range read.Lanes {
		if !noise.Varies() && read.pick(lane).Source == program.Unpicked {
			continue
		}
		in.operands.Lanes[lane] = program.Random{Gain: 1}
		if read.repeats>>lane&1 != 0 {
			picks[lane] = picks[0]
			continue
		}
		latch.op.Lanes |= 1 << lane
		picks[lane] = program.Pick{Source: program.FromRegister, Register: s.take(1)}
	}
	in.operands.Draws, in.operands.Picks = 0, picks
	return latch
}

// keepStart returns an instruction that keeps what an along or a ~frame starts from, and makes in read that back.
func (s *scope) keepStart(in *instruction) instruction {
	if in.op.Code == program.Frame {
		in.op.Code = program.SpreadFrame
	}
	in.op.Immediate = s.take(max(bits.OnesCount8(in.op.Lanes), 1))
	keep := instruction{op: program.Op{Code: program.Keep, Immediate: uint8(in.op.Code.Access().Changes), Lanes: in.op.Lanes, Register: in.op.Immediate}}
	for lane := range keep.operands.Lanes {
		if curve := in.operands.pick(lane).Curve; curve != nil {
			keep.operands.Lanes[lane].Base = curve.First
		}
	}
	return keep
}
