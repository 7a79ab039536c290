package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file reads the name of a command, which is a letter, a word, or a "!" and a word.

// A wordMeaning is the start of a phrase.
type wordMeaning struct {
	op       Op
	form     Form
	spelling spelling
}

const (
	overWord    = "over"
	foreverWord = "forever"
	playWord    = "play"
	alongWord   = "along"
	longestWord = len("brighten")
)

var wordMeanings = func() map[string]wordMeaning {
	words := map[string]wordMeaning{overWord: {OpLoop, Plain, asTickLoop}, foreverWord: {OpLoop, Forever, asTickLoop}, playWord: {OpWait, Plain, asPlay}}
	for op := range Ops {
		if spec := op.Spec(); spec.Word != "" && spec.Facts&FollowsCurve == 0 {
			words[spec.Word] = wordMeaning{op, Plain, asWord}
		}
	}
	return words
}()

// alongOps maps each command that "along" may follow to what it then is.
var alongOps = map[Op]Op{OpScale: OpScaleAlong, OpAlpha: OpAlphaAlong, OpSetColor: OpColorAlong, OpSpeed: OpSpeedAlong}

// letterOps holds, for the first character of each command's letter in lower case, 1 more than the command.
var letterOps = func() (ops [utf8.RuneSelf]Op) {
	for op := range FirstWord {
		ops[lower(rune(commands[op].Name[0]))] = op + 1
	}
	return ops
}()

// commandName reads a command's name into ph, or reports that there is none.
func (p *parser) commandName(ph *phrase) bool {
	start := p.cursor
	bang := p.accept("!")
	meaning, isWord := p.wordAhead()
	switch {
	case isWord && (!bang || meaning.op >= FirstWord):
		p.take(unicode.IsLetter)
		ph.op, ph.form, ph.spelling = meaning.op, meaning.form, meaning.spelling
		if bang {
			ph.spelling = asBangWord
		}
	case !bang && p.atLetters():
		ph.op, _ = p.letter()
	default:
		p.cursor = start
		p.unknownCommand()
		return false
	}
	p.mark(Token{Kind: TokenCommand, Op: ph.op}, start)
	if ph.refused = ph.op.Spec().Facts&Colors != 0 && p.refuseBareColor(); !ph.refused && ph.spelling != asLetter {
		commandToken := p.tokens.count() - 1
		if along, can := alongOps[ph.op]; can && p.acceptKeyword(TokenForm, alongWord) {
			ph.op, ph.spelling = along, asWord
			p.tokens.setOp(commandToken, along)
		}
	}
	return true
}

// wordAhead returns the meaning of the run of letters that comes next, if all of it is a word.
func (c *cursor) wordAhead() (meaning wordMeaning, ok bool) {
	var word [longestWord]byte
	n := 0
	for ahead := *c; unicode.IsLetter(ahead.peek()); ahead.next() {
		if n == len(word) || ahead.peek() >= utf8.RuneSelf {
			return meaning, false
		}
		word[n] = byte(lower(ahead.peek()))
		n++
	}
	if n > len("EE") {
		meaning, ok = wordMeanings[string(word[:n])]
	}
	return meaning, ok
}

// letter reads the longest of the commands' letters that comes next.
func (c *cursor) letter() (op Op, ok bool) {
	r := lower(c.peek())
	if r < 0 || r >= utf8.RuneSelf || letterOps[r] == 0 {
		return 0, false
	}
	c.next()
	if op = letterOps[r] - 1; op == OpEnd {
		if c.accept("L") {
			return OpRestart, true
		}
		c.accept("E")
	}
	return op, true
}

// atLetters reports whether a command's letter comes next, in a run of letters that are all commands, such as AnArW. Any
// other run is one unknown word: read letter by letter, it would give puzzling errors.
func (p *parser) atLetters() bool {
	if len(p.rest) > p.lettersEnd {
		return true
	}
	ahead := p.cursor
	for more := true; more; more = isWordRune(ahead.peek()) {
		op, known := ahead.letter()
		if !known {
			return false
		}
		if op == OpLoop || op == OpChild {
			break
		}
		hasForm := slices.ContainsFunc(op.Spec().forms, func(f Form) bool { return ahead.accept(formLetters[f]) })
		if !hasForm && op.Spec().required > 0 && isWordRune(ahead.peek()) {
			return false
		}
	}
	p.lettersEnd = len(ahead.rest)
	return true
}

func (p *parser) unknownCommand() {
	start := p.cursor
	if !p.accept("!") && !isWordRune(p.peek()) {
		p.expected("a command")
		if p.atForeignComment() {
			p.skipLine()
		} else if !p.at("{") {
			p.skipCharacterOrString()
			p.skipFault()
		}
		return
	}
	p.take(isWordRune)
	word := FoldName(p.since(start))
	if before := p.faultCount(); p.report != nil && !p.report.Has(p.file, start.pos) {
		// A word that has a hint is a mistake of its own, whatever came before it on its line.
		hint := commandHint(word)
		if hint != "" {
			p.lostOn = 0
		}
		p.lose(start.pos, "unknown command %s%s", Quote(word), hint)
		p.noteStray(start, before, false)
	}
	p.skipFault()
	// As in "scael along pop", a word or two on the same line that are no commands are most likely this one's operands.
	for range 2 {
		if p.pos.Line == start.pos.Line && p.atStrayWord() && !p.atMisspelling(sortedWords) {
			p.skipFault()
		}
	}
}

// atStrayWord reports whether a word comes next that is no command.
func (p *parser) atStrayWord() bool {
	_, isWord := p.wordAhead()
	return isWordRune(p.peek()) && !isWord && !p.atLetters() && !p.atScriptEnd()
}

var sortedWords = slices.Sorted(maps.Keys(wordMeanings))

func commandHint(word string) string {
	word = strings.Map(lower, word)
	bare, bang := strings.CutPrefix(word, "!")
	for _, known := range sortedWords {
		if rest, found := strings.CutPrefix(bare, known); found && rest != "" && (bang || known == OpChild.Spec().Word) {
			return fmt.Sprintf("; did you mean %q? A word runs on, so put a space after it", word[:len(word)-len(rest)])
		}
	}
	if findField(fields, word) != nil {
		return "; it is a field, and belongs outside script { }"
	}
	if word == "with" {
		return "; it belongs outside script { }"
	}
	i := nearest(bare, sortedWords)
	if i < 0 {
		return ""
	}
	m := wordMeanings[sortedWords[i]]
	ph := phrase{op: m.op, form: m.form, spelling: m.spelling}
	if bang && m.op >= FirstWord {
		ph.spelling = asBangWord
	}
	return fmt.Sprintf("; did you mean %q (%s)?", ph.name(), ph.usage())
}

// name returns the command's name as it is written, without any ~.
func (ph *phrase) name() string {
	spec := ph.op.Spec()
	switch {
	case ph.spelling == asLetter:
		return spec.Name + formLetters[ph.form]
	case ph.spelling == asPlay:
		return playWord
	case ph.spelling == asBangWord:
		return "!" + spec.Word
	case ph.spelling == asTickLoop && ph.form == Forever:
		return foreverWord
	case ph.spelling == asTickLoop:
		return overWord
	case formWords[ph.form] != "":
		return spec.Word + " " + formWords[ph.form]
	}
	return spec.Word
}

// usage returns how to write the command, in the spelling that it has.
func (ph *phrase) usage() string {
	switch spec := ph.op.Spec(); {
	case ph.spelling == asTickLoop && ph.form == Forever:
		return foreverWord + " { … }"
	case ph.spelling == asTickLoop:
		return overWord + " ticks { … }"
	case ph.spelling == asPlay:
		return playWord + " [time]"
	case ph.spelling == asWord:
		return spec.wordUsage()
	default:
		return spec.usage
	}
}

// unitWord returns the word to write in place of the command's letter, for it to take a unit.
func (ph *phrase) unitWord() string {
	if ph.op == OpLoop {
		return overWord
	}
	return ph.op.Spec().Word
}

// rules returns a rule for each operand that the command may have.
func (ph *phrase) rules() []rule {
	switch spec := ph.op.Spec(); {
	case ph.spelling == asPlay:
		return []rule{frameTime}
	case ph.form == Plain || ph.form == Random && ph.op == OpWait:
		return spec.operands
	case ph.form == Random && spec.TakesBounds:
		return bounds
	}
	return nil
}

func (s *Spec) wordUsage() string {
	operands := strings.TrimSpace(strings.TrimPrefix(s.usage, s.Name))
	return cmp.Or(s.usageInWords, strings.TrimSpace(s.Word+" "+operands))
}
