package systems_test

import (
	"fmt"
	"slices"
	"strings"
)

// This file has the part of a scriptWriter that writes words, curves, blocks and the wider parameters.

// A place says what may stand where a scriptWriter is.
type place struct {
	// loops is how many are open, and blocks likewise.
	loops, blocks int
	// inCause says that one of those blocks runs on a cause.
	inCause bool
	// curved says that the innermost loop is counted, and everyTick that the innermost one that waits takes a tick a pass.
	curved, everyTick bool
}

var generatedSignals = []string{"go", "halt"}

// declarations returns the names that words may use.
func (w *scriptWriter) declarations() string {
	share := func() string { return fmt.Sprint(float32(w.between(0, 8)) / 8) }
	factor := func() string { return fmt.Sprint(float32(w.between(-2, 9)) / 4) }
	opaque := func() string { return w.pick(`"#fff"`, `"#ff6020"`, `"#000"`, `"#3080c0"`) }
	glassy := func() string { return w.pick(`"#ffffff00"`, `"#40000080"`, opaque()) }
	return `param wide 3 in -4..12  param few 2 in 0..3  param area 4,-2,6 in -9..9  param team "#ff8040"  param glass "#20408080"
const nudge 0.25..0.75  const corner 1,2,-3
` + w.curve("curve", "c1", share) + w.curve("curve", "c2", share) + w.curve("curve", "big", factor) +
		w.curve("gradient", "opaque", opaque) + w.curve("gradient", "glassy", glassy)
}

func (w *scriptWriter) curve(kind, name string, value func() string) string {
	var keys []string
	for _, time := range []string{"0", "0.1", "0.25", "0.3", "0.5", "0.6", "0.75", "0.8", "0.9", "1"} {
		if w.oneIn(2) || time == "1" && len(keys) == 0 {
			keys = append(keys, time+":"+value())
		}
	}
	return fmt.Sprintf("%s %s %s { %s }\n", kind, name, w.pick("", "", "smooth", "steps"), strings.Join(keys, " "))
}

var wordOfLetter = map[byte]string{
	'P': "place", 'M': "move", 'S': "speed", 'G': "push", 'D': "drag", 'O': "scatter", 'B': "throw", 'Y': "orbit", 'K': "floor", 'A': "frame",
	'Z': "grow", 'R': "rotate", 'V': "brighten", 'C': "color", 'H': "hue", 'F': "light", 'N': "event", '@': "emit", 'W': "wait",
}

// respell may turn a command's letter into its word.
func (w *scriptWriter) respell(command string) string {
	if !w.words || w.oneIn(2) {
		return command
	}
	bare := strings.TrimLeft(command, "~<>")
	ease := command[:len(command)-len(bare)]
	switch word := wordOfLetter[bare[0]]; {
	case bare == "An":
		return "frame next"
	case bare == "Ar":
		return "frame random"
	case word != "" && (bare[0] == '@' || bare[1] != 'r'):
		return ease + word + " " + bare[1:]
	}
	return ease + strings.TrimPrefix(bare, "!")
}

// allowed reports whether a command that has no block may stand here.
func (w *scriptWriter) allowed(command string) bool {
	if w.blocks > 0 && strings.HasPrefix(command, "K") {
		// A bounce of 0 would land.
		bounce, _, _ := strings.Cut(command[1:], ",")
		return !w.inCause && bounce != "0" && !strings.HasPrefix(bounce, "0..0")
	}
	reaches := strings.HasPrefix(command, "!pull") && strings.Contains(command, ",")
	return !w.inCause || !reaches && !strings.HasPrefix(command, "!land") && !strings.HasPrefix(command, "!bounce")
}

// furtherCommand returns a command that has no letter and no !.
func (w *scriptWriter) furtherCommand() string {
	switch choice := w.between(0, 11); {
	case choice < 3 && w.counted:
		return w.overTheLoop()
	case choice < 5 && w.everyTick && !w.inCause && len(w.children) > 0:
		return "emit " + w.pick(w.children...) + ", " + w.pick("15/s", "40/s", "60/s", "100/s", "20..90/s", "0..75/s$a", "30..130/s$1")
	case choice < 8 && w.blocks < 2:
		return w.blockCommand()
	}
	switch name := w.pick("size", "alpha", "box", "outline", "brake", "limit", "swirl", "orbit", "tilt", "named"); name {
	case "size":
		return "size " + w.operands(w.between(1, 2), -4, 20, 1)
	case "alpha":
		return "alpha " + w.operand(0, 8, 0.125)
	case "box":
		return "box " + w.operands(3, -4, 20, 1) + w.pick("", " throw 2")
	case "outline":
		return "outline " + w.operands(2, -4, 20, 1) + w.pick("", " throw -1")
	case "brake":
		return "brake " + w.operand(-1, 12, 0.25)
	case "limit":
		return "limit " + w.operand(0, 12, 0.5)
	case "swirl":
		return "swirl " + w.operand(-6, 6, 0.125)
	case "orbit":
		return "orbit " + w.operand(-50, 50, 10) + "," + w.operands(3, -2, 2, 1)
	case "tilt":
		return "tilt " + w.operands(3, -18, 18, 10)
	}
	named := []string{
		"move $wide,-$wide,$few", "move -$area", "box $area", "speed $area", "color $team", "color $glass", "brighten $glass",
		`color "#30c0f0"`, `color "#30c0f080"`, "drag $nudge", "place -$corner", "frame $few", "push 0,-900/s2,30/s2", "blend screen",
	}
	if w.curved {
		named = append(named, "move 0..2$big,$c1,0", "grow -$big")
	}
	if len(w.children) > 0 {
		named = append(named, "emit "+w.children[0]+", $few")
	}
	return w.pick(named...)
}

func (w *scriptWriter) overTheLoop() string {
	defer w.within(func(p *place) { p.curved = false })()
	ease := w.pick("~", "~<", "~>", "~<>")
	switch w.between(0, 10) {
	case 0:
		return "scale along " + w.pick("big", "c1", "big,c2")
	case 1:
		return "alpha along " + w.pick("big", "c1")
	case 2:
		return "color along " + w.pick("opaque", "glassy")
	case 3, 4:
		return "speed along " + w.pick("big", "c2")
	case 5:
		return ease + "size " + w.operands(w.between(1, 2), -4, 20, 1)
	case 6:
		return ease + "alpha " + w.operand(0, 8, 0.125)
	case 7:
		return ease + "frame " + w.operand(0, generatedFrames-1, 1)
	case 8:
		return ease + "tilt " + w.operands(3, -18, 18, 10)
	case 9:
		return ease + "orbit " + w.operand(-50, 50, 10) + "," + w.operands(3, -2, 2, 1)
	}
	return ease + w.pick("color $team", "color $glass", "move $area", "place -$area")
}

// within changes the place, and returns what changes it back.
func (w *scriptWriter) within(change func(*place)) func() {
	outer := w.place
	change(&w.place)
	return func() { w.place = outer }
}

func (w *scriptWriter) blockCommand() string {
	kinds := []string{"chance"}
	if !w.inCause {
		kinds = append(kinds, "bounce")
	}
	if !w.inCause && w.loops > 0 {
		kinds = append(kinds, "land", "pull")
	}
	if w.blocks == 0 && w.loops > 0 {
		kinds = append(kinds, "until", "until")
	}
	switch kind := w.pick(kinds...); kind {
	case "chance":
		return "chance " + w.operand(0, 4, 0.25) + w.block(false)
	case "bounce":
		return "bounce " + w.operand(1, 4, 0.25) + w.pick("", ",0.25") + w.block(true)
	case "pull":
		return "pull " + w.operand(1, 8, 0.125) + "," + w.operand(1, 30, 1) + w.block(true)
	case "until":
		if w.oneIn(4) {
			return "until " + w.pick(generatedSignals...)
		}
		return "until " + w.pick(generatedSignals...) + w.block(true)
	default:
		return kind + w.block(true)
	}
}

func (w *scriptWriter) block(onCause bool) string {
	defer w.within(func(p *place) { p.blocks, p.inCause = p.blocks+1, p.inCause || onCause })()
	counted, foldable := w.counted, w.foldable
	w.counted, w.foldable = false, false
	commands := w.withoutWaits(w.between(0, 3))
	w.counted, w.foldable = counted, foldable
	if onCause && w.oneIn(2) {
		commands = append(commands, "event 9")
	}
	if len(w.children) > 0 && w.oneIn(3) {
		commands = append(commands, "emit "+w.pick(w.children...))
	}
	if w.oneIn(6) {
		commands = append(commands, "end")
	}
	return " { " + strings.Join(commands, " ") + " }"
}

// withoutWaits returns some commands and loops, none of which waits.
func (w *scriptWriter) withoutWaits(count int) (commands []string) {
	for range count {
		if w.loops == 4 || !w.oneIn(7) {
			commands = append(commands, w.command())
			continue
		}
		passes, counted := w.operand(1, 3, 1), w.counted
		leave := w.within(func(p *place) { p.loops, p.curved = p.loops+1, true })
		w.counted = true
		commands = append(commands, "repeat "+passes+" { "+strings.Join(w.withoutWaits(w.between(1, 2)), " ")+" }")
		w.counted = counted
		leave()
	}
	return commands
}

// over writes a loop of one tick, which often falls onto something.
func (w *scriptWriter) over() {
	head, counted, foldable := w.pick("forever", "over "+w.operand(1, 20, 1), "over 0.1..0.3s"), w.counted, w.foldable
	defer w.within(func(p *place) { p.loops, p.curved, p.everyTick = p.loops+1, head != "forever", true })()
	w.counted, w.foldable = w.curved, w.oneIn(2)
	commands := w.withoutWaits(w.between(0, 3))
	commands = slices.Insert(commands, w.between(0, len(commands)), w.furtherCommand())
	if w.oneIn(2) {
		commands = append(commands, "push 0,"+w.operand(-12, -1, 0.27)+",0", w.blockCommand())
	}
	fmt.Fprintf(&w.Builder, "%s { %s } ", head, strings.Join(commands, " "))
	w.counted, w.foldable = counted, foldable
}
