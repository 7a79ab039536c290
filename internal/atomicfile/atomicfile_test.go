package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContents(t *testing.T, name, want string, siblings int) {
	t.Helper()
	got, err := os.ReadFile(name)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(name))
	must(t, err)
	if string(got) != want || len(entries) != siblings+1 {
		t.Errorf("the file holds %.40q, want %.40q; the folder holds %v", got, want, entries)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || err.Error() != want {
		t.Errorf("got the error %v, want %s", err, want)
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, []byte("old")))
	broken := errors.New("broken")
	err := Write(name, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<16))
		wantContents(t, name, "old", 0) // So a crash here would leave nothing behind.
		return errors.Join(err, broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("got error %v", err)
	}
	wantContents(t, name, "old", 0)
}

func TestMissingFolder(t *testing.T) {
	if err := WriteFile(filepath.Join(t.TempDir(), "no", "out"), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got error %v", err)
	}
}
