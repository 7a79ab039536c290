package systems_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime/internal/dev/enginetest"
)

// scriptWriter writes random animations that use every command and field.
type scriptWriter struct {
	t *rapid.T
	strings.Builder
	// children are the animations that the current one may start.
	children []string
	// foldable keeps to the commands that fold, which a random mix seldom leaves alone.
	foldable bool
	// moving keeps to the commands that floors and trails depend on.
	moving bool
	// steering admits $, ~ and the commands that have names. counted says that the innermost loop is.
	steering, counted bool
	// words admits the rest of the language, and needs steering.
	words bool
	place
}

// A vocabulary says how much of the language a generated script may use. Each has all of those before it.
type vocabulary int

const (
	onlyLetters vocabulary = iota
	withSteering
	withWords
)

const generatedFrames = 6

func (w *scriptWriter) between(lo, hi int) int { return rapid.IntRange(lo, hi).Draw(w.t, "n") }

func (w *scriptWriter) oneIn(n int) bool { return w.between(1, n) == n }

func (w *scriptWriter) pick(choices ...string) string { return choices[w.between(0, len(choices)-1)] }

// operand returns a number or a range, in steps of unit.
func (w *scriptWriter) operand(lo, hi int, unit float32) string {
	text := fmt.Sprint(float32(w.between(lo, hi)) * unit)
	if w.oneIn(3) {
		text += fmt.Sprint("..", float32(w.between(lo, hi))*unit)
		switch {
		case w.words && w.curved && w.oneIn(4):
			text += w.pick("$c1", "$c2")
		case w.words && w.oneIn(8):
			text += w.pick("$wide", "$few")
		case w.steering && w.oneIn(2):
			text += w.pick("$a", "$b", "$a", "$1", "$2", "$4", "$0", "$near")
		}
	}
	return text
}

func (w *scriptWriter) operands(count, lo, hi int, unit float32) string {
	all := make([]string, count)
	for i := range all {
		all[i] = w.operand(lo, hi, unit)
	}
	return strings.Join(all, ",")
}

func (w *scriptWriter) command() string {
	if w.words && w.oneIn(3) {
		return w.furtherCommand()
	}
	if command := w.shortCommand(); w.allowed(command) {
		return w.respell(command)
	}
	return "N8"
}

// shortCommand returns a command that is written with a letter or a !.
func (w *scriptWriter) shortCommand() string {
	switch {
	case w.steering && w.counted && w.oneIn(4):
		return w.spread()
	case w.steering && w.oneIn(3):
		return w.word()
	}
	names := "AMSGVCZRDYKPTHOBFN@@"
	switch {
	case w.moving && w.foldable:
		names = "GKMYDS"
	case w.moving:
		names = "@KMYGPSO@K"
	case w.foldable:
		names = names[:11]
	}
	return w.letter(string(names[w.between(0, len(names)-1)]))
}

func (w *scriptWriter) spread() string {
	defer w.within(func(p *place) { p.curved = false })()
	ease := w.pick("~", "~<", "~>", "~<>")
	switch name := w.pick("C", "Z", "V", "M", "R", "H", "G", "Y", "S", "P", "!scale ", "!toward "); name {
	case "R":
		return ease + name + w.operand(-100, 100, 4)
	case "!scale ":
		return ease + name + w.operands(w.between(1, 2), -4, 12, 0.125)
	case "!toward ":
		return ease + name + w.operand(-2, 4, 0.25)
	default:
		return ease + w.letter(name)
	}
}

// word keeps the forces gentle, since chaos would magnify the differences in rounding.
func (w *scriptWriter) word() string {
	switch name := w.pick("bounce", "land", "pull", "noise", "scale", "turn", "aim", "toward", "ball", "disc", "bounce", "land", "@"); name {
	case "bounce":
		return "!bounce " + w.operand(0, 4, 0.25) + w.pick("", ","+w.operand(0, 4, 0.25))
	case "pull":
		return "!pull " + w.operand(-2, 8, 0.125) + w.pick("", ","+w.operand(1, 30, 1))
	case "noise":
		return "!noise " + w.operand(-2, 2, 0.125) + "," + w.operand(2, 5, 100) + w.pick("", ","+w.operand(0, 4, 0.0625))
	case "scale":
		return "!scale " + w.operands(w.between(1, 2), -8, 9, 0.125)
	case "turn":
		return "!turn " + w.operand(-50, 50, 10)
	case "toward":
		return "!toward " + w.operand(0, 8, 0.125)
	case "ball", "disc":
		return "!" + name + " " + w.operand(-5, 20, 1)
	case "@":
		if len(w.children) > 0 {
			return "@" + w.pick(w.children...) + w.pick(",0..1.5$a", ",1..0$3", ","+w.operand(0, 3, 1)+"/"+w.operand(2, 9, 0.9), "/23")
		}
		return "!aim"
	default:
		return "!" + name
	}
}

func (w *scriptWriter) letter(name string) string {
	switch name {
	case "A":
		return name + w.pick("n", "r", w.operand(0, generatedFrames-1, 1))
	case "P", "M", "S", "G":
		return name + w.pick(w.operands(3, -40, 40, 0.25), "r", fmt.Sprintf("r%d,%d,%d", w.between(-9, 9), w.between(-9, 9), w.between(0, 2)))
	case "V", "C":
		return name + w.operands(w.between(1, 4), 0, 200, 0.5)
	case "Z":
		return name + w.operands(w.between(1, 2), -20, 20, 0.5)
	case "R":
		return name + w.operands(w.between(1, 2), -100, 100, 4)
	case "D":
		return name + w.operand(-8, 9, 0.125)
	case "T", "N":
		return name + w.operand(0, 6, 1)
	case "H", "Y":
		return name + w.operand(-50, 50, 10)
	case "K":
		return name + w.pick("0", "0.5", w.operand(0, 5, 0.25)) + w.pick("", ","+w.operand(-40, 40, 0.25))
	case "O", "B":
		return name + w.operand(-10, 20, 1) + w.pick("", ","+w.operand(0, 18, 10))
	case "F":
		return name + w.operand(0, 100, 1)
	}
	if len(w.children) == 0 {
		return "V-30,10,-70"
	}
	return "@" + w.pick(w.children...) + w.pick("", ":"+w.operand(0, 1, 1)) + w.pick("", ","+w.operand(0, 3, 1))
}

func (w *scriptWriter) wait() string {
	return w.respell("W"+w.pick("1", "1", "1", w.operand(0, 4, 1), "r", fmt.Sprint("r", w.between(0, 4)))) + " "
}

func (w *scriptWriter) body(depth int) {
	for range w.between(0, 5-depth) {
		switch choice := w.between(0, 39); {
		case choice < 24:
			w.WriteString(w.command() + " ")
		case choice < 30:
			w.WriteString(w.wait())
		case choice < 38 && depth < 4:
			w.anyLoop(depth)
		case choice == 39:
			w.WriteString(w.pick("EE ", "EL ", "EL "))
		}
	}
}

func (w *scriptWriter) anyLoop(depth int) {
	switch {
	case w.words && w.oneIn(2):
		w.over()
	case w.oneIn(3):
		w.fall()
	default:
		w.loop(depth)
	}
}

// fall writes the usual loop over a floor: one K among commands that fold, and a final W1.
func (w *scriptWriter) fall() {
	outer, outerCounted, count := w.foldable, w.counted, w.pick("L", w.operand(1, 20, 1))
	w.foldable, w.counted = true, count != "L"
	defer w.within(func(p *place) { p.loops, p.curved, p.everyTick = p.loops+1, w.counted, true })()
	commands := []string{"G0," + w.operand(-12, -1, 0.27) + ",0"}
	for range w.between(0, 2) {
		commands = append(commands, w.command())
	}
	floor := "K" + w.pick("0", "0.5", "1", "0.25..0.75") + w.pick("", ",-7.125", ",2.125")
	if w.steering && w.oneIn(2) {
		floor = w.pick("!land", "!bounce 0.5", "!bounce 0.75,0.25", w.word())
	}
	commands = slices.Insert(commands, w.between(0, len(commands)), floor)
	fmt.Fprintf(&w.Builder, "(%s %s W1) ", count, strings.Join(commands, " "))
	w.foldable, w.counted = outer, outerCounted
}

func (w *scriptWriter) loop(depth int) {
	outer := w.foldable
	w.foldable = outer || w.oneIn(2)
	outerCounted, forever := w.counted, w.oneIn(4)
	w.counted = !forever
	opening, forEver, closing := "(%s ", "(L ", ") "
	if w.words && w.oneIn(2) {
		opening, forEver, closing = "repeat %s { ", "repeat { ", "} "
	}
	if forever {
		w.WriteString(forEver)
	} else {
		fmt.Fprintf(&w.Builder, opening, w.operand(1, 4, 1))
	}
	defer w.within(func(p *place) { p.loops, p.curved, p.everyTick = p.loops+1, !forever, false })()
	w.body(depth + 1)
	if forever || !w.oneIn(4) {
		w.WriteString(w.wait())
	}
	if w.oneIn(4) {
		w.body(depth + 1)
	}
	w.WriteString(closing)
	w.foldable, w.counted = outer, outerCounted
}

// generatedSource returns three animations, each of which may start those after it.
func generatedSource(t *rapid.T, uses vocabulary) string {
	w := &scriptWriter{t: t, steering: uses >= withSteering, words: uses >= withWords}
	w.WriteString("param a 0.3 param b 1\n")
	fields := []string{"wrap", "flat", "tint", "attach", "trail", "inherit 0.5"}
	if w.words {
		w.WriteString(w.declarations())
		fields = append(fields, "follow", "radius 1.5", "wind 0.75")
	}
	names := []string{"main", "middle", "leaf"}
	for i, name := range names {
		w.children, w.moving = names[i+1:], w.oneIn(2)
		if w.words && name == "main" {
			w.children = []string{"middle", "leaf", "twin"}
		}
		fmt.Fprintf(&w.Builder, "anime %s { tex \"builtin:glow\" texdev 4,2 n_anime %d size %d,%d v %d amb %d\n",
			name, generatedFrames, w.between(1, 30), w.between(1, 30), w.between(0, 255), w.between(0, 4))
		for _, field := range fields {
			if w.oneIn(3) {
				w.WriteString(field + " ")
			}
		}
		fmt.Fprintf(&w.Builder, "pre_script { pos %d,%d,0 speed 0,%d,%d scr_num %d s_anim %d }\n",
			w.between(-5, 5), w.between(-5, 5), w.between(-2, 2), w.between(-2, 2), w.between(0, 1), w.between(0, generatedFrames-1))
		for range 2 {
			w.WriteString("script { ")
			w.body(0)
			if len(w.children) > 0 {
				w.WriteString("@" + w.children[0] + " ")
			}
			w.anyLoop(0)
			w.body(0)
			w.WriteString("}\n")
		}
		w.WriteString("}\n")
	}
	if w.words {
		w.WriteString("anime twin like middle { v 77 }\n")
	}
	return w.String()
}

// generatedMatrix returns a matrix that may move, turn, scale evenly and mirror.
func generatedMatrix(t *rapid.T) mgl32.Mat4 {
	w := &scriptWriter{t: t}
	m := enginetest.At(float32(w.between(-20, 20)), float32(w.between(-20, 20)), float32(w.between(-20, 20)))
	if w.oneIn(2) {
		m = m.Mul4(mgl32.HomogRotate3D(float32(w.between(1, 6)), mgl32.Vec3{1, 2, 3}.Normalize()))
	}
	scale := []float32{1, 1, 0.5, 2}[w.between(0, 3)]
	if w.oneIn(4) {
		return m.Mul4(mgl32.Scale3D(-scale, scale, scale))
	}
	return m.Mul4(mgl32.Scale3D(scale, scale, scale))
}
