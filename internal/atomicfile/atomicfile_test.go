package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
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
		wantContents(t, name, "old", 0) // so a crash here would leave nothing behind
		return errors.Join(err, broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("got error %v", err)
	}
	wantContents(t, name, "old", 0)
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	dir := t.TempDir()
	name, link := filepath.Join(dir, "out"), filepath.Join(dir, "link")
	must(t, os.WriteFile(name, []byte("old"), 0o600))
	must(t, os.Symlink(name, link))
	must(t, WriteFile(link, []byte("new")))
	wantContents(t, name, "new", 1)
	info, err := os.Stat(name)
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestMissingFolder(t *testing.T) {
	if err := WriteFile(filepath.Join(t.TempDir(), "no", "out"), nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got error %v", err)
	}
}

func TestAFileThatAViewerHasOpenIsReplaced(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, []byte("old")))
	viewer, err := os.Open(name)
	must(t, err)
	defer func() { must(t, viewer.Close()) }()
	for _, text := range []string{"longer", "s"} {
		must(t, WriteFile(name, []byte(text)))
		wantContents(t, name, text, 0)
	}
}

func TestAFailedRenameNamesOnlyTheOutput(t *testing.T) {
	folder := t.TempDir()
	// The name is too long, and the temporary one is not.
	name := filepath.Join(folder, strings.Repeat("n", 300))
	err := WriteFile(name, []byte("new"))
	var code syscall.Errno
	if !errors.As(err, &code) {
		t.Fatalf("got the error %v", err)
	}
	wantError(t, err, "cannot write "+name+": "+code.Error())
	if entries, err := os.ReadDir(folder); err != nil || len(entries) > 0 {
		t.Errorf("the folder holds %v: %v", entries, err)
	}
}
