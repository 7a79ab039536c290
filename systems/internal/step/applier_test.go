package step

import (
	"fmt"
	"testing"

	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
)

func TestAnOpWithNoKernelIsNeverIgnored(t *testing.T) {
	for code := range program.Code(program.CodeCount) {
		if code.Runs(program.InBlockOp) {
			continue
		}
		var refusal string
		func() {
			defer func() { refusal, _ = recover().(string) }()
			(&applier{applierScratch: new(applierScratch)}).apply(code, 0, kernel.Operand{})
		}()
		if want := fmt.Sprintf("step: op %d has no kernel", code); refusal != want {
			t.Errorf("applying op %d says %q, want %q", code, refusal, want)
		}
	}
}
