package syntax

import (
	"fmt"
	"strings"
)

// Help is what an editor says of a command, a field or another word of the language. It is plain text.
type Help struct {
	Name, Usage, Meaning string
	// Short is set for a command's word, if the command has a letter too.
	Short string
	// Values are the words that may follow a field or a command, or a command's forms.
	Values []Help
}

// ShortHelp returns the help text for a command, in its shortest spelling.
func ShortHelp(op Op) Help {
	spec := op.Spec()
	help := Help{Name: spec.Name, Usage: spec.usage, Meaning: commandMeanings[op]}
	for _, form := range spec.forms {
		name := spec.Name + formLetters[form]
		help.Values = append(help.Values, Help{Name: name, Usage: name, Meaning: formMeanings[op][form]})
	}
	return help
}

// WordHelp returns the help text for a command's word. OpEndLoop has none.
func WordHelp(op Op) Help {
	spec := op.Spec()
	help := Help{Name: spec.Word, Usage: spec.wordUsage(), Meaning: commandMeanings[op]}
	if op < FirstWord {
		help.Short = spec.Name
	}
	if along, can := alongOps[op]; can {
		help.Values = []Help{{Name: alongWord, Usage: along.Spec().usage, Meaning: commandMeanings[along]}}
	}
	switch op {
	case OpFrame:
		for _, form := range spec.forms {
			help.Values = append(help.Values, Help{Name: formWords[form], Usage: spec.Word + " " + formWords[form], Meaning: formMeanings[op][form]})
		}
	case OpBlend:
		help.Values = blendField.wordHelp(spec.Word)
	case OpLoop:
		help.Meaning = "Runs its block that many times, or with no count for ever. The block holds its own waits. Loops nest four deep."
	default:
	}
	return help
}

// TickLoopHelp lists the loops that run their block on each tick.
func TickLoopHelp() []Help {
	return []Help{
		{Name: overWord, Short: "(n … W1)", Usage: "over ticks { … }", Meaning: "Runs its block on each tick, for that long: over 1.5s { … }. The block holds no wait."},
		{Name: foreverWord, Short: "(L … W1)", Usage: "forever { … }", Meaning: "Runs its block on each tick, until the effect is stopped or something ends the loop. The block holds no wait."},
	}
}

// PlayHelp returns the help text for play, which is no command of its own, but stands for frames and waits.
func PlayHelp() Help {
	return Help{Name: playWord, Usage: playWord + " [time]", Meaning: "Shows each frame in turn, and waits meanwhile: for that time each, or else for its own duration in the sheet."}
}

// FieldHelp lists the fields of an animation.
func FieldHelp() []Help { return helpOf("") }

// PreScriptHelp lists the fields of a pre_script.
func PreScriptHelp() []Help { return helpOf("pre_script") }

// MaskHelp lists the fields of a mask.
func MaskHelp() []Help { return helpOf("mask") }

func helpOf(section string) (list []Help) {
	for _, f := range fieldsOf(section) {
		meaning := fieldMeanings[strings.TrimSpace(section+" "+f.name)][0]
		list = append(list, Help{Name: f.name, Usage: f.usage, Meaning: meaning, Values: f.wordHelp(f.name)})
	}
	return list
}

func (f *field) wordHelp(after string) (list []Help) {
	for i, word := range f.words {
		list = append(list, Help{Name: word, Usage: after + " " + word, Meaning: fieldMeanings[f.name][1+i]})
	}
	return list
}

// DeclarationHelp lists the keywords of a file's top level. Their Values are the words that may follow the name.
func DeclarationHelp() []Help {
	spans := []Help{
		{Name: spanWords[Smooth], Usage: "curve NAME smooth { … }", Meaning: "Eases in and out between each two keys."},
		{Name: spanWords[Steps], Usage: "curve NAME steps { … }", Meaning: "Holds each key's value until the next key."},
	}
	return []Help{
		{Name: "anime", Usage: "anime NAME { … }", Meaning: "An animation: a sprite's appearance, and the scripts that it can run.",
			Values: []Help{{Name: "like", Usage: "anime NAME like OTHER { … }", Meaning: "A copy of another animation and its descendants. Its fields replace the other's, and any script replaces all of the other's."}}},
		{Name: "const", Usage: "const NAME value", Meaning: "A name for a number, a range, a vector, a colour or a string. $NAME or -$NAME stands for it in any operand or field."},
		{Name: "param", Usage: "param NAME default [in LOW..HIGH]", Meaning: "A number, a vector or a colour that the game may set. $NAME is its value, and a..b$NAME picks from a range by it.",
			Values: []Help{{Name: "in", Usage: "param NAME default in LOW..HIGH", Meaning: "The parameter's limits. Without them, a number goes from 0 to 1."}}},
		{Name: "curve", Usage: "curve NAME [smooth|steps] { 0:0  0.1:1  1:0 }", Values: spans,
			Meaning: "Numbers at times from 0 to 1, which a counted loop goes through. Read it with scale along, alpha along, speed along or $NAME."},
		{Name: "gradient", Usage: `gradient NAME [smooth|steps] { 0:"#ffffff"  1:"#ff602000" }`, Values: spans,
			Meaning: "Colours at times from 0 to 1. Read it with color along, or with the field ramp."},
	}
}

// BlockHelp lists the keywords inside an animation.
func BlockHelp() []Help {
	return []Help{
		{Name: "script", Usage: "script { … }", Meaning: fmt.Sprintf("The commands. There may be up to %d scripts, numbered from 0.", MaxScripts)},
		{Name: "pre_script", Usage: "pre_script { " + strings.Join(fieldNames(preScriptFields), " ") + " }", Meaning: "The starting position, speed, script and frame. Each part is optional."},
		{Name: "mask", Usage: "mask { " + strings.Join(fieldNames(maskFields), " ") + " }", Meaning: "A second image. Its brightness multiplies alpha, or feeds erode."},
		{Name: "with", Usage: "with NAME value", Meaning: "Throughout a copy, puts another value in place of a constant, or another curve, gradient or animation in place of that one."},
	}
}

// UnitHelp lists the units.
func UnitHelp() []Help {
	return []Help{
		{Name: unitMarks[seconds], Usage: "wait 1.5s", Meaning: "Seconds. A second is 60 ticks."},
		{Name: unitMarks[perSecond], Usage: "speed 0,3/s,0", Meaning: "So much a second, which is a sixtieth of it a tick. For drag, scale and toward, it is what a second of ticks comes to."},
		{Name: unitMarks[perSecondSquared], Usage: "push 0,-9.8/s2,0", Meaning: "An acceleration: the speed gains that much a second, each second, if the command runs on every tick."},
	}
}

// EaseHelp lists the marks that spread a command.
func EaseHelp() (list []Help) {
	for i, pace := range [...]string{"evenly", "starting slowly", "ending slowly", "starting and ending slowly"} {
		mark := easeMarks[Linear+Ease(i)]
		list = append(list, Help{Name: mark, Usage: "over 1s { " + mark + "grow 1 }", Meaning: "Spreads the next command over the passes of its counted loop, " + pace + "."})
	}
	return list
}

// PickHelp lists what may follow a $, besides names that are declared.
func PickHelp() []Help {
	list := []Help{{Name: "0", Usage: "a..b$0", Meaning: "Picks by the effect's die, which is the same in all its sprites."}}
	for die := 1; die < Dice; die++ {
		list = append(list, Help{Name: fmt.Sprint(die), Usage: fmt.Sprint("a..b$", die), Meaning: "Picks by one of the sprite's four dice, which is the same all its life."})
	}
	return append(list, Help{Name: nearName, Usage: "a..b$" + nearName, Meaning: "Picks by how near the effect is: 1 at the nearest viewer, falling to 0 at its range."})
}

// OperatorHelp lists the marks inside an operand.
func OperatorHelp() []Help {
	return []Help{
		{Name: "..", Usage: "a..b", Meaning: "A number between the two, drawn anew each time the command runs."},
		{Name: "$", Usage: "$name or a..b$name", Meaning: "Stands for a constant, a parameter or a curve. After a range, a parameter, a curve, a die or near picks its point: 0 is the first end, and 1 the second."},
	}
}
