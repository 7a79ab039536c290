package assist

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
)

// A Topic is one part of the language's reference.
type Topic struct {
	Title   string  `json:"title"`
	Entries []Entry `json:"entries"`
}

// An Entry explains one word of the language. Short is a command's letter, if it has one.
type Entry struct {
	Name    string `json:"name"`
	Short   string `json:"short"`
	Usage   string `json:"usage"`
	Meaning string `json:"meaning"`
}

// Reference lists every word of the language.
func Reference() []Topic {
	var commands, declarations []syntax.Help
	loops := append(syntax.TickLoopHelp(), syntax.WordHelp(syntax.OpLoop), syntax.WordHelp(syntax.OpChance), syntax.WordHelp(syntax.OpUntil))
	for op := range syntax.Ops {
		if help := syntax.WordHelp(op); op != syntax.OpEndLoop && !slices.ContainsFunc(loops, func(h syntax.Help) bool { return h.Name == help.Name }) {
			commands = append(commands, help)
		}
	}
	for _, help := range syntax.DeclarationHelp() {
		if declarations = append(declarations, help); help.Name != "gradient" {
			declarations = append(declarations, help.Values...)
		}
	}
	return []Topic{
		topic("Loops and blocks", loops),
		topic("Commands", append(commands, syntax.PlayHelp())),
		topic("Numbers", slices.Concat(syntax.UnitHelp(), syntax.OperatorHelp(), syntax.PickHelp(), syntax.EaseHelp())),
		topic("Fields", slices.Concat(syntax.FieldHelp(), syntax.BlockHelp())),
		topic("Declarations", declarations),
	}
}

func topic(title string, table []syntax.Help) Topic {
	t := Topic{Title: title}
	for _, h := range table {
		t.Entries = append(t.Entries, Entry{h.Name, h.Short, h.Usage, h.Meaning})
	}
	return t
}
