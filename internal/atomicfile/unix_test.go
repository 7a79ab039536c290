//go:build unix

package atomicfile

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func wantMode(t *testing.T, name string, want fs.FileMode) {
	t.Helper()
	info, err := os.Stat(name)
	must(t, err)
	if info.Mode() != want {
		t.Errorf("the mode is %v, want %v", info.Mode(), want)
	}
}

func TestLinksAndPermissionsSurvive(t *testing.T) {
	dir := t.TempDir()
	name, link := filepath.Join(dir, "out"), filepath.Join(dir, "link")
	must(t, os.Symlink(name, link))
	must(t, WriteFile(link, []byte("old")))
	wantContents(t, name, "old", 1)
	must(t, os.Chmod(name, 0o750))
	must(t, WriteFile(link, []byte("new")))
	wantContents(t, name, "new", 1)
	wantMode(t, name, 0o750)
}

func TestANewFileFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, nil))
	wantContents(t, name, "", 0)
	wantMode(t, name, 0o640)
}

// /dev/stdout is a link to such a name.
func TestAPipeIsWrittenTo(t *testing.T) {
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, WriteFile(fmt.Sprint("/dev/fd/", writer.Fd()), []byte("new")))
	must(t, writer.Close())
	if got, err := io.ReadAll(reader); err != nil || string(got) != "new" {
		t.Errorf("read %q: %v", got, err)
	}
	must(t, reader.Close())
}

func TestAReaderKeepsTheOldContents(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, []byte("old")))
	viewer, err := os.Open(name)
	must(t, err)
	must(t, WriteFile(name, []byte("longer")))
	wantContents(t, name, "longer", 0)
	if got, err := io.ReadAll(viewer); err != nil || string(got) != "old" {
		t.Errorf("read %q: %v", got, err)
	}
	must(t, viewer.Close())
}

func TestAFailedReplacementNamesOnlyTheOutputAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	// This name is allowed, but the temporary file's is longer and is not.
	name := filepath.Join(folder, fmt.Sprintf("%0255d", 0))
	wantError(t, WriteFile(name, []byte("new")), "cannot write "+name+": "+syscall.ENAMETOOLONG.Error())
	if entries, err := os.ReadDir(folder); err != nil || len(entries) > 0 {
		t.Errorf("the folder holds %v: %v", entries, err)
	}
}
