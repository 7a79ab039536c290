package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// This file parses the commands that are a "!" and a word, and the ~ that may come before a command.

var words = func() (names []string) {
	for _, spec := range commands[FirstWord:] {
		names = append(names, spec.Name)
	}
	return names
}()

// word reads a command that starts with "!".
func (p *scriptParser) word() (Op, bool) {
	pos := p.pos
	p.accept("!")
	name := "!" + strings.Map(lower, FoldName(p.take(unicode.IsLetter)))
	if i := slices.Index(words, name); i >= 0 {
		return FirstWord + Op(i), true
	}
	p.fail(pos, "unknown command %s%s", Quote(name), wordHint(name))
	p.skipFault()
	return 0, false
}

func wordHint(name string) string {
	if i := nearest(name, words); i >= 0 && !strings.HasPrefix(name, words[i]) {
		return fmt.Sprintf("; did you mean %q (%s)?", words[i], (FirstWord + Op(i)).Spec().usage)
	}
	if i := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(name, word) }); i >= 0 {
		return fmt.Sprintf("; did you mean %q? A word runs on, so put a space after it", words[i])
	}
	return "; the words are " + strings.Join(words, ", ")
}

var easeMarks = [...]string{AtOnce: "", Linear: "~", EaseIn: "~<", EaseOut: "~>", EaseInOut: "~<>"}

// spread reads a ~ and its command.
func (p *scriptParser) spread() (Command, bool) {
	pos, ease := p.pos, EaseInOut
	for !p.acceptToken(TokenEase, easeMarks[ease]) {
		ease--
	}
	if p.atBlockEnd("anime", "script", "pre_script") || p.at("~") {
		p.expected("a command after " + easeMarks[ease])
		return Command{}, false
	}
	c, known := p.command()
	if !known {
		return c, false
	}
	if why := p.whyNotSpread(&c); why != "" {
		p.fail(pos, "%s", why)
	} else {
		c.Pos, c.Ease = pos, ease
	}
	return c, true
}

func (p *scriptParser) whyNotSpread(c *Command) string {
	switch {
	case !c.Does(Spreads):
		var names []string
		for op := range Ops {
			if op.Spec().Facts&Spreads != 0 {
				names = append(names, op.Spec().Name)
			}
		}
		return fmt.Sprintf("~ can't spread %s: it spreads %s", c.Op.Spec().Name, strings.Join(names, ", "))
	case c.Op == OpRotate && c.N == 2:
		return "~ can't spread a spin: write ~Rangle, and set the spin with an R of its own"
	case c.Op == OpToward && c.Args[0].Hi > 1:
		return "~!toward goes no further than the target, so its share is 1 at most"
	case len(p.open) == 0:
		return "~ must be inside a counted loop, whose passes it spreads over: (30 ~Z1 W1)"
	case p.tooDeep == 0 && p.script[p.open[len(p.open)-1]].Form == Forever:
		return "~ must be directly inside a counted loop: a forever-loop has no last pass"
	}
	return ""
}
