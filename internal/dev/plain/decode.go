package plain

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

// These ops stand for commands that the syntax writes as a form of another command, or doesn't write at all.
const (
	opNextFrame = syntax.Op(255 - iota)
	opRepeat    // the end of a forever-loop
	opLeave     // the end of the opening commands
	opSpread    // any command with a ~
)

// command is a command in which everything that doesn't depend on the sprite has been worked out.
type command struct {
	op syntax.Op
	// random says that the operands must be drawn from action. Otherwise they are x, y, z and a.
	random    bool
	stoppable bool
	// givesUp marks the K0 of a forever-loop.
	givesUp    bool
	level      uint8
	jump       int32
	x, y, z, a float32
	action     *syntax.Action
	source     *syntax.Command
	// loop is set for either end of one.
	*loop
}

type loop struct{ body syntax.Script }

type script struct {
	commands    []command
	frames      int32
	drawn, wrap bool
	collides    bool
	animation   *syntax.Animation
	newborn     sprite
	// endsFloor marks the commands that end the floor: as they leave their loop, or for a K in none, at once.
	endsFloor []bool
	// around has the loops that each command is in, from the innermost out.
	around [][]loopEnd
	source syntax.Script
}

func decode(a *syntax.Animation, source syntax.Script) *script {
	s := &script{animation: a, frames: int32(a.Frames), drawn: a.Drawn(), wrap: a.Wrap, collides: source.Does(syntax.Collides)}
	s.newborn = sprite{
		script: s, opening: true, scale: 1,
		position: a.Pre.Pos, speed: a.Pre.Speed, color: [4]float32{a.V, a.V, a.V, 128},
		size: [2]float32{a.Width, a.Height}, frame: uint16(a.Pre.Frame), blend: material.BlendOf(int(a.Amb)),
		extras: &noExtras, floored: source.Does(syntax.SetsFloor), trails: a.Trail, steers: source.Has(steers),
	}
	s.endsFloor, s.around, s.source = make([]bool, len(source)+1), make([][]loopEnd, len(source)+2), source
	// open holds the loops around the current command. All come after opLeave, which moves them on by one.
	var open []int
	holdFloor := func(loops []int) bool {
		return slices.ContainsFunc(loops, func(top int) bool { return source.Body(top).HoldsFloor() })
	}
	for i := range source {
		c := &source[i]
		if len(s.commands) == i && (c.Op == syntax.OpLoop || c.Op == syntax.OpWait || c.Op == syntax.OpRestart) {
			s.commands = append(s.commands, command{op: opLeave})
		}
		at, probe := len(s.commands), s.newborn
		d := command{op: c.Op, action: c.Action, source: c, level: uint8(len(open))}
		if !c.Picked() {
			d.x, d.y, d.z, d.a = probe.operands(c.Action)
		}
		d.random = probe.rng != 0 || c.Picked()
		for _, top := range slices.Backward(open) {
			body := source.Body(top)
			lands := body.Holds(func(c *syntax.Command) bool { return c.Op == syntax.OpLand })
			s.around[at] = append(s.around[at], loopEnd{int32(top+1) + source[top].Link, lands, body.Holds((*syntax.Command).Reaches)})
		}
		switch {
		case c.Ease != syntax.AtOnce:
			d.op, d.random = opSpread, false
		case c.Form == syntax.Next:
			d.op = opNextFrame
		case c.Op == syntax.OpLoop:
			open, d.loop = append(open, i), &loop{source.Body(i)}
		case c.Op == syntax.OpEndLoop:
			top := open[len(open)-1]
			open = open[:len(open)-1]
			d.level, d.jump = uint8(len(open)), int32(top+2)
			d.loop = &loop{source.Body(top)}
			s.endsFloor[at] = (d.body.HoldsFloor() || d.body.Arrives() && d.body.Does(syntax.SetsFloor)) && !holdFloor(open)
			if source[top].Form == syntax.Forever {
				d.op, d.stoppable = opRepeat, !source.Body(top).Lands()
			}
		case c.Lands() && len(open) > 0:
			top := open[len(open)-1]
			d.jump, d.givesUp = int32(top+2)+source[top].Link, source[top].Form == syntax.Forever
			s.endsFloor[at] = !holdFloor(open[:len(open)-1])
		case c.Op == syntax.OpFloor:
			s.endsFloor[at] = len(open) == 0
		case c.Op == syntax.OpRestart:
			s.endsFloor[at] = holdFloor(open)
		case c.Op == syntax.OpChild:
			d.stoppable = len(open) > 0 && source.Body(open[0]).Waits()
		}
		s.commands = append(s.commands, d)
	}
	s.commands = append(s.commands, command{op: syntax.OpEnd})
	return s
}
