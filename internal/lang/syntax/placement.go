package syntax

import (
	"fmt"
	"slices"
	"strings"
)

// The surroundings of a command decide whether it may stand where it does.
type surroundings struct {
	loops, blocks int
	// counted says that the innermost loop has a count, and direct that no block lies between that loop and the command.
	counted, direct bool
	// block, cause and tickLoop name the innermost block, block that runs on a cause, and over or forever. Each may be "".
	block, cause, tickLoop string
}

// inside returns the surroundings of the commands in a loop or a block.
func (s surroundings) inside(ph *phrase, a *Action) surroundings {
	s.direct = a.Op == OpLoop
	if a.Op == OpLoop {
		s.loops, s.counted = s.loops+1, a.Form != Forever
		if ph.spelling == asTickLoop {
			s.tickLoop = ph.name()
		}
		return s
	}
	s.blocks, s.block = s.blocks+1, ph.name()
	if a.Op != OpChance {
		s.cause = s.block
	}
	return s
}

// refusal says why a command can't stand here, or returns "".
func (s *surroundings) refusal(ph *phrase, a *Action) string {
	waits := a.Does(Waits) || ph.spelling == asTickLoop
	switch {
	case a.Op == OpLoop && s.loops == MaxLoopDepth:
		return fmt.Sprintf("loops nest too deep: %d levels at most", MaxLoopDepth)
	case ph.opens && a.Op != OpLoop && s.blocks == MaxBlockDepth:
		return fmt.Sprintf("blocks nest too deep: %d levels at most", MaxBlockDepth)
	case waits && s.block != "":
		return fmt.Sprintf("the block of %s can't wait, as %s does: start a child for what takes time", s.block, ph.name())
	case waits && s.tickLoop != "":
		return fmt.Sprintf("%s runs its body on each tick, so that can't wait, as %s does: for a loop with waits of its own, write repeat", s.tickLoop, ph.name())
	case s.block != "" && a.Op == OpUntil:
		return fmt.Sprintf("until can't stand in the block of %s: it covers its whole loop, so put it there", s.block)
	case s.block != "" && a.Lands():
		return fmt.Sprintf("a floor to land on can't stand in the block of %s", s.block)
	case s.cause != "" && (a.Does(SetsFloor|Collides) || a.Reaches()):
		return fmt.Sprintf("%s stays in force over ticks, so it can't stand in the block of %s", ph.name(), s.cause)
	case s.cause != "" && a.Form == Rate:
		return fmt.Sprintf("a rate can't stand in the block of %s, which doesn't run on every tick: give a count", s.cause)
	case ph.opens && a.Op == OpPull && !a.Reaches():
		return "the block of a pull runs on arrival, so it needs a reach: write pull strength,reach { … }"
	case s.loops == 0 && (a.Op == OpUntil || ph.opens && (a.Op == OpLand || a.Op == OpPull)):
		return fmt.Sprintf("%s needs a loop to end: write forever { … } or over 1s { … } around it", ph.name())
	case a.Ease != AtOnce:
		return s.spreadRefusal(ph, a)
	case a.Does(FollowsCurve):
		return s.directRefusal(ph.name())
	case a.readsCurve() && s.loops == 0:
		return "a curve picks by how far a counted loop has gone, so it must be inside one, such as over 1s { … }"
	case a.readsCurve() && !s.counted:
		return "a curve picks by how far its innermost loop has gone, so that must be counted: a forever-loop has no last pass"
	}
	return ""
}

func (c *Action) readsCurve() bool {
	return slices.ContainsFunc(c.Args[:], func(o Operand) bool { return o.Pick >= FirstCurve })
}

func (s *surroundings) spreadRefusal(ph *phrase, a *Action) string {
	switch {
	case !a.Does(Spreads) || a.Op == OpFrame && a.Form != Plain:
		var names []string
		for op := range Ops {
			if op.Spec().Facts&Spreads != 0 {
				names = append(names, op.Spec().Word)
			}
		}
		return fmt.Sprintf("~ can't spread %s: it spreads %s", ph.name(), strings.Join(names, ", "))
	case a.Op == OpRotate && a.N == 2:
		return "~ can't spread a spin: write ~rotate angle, and set the spin with a rotate of its own"
	case a.Op == OpToward && a.Args[0].Hi > 1:
		return fmt.Sprintf("~%s goes no further than the target, so its share is 1 at most", ph.name())
	case a.readsCurve():
		return "~ reads its operands once, as the loop is entered, so a curve can't pick them: leave out the ~"
	}
	return s.directRefusal("~")
}

// directRefusal is for a ~ or an along, which must stand directly in a counted loop.
func (s *surroundings) directRefusal(name string) string {
	switch {
	case s.loops == 0:
		return name + " must be inside a counted loop, whose passes it spreads over, such as over 1s { … }"
	case !s.direct:
		return fmt.Sprintf("%s must be directly inside a counted loop, and not in the block of %s", name, s.block)
	case !s.counted:
		return name + " must be directly inside a counted loop: a forever-loop has no last pass"
	}
	return ""
}
