package assist

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/anime/anime/internal/lang/syntax"
)

func (c *completer) inScript() {
	if c.afterWord() {
		return
	}
	// Commands need no space between them, so the word is only the letters after the last number.
	before := strings.TrimRightFunc(c.text[:c.end], unicode.IsLetter)
	last, _ := utf8.DecodeLastRuneInString(before)
	c.start = len(before)
	if i, found := c.tokenAt(c.end); found && c.tokens()[i].Kind == syntax.TokenUnit || last == '/' {
		return
	}
	if c.start == c.end && (unicode.IsDigit(last) || strings.ContainsRune(",.-+:", last)) {
		return
	}
	if !c.spreading() {
		c.offer(Loop, syntax.TickLoopHelp()...)
		c.offer(Command, syntax.PlayHelp())
	}
	for op := range c.fitting {
		c.offer(Command, syntax.WordHelp(op))
	}
	c.offerShortCommands(false)
	if !c.spreading() {
		c.offer(Operator, syntax.EaseHelp()...)
	}
}

// afterWord offers the names and words that follow some commands. It returns false if a command may come next instead.
func (c *completer) afterWord() bool {
	i := c.previous()
	t, head := c.tokens()[i], c.tokens()[c.head(i)]
	if head.Kind != syntax.TokenCommand {
		return false
	}
	follows := head.Op.Spec().Facts&syntax.FollowsCurve != 0
	afterComma := strings.Contains(c.text[min(t.End, c.start):c.start], ",")
	switch {
	case head.Op == syntax.OpColorAlong && t.Kind == syntax.TokenForm:
		c.offerNames(valueNames, "gradient")
	case follows && (t.Kind == syntax.TokenForm || afterComma):
		c.offerNames(valueNames, "curve")
	case t != head || c.word(t) != strings.TrimSuffix(t.Op.Spec().Word, " along") || t.End == c.start:
		return false
	case t.Op == syntax.OpChild:
		c.offerNames(animationNames, "anime")
	case t.Op == syntax.OpUntil:
		c.offerUndeclared(signalNames, Signal)
	case follows:
	default:
		help := syntax.WordHelp(t.Op)
		c.end = c.wordEnd(c.end)
		if first, _ := utf8.DecodeRuneInString(c.text[c.start:c.end]); !unicode.IsDigit(first) {
			c.offer(Value, help.Values...)
		}
		return t.Op.TakesOperands()
	}
	return true
}

func (c *completer) spreading() bool { return c.tokens()[c.previous()].Kind == syntax.TokenEase }

// fitting yields the commands that can stand at the cursor.
func (c *completer) fitting(yield func(syntax.Op) bool) {
	for op := range syntax.Ops {
		if op != syntax.OpEndLoop && (!c.spreading() || op.Spec().Facts&syntax.Spreads != 0) && !yield(op) {
			return
		}
	}
}

// offerShortCommands offers the commands that start with "!" or, unless bang is set, those that have a letter.
func (c *completer) offerShortCommands(bang bool) {
	for op := range c.fitting {
		if help := syntax.ShortHelp(op); bang && strings.HasPrefix(help.Name, "!") || !bang && op < syntax.FirstWord {
			c.offer(Command, help)
			c.offer(Command, help.Values...)
		}
	}
}
