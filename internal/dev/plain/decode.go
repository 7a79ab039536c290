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
	opOrbitAbout
	opPass   // works out the time at which the next command reads its curves
	opReturn // the end of a block that runs on a cause
	opResume // goes back to the wait that such a block has interrupted
)

// command is a command in which everything that doesn't depend on the sprite has been worked out.
type command struct {
	op syntax.Op
	// random says that the operands must be drawn from action. Otherwise they are x, y, z and a.
	random    bool
	stoppable bool
	// level is how many loops are around it.
	level uint8
	// block is the place of its block, or 0. jump is the place after that block or, for a loop's end, the place of its body.
	block, jump int32
	x, y, z, a  float32
	action      *syntax.Action
	source      *syntax.Command
	// loop is set for either end of one, and for a K0 that ends one.
	*loop
}

type loop struct {
	body syntax.Script
	// depth is how many loops are around it, and end is the place of its last command.
	depth int
	end   int32
	// interrupted says that a landing, an arrival or a signal can end it during a wait.
	forever, lands, reaches, interrupted bool
}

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
	around [][]*loop
	// listeners are in the order of the text.
	listeners []listener
	// resume is the place of the opResume.
	resume int32
	// leads says that it may start children that follow it.
	leads  bool
	source syntax.Script
}

func decode(animations []*syntax.Animation, a *syntax.Animation, source syntax.Script) *script {
	s := &script{animation: a, frames: int32(a.Frames), drawn: a.Drawn(), wrap: a.Wrap, collides: source.Does(syntax.Collides), source: source}
	s.leads = slices.ContainsFunc(a.Children, func(c syntax.Child) bool { return animations[c.Index].Follow })
	s.newborn = sprite{
		script: s, opening: true, scale: 1,
		position: a.Pre.Pos, speed: a.Pre.Speed, color: [4]float32{a.V, a.V, a.V, 128},
		size: [2]float32{a.Width, a.Height}, frame: uint16(a.Pre.Frame), blend: material.BlendOf(int(a.Amb)),
		extras: &noExtras, floored: source.Does(syntax.SetsFloor),
		trails: a.Trail || source.Has(func(c *syntax.Command) bool { return c.Form == syntax.Rate }),
		steers: source.Has(steers) || a.Wind != 0 || a.Follow || s.leads,
		caused: source.Has(func(c *syntax.Command) bool { return c.RunsOnCause() || listens(c) }),
	}
	d := decoder{script: s}
	d.sequence(source[:source.Opening()])
	if source.Opening() < len(source) {
		d.add(command{op: opLeave})
	}
	d.sequence(source[source.Opening():])
	d.add(command{op: syntax.OpEnd})
	s.resume = d.add(command{op: opResume})
	return s
}

// A decoder lays a script's commands out in one list, with each block after its command.
type decoder struct {
	*script
	// open holds the loops around the current command, from the outermost in.
	open []*loop
	// inCause says that the command is in a block that runs on a cause.
	inCause bool
}

func (d *decoder) next() int32 { return int32(len(d.commands)) }

// add appends a command, and returns its place.
func (d *decoder) add(c command) int32 {
	around := slices.Clone(d.open)
	slices.Reverse(around)
	c.level = uint8(len(d.open))
	d.commands, d.around, d.endsFloor = append(d.commands, c), append(d.around, around), append(d.endsFloor, false)
	return d.next() - 1
}

func (d *decoder) sequence(source syntax.Script) {
	for i := 0; i < len(source); i = source.After(i) {
		c := &source[i]
		if c.Ease == syntax.AtOnce && c.CountsPasses() {
			d.add(command{op: opPass})
		}
		at := d.add(d.translate(c))
		switch {
		case c.Op == syntax.OpLoop:
			d.loop(at, source.Body(i))
		case c.Block != nil:
			d.block(at)
		case c.Lands() && len(d.open) > 0:
			d.endsFloor[at] = !holdFloor(d.open[:len(d.open)-1])
		case c.Op == syntax.OpFloor:
			d.endsFloor[at] = len(d.open) == 0
		case c.Op == syntax.OpRestart:
			d.endsFloor[at] = holdFloor(d.open)
		}
		if listens(c) {
			d.listeners = append(d.listeners, listener{d.animation.Signals[c.Link], d.open[len(d.open)-1], d.commands[at].block})
		}
	}
}

func (d *decoder) translate(source *syntax.Command) command {
	c, probe := command{op: source.Op, action: source.Action, source: source}, d.newborn
	if !source.Picked() {
		c.x, c.y, c.z, c.a = probe.operands(source.Action)
	}
	c.random = probe.rng != 0 || source.Picked()
	switch {
	case source.Ease != syntax.AtOnce:
		c.op, c.random = opSpread, false
	case source.Form == syntax.Next:
		c.op = opNextFrame
	case source.Op == syntax.OpOrbit && source.N == 4:
		c.op = opOrbitAbout
	case source.Lands() && len(d.open) > 0:
		c.loop = d.open[len(d.open)-1]
	case source.Op == syntax.OpChild:
		c.stoppable = len(d.open) > 0 && d.open[0].body.Waits() && !d.inCause
	}
	return c
}

func holdFloor(loops []*loop) bool {
	return slices.ContainsFunc(loops, func(l *loop) bool { return l.body.HoldsFloor() })
}

// loop adds the body and the end of the loop that opens at top.
func (d *decoder) loop(top int32, body syntax.Script) {
	l := &loop{
		body: body, depth: len(d.open), forever: d.commands[top].action.Form == syntax.Forever,
		lands: body.Holds(func(c *syntax.Command) bool { return c.Op == syntax.OpLand }), reaches: body.Holds((*syntax.Command).Reaches),
		interrupted: body.Arrives() || body.Holds(listens),
	}
	d.commands[top].loop, d.open = l, append(d.open, l)
	d.sequence(body)
	end := command{op: syntax.OpEndLoop, jump: top + 1, loop: l}
	if l.forever {
		end.op, end.stoppable = opRepeat, !body.Lands()
	}
	d.open = d.open[:l.depth]
	l.end = d.add(end)
	d.endsFloor[l.end] = (body.HoldsFloor() || l.interrupted && body.Does(syntax.SetsFloor)) && !holdFloor(d.open)
}

// block adds the block of the command at a place.
func (d *decoder) block(at int32) {
	source, outer := d.commands[at].source, d.inCause
	d.inCause = outer || source.RunsOnCause()
	d.sequence(*source.Block)
	if source.RunsOnCause() {
		d.add(command{op: opReturn, action: source.Action})
	}
	d.commands[at].block, d.commands[at].jump, d.inCause = at+1, d.next(), outer
}
