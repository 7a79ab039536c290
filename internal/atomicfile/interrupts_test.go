//go:build unix

package atomicfile

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The test binary writes the file that this variable names, over and over.
const asWriter = "ANIME_TEST_WRITE"

func TestAnInterruptLeavesNoTemporaryFile(t *testing.T) {
	text := strings.Repeat("new", 1<<18)
	for name := os.Getenv(asWriter); name != ""; {
		must(t, WriteFile(name, []byte(text)))
	}
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		// A program in the background or under nohup ignores some, and so would its child, but not those that it catches.
		caught := make(chan os.Signal, 1)
		signal.Notify(caught, s)
		defer signal.Stop(caught)

		name := filepath.Join(t.TempDir(), "out")
		writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), asWriter+"="+name)
		must(t, writer.Start())
		awaitTemporaryFile(t, filepath.Dir(name))
		must(t, writer.Process.Signal(s))
		_ = writer.Wait() // the status is checked below
		if status := writer.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != s {
			t.Errorf("after %v the writer ended with %v", s, writer.ProcessState)
		}
		wantContents(t, name, text, 0)
	}
}

func awaitTemporaryFile(t *testing.T, folder string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		entries, err := os.ReadDir(folder)
		must(t, err)
		if len(entries) > 0 && strings.HasSuffix(entries[0].Name(), ".tmp") {
			return
		}
	}
	t.Fatal("never saw a temporary file")
}
