package syntax

import (
	"fmt"
	"strings"
)

// Help is what an editor says of a command, a field or another word of the language. It is plain text.
type Help struct {
	Name, Usage, Meaning string
	// Values are the words that may follow a field, or a command's forms.
	Values []Help
}

// Help returns the help text for a command.
func (op Op) Help() Help {
	spec := op.Spec()
	help := Help{Name: spec.Name, Usage: spec.usage, Meaning: spec.meaning}
	for _, form := range spec.forms {
		name := spec.Name + formLetters[form]
		help.Values = append(help.Values, Help{Name: name, Usage: name, Meaning: spec.formMeanings[form]})
	}
	return help
}

// FieldHelp lists the fields of an animation.
func FieldHelp() []Help { return helpOf(fields) }

// PreScriptHelp lists the fields of a pre_script.
func PreScriptHelp() []Help { return helpOf(preScriptFields) }

func helpOf(table []*field) []Help {
	list := make([]Help, len(table))
	for i, f := range table {
		list[i] = Help{Name: f.name, Usage: f.usage, Meaning: f.meaning}
		for j, word := range f.words {
			list[i].Values = append(list[i].Values, Help{Name: word, Usage: f.name + " " + word, Meaning: f.wordMeanings[j]})
		}
	}
	return list
}

// DeclarationHelp lists the keywords of a file's top level.
func DeclarationHelp() []Help {
	return []Help{
		{Name: "anime", Usage: "anime NAME { … }", Meaning: "An animation: a sprite's looks, and the scripts that it can run."},
		{Name: "param", Usage: "param NAME default", Meaning: "A number from 0 to 1 that the game may set. A range reads it as a..b$NAME."},
	}
}

// BlockHelp lists the blocks inside an animation.
func BlockHelp() []Help {
	return []Help{
		{Name: "script", Usage: "script { … }", Meaning: fmt.Sprintf("The commands. There may be up to %d scripts, numbered from 0.", MaxScripts)},
		{Name: "pre_script", Usage: "pre_script { " + strings.Join(fieldNames(preScriptFields), " ") + " }", Meaning: "The starting position, speed, script and frame. Each part is optional."},
	}
}

// EaseHelp lists the marks that spread a command.
func EaseHelp() (list []Help) {
	for i, pace := range [...]string{"evenly", "starting slowly", "ending slowly", "starting and ending slowly"} {
		mark := easeMarks[Linear+Ease(i)]
		list = append(list, Help{Name: mark, Usage: "(30 " + mark + "Z1 W1)", Meaning: "Spreads the next command over the passes of its counted loop, " + pace + "."})
	}
	return list
}

// PickHelp lists what may follow a $, besides parameters.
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
		{Name: "$", Usage: "a..b$name", Meaning: "A parameter, a die or near picks the point of the range: 0 is the first end, and 1 the second."},
	}
}
