package syntax

import (
	"fmt"
	"strings"
	"unicode"
)

// A scriptParser reads commands. Whatever the faults, the script that it builds has
// balanced brackets and operands in range, so that the later checks can still run.
type scriptParser struct {
	*scanner
	draft  *Draft
	script Script
	// start and end are the number of bytes left in the file at the script's start, and at the first "}" after that. They
	// serve to estimate the script's length.
	start, end int
	// open holds the indexes of the loops that have yet to close. tooDeep counts the open loops that were dropped for
	// nesting too deep.
	open    []int
	tooDeep int
}

func parseScript(s *scanner, d *Draft) Script {
	p := scriptParser{scanner: s, draft: d, start: len(s.rest)}
	_, after, _ := strings.Cut(s.rest, "}")
	p.end = len(after)
	for !p.atBlockEnd("anime", "script", "pre_script") {
		if c, known := p.command(); known {
			p.outline.addCommand(&c, d.animation)
			p.add(c)
		}
	}
	for len(p.open) > 0 {
		loop := &p.script[p.open[len(p.open)-1]]
		p.fail(loop.Pos, `unbalanced brackets: this "(" has no ")"`)
		p.action = harmless(OpLoop)
		loop.Action = p.actions.share(&p.action)
		p.closeLoop(loop.Pos)
	}
	return p.script
}

// harmless returns an action to stand in for a refused one.
func harmless(op Op) Action {
	a := Action{Op: op, N: uint8(op.Spec().required)}
	if op == OpLoop || op == OpFloor {
		a.Args[0] = exactly(1)
	}
	return a
}

// append adds a command to the script. When the script is full, it grows at once to the length that the text so far
// suggests, since copying a long script many times would waste memory.
func (p *scriptParser) append(a *Action, pos Pos) {
	const firstSample, fairSample = 4, 4096
	if n := len(p.script); n == cap(p.script) && n >= firstSample {
		more := int(int64(n) * int64(len(p.rest)-p.end) / int64(p.start-len(p.rest)))
		if n < fairSample {
			more = min(more, fairSample)
		}
		p.script = append(make(Script, 0, n+max(n/4, 1+more+more/32)), p.script...)
	}
	p.script = append(p.script, Command{p.actions.share(a), pos})
}

func (p *scriptParser) add(c Command) {
	switch {
	case c.Op == OpLoop && len(p.open) == MaxLoopDepth:
		p.tooDeep++
		if p.tooDeep == 1 {
			p.fail(c.Pos, "loops nest too deep: %d levels at most", MaxLoopDepth)
		}
	case c.Op == OpLoop:
		p.open = append(p.open, len(p.script))
		p.append(c.Action, c.Pos)
	case c.Op != OpEndLoop:
		p.append(c.Action, c.Pos)
	case p.tooDeep > 0:
		p.tooDeep--
	case len(p.open) == 0:
		p.fail(c.Pos, `unbalanced brackets: this ")" has no "("`)
	default:
		p.closeLoop(c.Pos)
	}
}

func (p *scriptParser) closeLoop(pos Pos) {
	start := p.open[len(p.open)-1]
	p.open = p.open[:len(p.open)-1]
	opening := *p.script[start].Action
	opening.Link = int32(len(p.script) - start)
	p.script[start].Action = p.actions.share(&opening)
	p.append(&Action{Op: OpEndLoop, Link: opening.Link}, pos)
}

// opOfLetter finds a command by the first character of its name, in lower case.
var opOfLetter = func() map[rune]Op {
	ops := map[rune]Op{}
	for op := range FirstWord {
		ops[lower(rune(commands[op].Name[0]))] = op
	}
	return ops
}()

// name reads the longest command name that comes next.
func (p *scriptParser) name() (Op, bool) {
	op, known := opOfLetter[lower(p.peek())]
	switch {
	case !known:
		return 0, false
	case p.accept(OpRestart.Spec().Name):
		return OpRestart, true
	case !p.accept(op.Spec().Name):
		p.next() // E alone
	}
	return op, true
}

// letter reads a command whose name doesn't start with "!".
func (p *scriptParser) letter() (Op, bool) {
	start := p.cursor
	op, known := p.name()
	if !known || atWord(start, 1) {
		p.cursor = start
		p.unknownCommand()
		return 0, false
	}
	return op, true
}

func (p *scriptParser) command() (Command, bool) {
	start := p.cursor
	read := p.letter
	switch {
	case p.at("~"):
		return p.spread()
	case p.at("!"):
		read = p.word
	}
	op, known := read()
	if !known {
		return Command{}, false
	}
	p.mark(Token{Kind: TokenCommand, Op: op}, start)
	p.action = Action{Op: op}
	c := Command{&p.action, start.pos}
	if op == OpChild {
		return c, p.child(&c)
	}
	for _, form := range op.Spec().forms {
		if p.acceptToken(TokenForm, formLetters[form]) {
			c.Form = form
			break
		}
	}
	if !p.operands(&c) {
		p.action = harmless(op)
	}
	return c, true
}

// atWord reports whether a word such as "wait" comes next, which can't be a run of commands. Read letter by letter, it
// would give puzzling errors. forms is how many commands with a form letter, such as Gr, to look past first.
func atWord(ahead cursor, forms int) bool {
	first := ahead.peek()
	op, known := opOfLetter[lower(first)]
	ahead.next()
	if !known || op.Spec().required == 0 || !unicode.IsLetter(first) || !unicode.IsLetter(ahead.peek()) {
		return false
	}
	for _, form := range op.Spec().forms {
		if ahead.accept(formLetters[form]) {
			return forms > 0 && atWord(ahead, forms-1)
		}
	}
	return true
}

// neighbours maps each letter that is not a command to the command that was most likely meant.
var neighbours = map[string]string{"I": "O", "J": "K", "L": "(L", "Q": "W", "U": "Y", "X": "Z"}

func (p *scriptParser) unknownCommand() {
	pos := p.pos
	word := FoldName(p.take(isWordRune))
	if word == "" {
		p.expected("a command")
		p.next()
	} else {
		p.fail(pos, "unknown command %s%s", Quote(word), commandHint(word))
	}
	p.skipFault()
}

func commandHint(word string) string {
	titles := make([]string, len(commands))
	for op := range commands {
		titles[op] = commands[op].Title
	}
	first := []rune(strings.ToUpper(word))[0]
	op, known := opOfLetter[lower(first)]
	if i := nearest(word, titles); i >= 0 {
		op, known = Op(i), true
	}
	if known {
		return fmt.Sprintf("; did you mean %q (%s)?", op.Spec().Name, op.Spec().usage)
	}
	if name, near := neighbours[string(first)]; near {
		return fmt.Sprintf("; did you mean %q?", name)
	}
	return ""
}

func (p *scriptParser) operands(c *Command) bool {
	spec := c.Op.Spec()
	name := spec.Name + formLetters[c.Form]
	least, rules, usage := spec.required, spec.operands, spec.usage
	if (c.Op == OpSetColor || c.Op == OpAddColor) && p.refuseHexColor() {
		return false
	}
	p.skipSpace()
	if c.Form != Plain && (!spec.TakesBounds || !p.atNumber()) {
		least, rules = 0, nil
	}
	written := 0
	for more := p.atNumber(); more; more = p.acceptAfterSpace(",") {
		r := anyNumber
		if written < len(rules) {
			r = rules[written]
		}
		if c.Form == Random && r == anyNumber {
			r = wholeNumber
		}
		operand, ok := p.operand(c, name, r)
		if !ok {
			p.skipFault()
			return false
		}
		if written < len(c.Args) {
			c.Args[written] = operand
		}
		written++
	}
	if written < least || written > len(rules) {
		if written == 0 && !isNameRune(p.peek()) && !strings.ContainsRune("()@}~!", p.peek()) {
			p.expected("a number after " + name)
			p.skipFault()
		} else {
			p.fail(c.Pos, "wrong number of operands: %s has %d; write %s", name, written, usage)
		}
		if p.atNumber() {
			p.skipFault()
		}
		return false
	}
	c.N = uint8(written)
	if c.Op == OpLoop && c.Args[0].Hi == 0 {
		c.Form, c.N = Forever, 0
	}
	return true
}

func (p *scriptParser) operand(c *Command, name string, r rule) (Operand, bool) {
	p.skipSpace()
	pos := p.pos
	lo, ok := p.number(r)
	hi := lo
	ranged := ok && p.acceptToken(TokenOperator, "..")
	if ranged {
		hi, ok = p.number(r)
	}
	pick := Chance
	if ok && p.acceptToken(TokenOperator, "$") {
		pick, ok = p.pick()
	}
	if !ok {
		return Operand{}, false
	}
	if pick != Chance && r.fractionIfPicked {
		r.whole = false
	}
	why := ""
	for _, v := range [...]float64{hi, lo} {
		if violation := r.violation(v); violation != "" {
			why = fmt.Sprintf("%s: %s %s", name, quoteNumber(v), violation)
		}
	}
	switch {
	case pick != Chance && !ranged:
		why = "$ picks a point in a range, so it needs two ends: 0..5$name"
	case ranged && c.Form == Random:
		why = fmt.Sprintf("%s takes bounds, not ranges: drop the r to use a range", name)
	case ranged && c.Op == OpLoop && min(lo, hi) < 1:
		why = "a loop's range starts at 1 or more, as (0 means forever"
	case why == "":
		return Operand{Lo: narrow(min(lo, hi)), Hi: narrow(max(lo, hi)), Pick: pick, Reversed: pick != Chance && narrow(hi) < narrow(lo)}, true
	}
	p.fail(pos, "%s", why)
	return Operand{}, false
}

// child reads what follows an @.
func (p *scriptParser) child(c *Command) bool {
	p.skipSpace()
	name := FoldName(p.takeToken(TokenChild, isNameRune))
	ok := name != ""
	if !ok {
		p.expected("an animation's name after @")
	}
	c.N, c.Args[0] = 1, exactly(1)
	if ok && p.acceptAfterSpace(":") {
		c.N = 2
		c.Args[1], ok = p.operand(c, "a child's script", count)
	}
	counted := ok && p.acceptAfterSpace(",")
	if counted {
		c.Args[0], ok = p.operand(c, "a child's count", childCount)
	}
	if ok && p.acceptAfterSpace("/") {
		c.Args[2], ok = p.operand(c, "the distance between children", length)
		if !counted {
			c.Args[0] = exactly(DefaultMost)
		}
	}
	if p.skipSpace(); ok && (p.atNumber() || p.at(",")) {
		p.fail(c.Pos, "wrong operands for @: write %s", OpChild.Spec().usage)
		ok = false
	}
	if !ok {
		p.skipFault()
		return false
	}
	c.Link = p.draft.child(name)
	return true
}
