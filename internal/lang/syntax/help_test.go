package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryWordHasHelp(t *testing.T) {
	all := slices.Concat(FieldHelp(), PreScriptHelp(), DeclarationHelp(), BlockHelp(), MaskHelp(), TickLoopHelp(), UnitHelp(), EaseHelp(), PickHelp(), OperatorHelp())
	for op := range Ops {
		if all = append(all, ShortHelp(op)); op != OpEndLoop {
			all = append(all, WordHelp(op))
		}
	}
	for _, word := range all {
		for _, h := range append(word.Values, word) {
			if h.Usage == "" || !strings.HasSuffix(h.Meaning, ".") {
				t.Errorf("%s has the usage %q and the meaning %q", h.Name, h.Usage, h.Meaning)
			}
		}
	}
}
