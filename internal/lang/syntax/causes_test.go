package syntax

import (
	"strings"
	"testing"
)

func TestAColorWithoutQuotesIsOneFault(t *testing.T) {
	const cause = "a colour goes in quotes, since # starts a comment: write "
	for commands, want := range map[string]string{
		"(9 C#ff8000 W1)":     `2:5: ` + cause + `"#ff8000"`,
		"(9 ~C #FF800080 W1)": `2:7: ` + cause + `"#FF800080"`,
		"color #f80 W1":       `2:7: ` + cause + `"#f80"`,
		"C0xff8000 W1":        `2:2: ` + cause + `"#ff8000"`,
		"(9 Ｃ＃ｆｆ８０００ W1)":     `2:5: ` + cause + `"#ff8000"`,
	} {
		wantOneFault(t, withScript(commands), want)
	}
	wantOneFault(t, "anime a { edge #808080 script { C1 W1 } }", "1:16: "+cause)
}

func TestACommentThatLooksLikeHexIsStillAComment(t *testing.T) {
	for _, commands := range []string{"C #fade in\n1,2,3", "C1,2,3 #ff8000", "C # red\n1,2,3"} {
		if got := spell(mustRead(t, withScript(commands))[0]); got != "C1,2,3" {
			t.Errorf("%q reads as %s", commands, got)
		}
	}
}

func TestANameThatOnlyLooksTheSameSaysWhy(t *testing.T) {
	const composed, decomposed = "fum\u00e9e", "fume\u0301e"
	const hint = `"? It looks the same, but `
	source := strings.NewReplacer("USED", decomposed, "GIVEN", composed)
	wantOneFault(t, source.Replace("anime a { script { @USED } } anime GIVEN { script {} }"),
		source.Replace(`1:20: unknown child "USED"; did you mean "GIVEN`+hint+"this one is in decomposed Unicode (NFD)"))
	source = strings.NewReplacer("USED", composed, "GIVEN", decomposed)
	wantOneFault(t, source.Replace("anime a { script { N0..1$USED } } param GIVEN 1"),
		source.Replace(`1:25: unknown parameter "USED"; did you mean "GIVEN`+hint+"that one is in decomposed Unicode (NFD)"))
}

func TestEqualCommandsShareAnActionAndOthersNever(t *testing.T) {
	const commands = "(2 Z1 ) (2 Z1 Z1 ) Z1,1 Z0..1 Z0..1$1 Z1..0$1 Wr1 W1 (2 ~Z1 )"
	// With no room to spare, every command comes to the same few slots.
	for _, padding := range []int{0, 1 << 16} {
		a := mustRead(t, withScript(commands+strings.Repeat(" ", padding)))[0]
		s := a.Scripts[0]
		if got := spell(a); got != commands || len(s.Body(0)) != 1 || len(s.Body(3)) != 2 || s[4].Action != s[5].Action {
			t.Errorf("got %s, with loops of %d and %d", got, len(s.Body(0)), len(s.Body(3)))
		}
	}
}
