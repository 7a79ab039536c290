package compile

import (
	"fmt"
	"testing"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

func TestFoldingTakesExactlyTheOpsOfItsTier(t *testing.T) {
	for code := range program.Code(program.CodeCount) {
		var refusal, want string
		func() {
			defer func() { refusal, _ = recover().(string) }()
			fold([]instruction{{op: program.Op{Code: code}}}, &syntax.Animation{Frames: 1})
		}()
		if !code.Runs(program.InDelta) {
			want = fmt.Sprintf("compile: op %d doesn't fold into a delta", code)
		}
		if refusal != want {
			t.Errorf("folding op %d says %q, want %q", code, refusal, want)
		}
	}
}
