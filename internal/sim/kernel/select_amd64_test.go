//go:build !purego

package kernel

import (
	"os"
	"regexp"
	"testing"

	"golang.org/x/sys/cpu"
)

// forEachForm runs a test with each form of the kernels selected in turn.
// It skips a form that this processor can't run, and .ci/run prints a warning for each such skip.
func forEachForm(t *testing.T, test func(*testing.T)) {
	defer func(chosen uint8) { vectorRows = chosen }(vectorRows)
	for _, form := range []struct {
		name string
		rows uint8
		runs bool
	}{
		{"AVX-512", 16, hasAVX512()},
		{"AVX2", 8, cpu.X86.HasAVX2},
		// Here the assembly only jumps to the portable form, which checks that it passes the arguments on.
		{"fallback", 0, true},
	} {
		t.Run(form.name, func(t *testing.T) {
			if !form.runs {
				t.Skipf("the %s kernels are NOT TESTED, because this processor can't run them", form.name)
			}
			vectorRows = form.rows
			test(t)
		})
	}
}

// An AVX-512 register in the AVX2 form would go unnoticed on a processor that has both.
func TestAVX2FormKeepsToItsOwnRegisters(t *testing.T) {
	assembly, err := os.ReadFile("kernels_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	forms := regexp.MustCompile(`(?s)\navx2:.*?\ndone:`).FindAll(assembly, -1)
	if len(forms) != len(twins) {
		t.Fatalf("%d forms of %d kernels", len(forms), len(twins))
	}
	for _, form := range forms {
		if found := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+|BCST)\b`).Find(form); found != nil {
			t.Errorf("it uses %s", found)
		}
	}
}
