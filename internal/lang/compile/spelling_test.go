package compile_test

import (
	"reflect"
	"testing"

	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/dev/enginetest"
	"github.com/anime/anime/internal/sim/program"
)

func TestWordsCompileToTheSameOpsAsLetters(t *testing.T) {
	compile := func(script string) program.Library {
		library := enginetest.CompileText(t, `const up 0,2,0  const few 2..5  const red "#ff0000"
			anime a { tex 1 texdev 4,2 size 1 script { `+script+` } } anime b { script { W1 } }`)
		code := *(*compiled.Library)(library).Program()
		// These are worked out from the text, on demand.
		code.Facts = nil
		return code
	}
	for words, letters := range map[string]string{
		"place 1,2,3 move 0..1,0,0 speed 0,1,0 push 0,-1,0 drag 0.5 wait 3":        "P1,2,3 M0..1,0,0 S0,1,0 G0,-1,0 D0.5 W3",
		"scatter 2,90 throw 1..2,0..20 orbit 9 floor 0.5,1 wait 1 restart":         "O2,90 B1..2,0..20 Y9 K0.5,1 W1 EL",
		"frame 3 wait 1 frame next wait 1 frame random grow 1,2 rotate 9,1 wait 1": "A3 W1 An W1 Ar Z1,2 R9,1 W1",
		"brighten -8,4 color 1,2,3,4 hue 30 blend add light 5 event 7 wait 1 end":  "V-8,4 C1,2,3,4 H30 T1 F5 N7 W1 EE",
		"ball 1 disc 2 turn 3 aim scale 2 toward 0.5 emit b, 3 wait 1":             "!ball 1 !disc 2 !turn 3 !aim !scale 2 !toward 0.5 @b,3 W1",
		"over 9 { noise 1,2 pull 1,2 bounce 0.5 } forever { land emit b }":         "(9 !noise 1,2 !pull 1,2 !bounce 0.5 W1) (L !land @b W1)",
		"repeat 3 { over 2..4 { ~>grow 1 } } repeat { wait 2 }":                    "(3 (2..4 ~>Z1 W1)) (L W2)",
		"throw 30..90/s over 0.5..1.5s { push 0,-900/s2,0 }":                       "B0.5..1.5 (30..90 G0,-0.25,0 W1)",
		"speed -$up color $red over $few { ~move $up }":                            "S0,-2,0 C128,0,0 (2..5 ~M0,2,0 W1)",
	} {
		if got, want := compile(words), compile(letters); !reflect.DeepEqual(got, want) {
			t.Errorf("%s compiles to\n%+v\nand %s to\n%+v", words, got.Ops, letters, want.Ops)
		}
	}
}
