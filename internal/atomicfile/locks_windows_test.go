package atomicfile

import (
	"path/filepath"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// lock opens a file as a viewer does that lets others only read it.
func lock(t *testing.T, name string) (unlock func()) {
	wide, err := syscall.UTF16PtrFromString(name)
	must(t, err)
	handle, err := syscall.CreateFile(wide, syscall.GENERIC_READ, syscall.FILE_SHARE_READ, nil, syscall.OPEN_EXISTING, 0, 0)
	must(t, err)
	return func() { must(t, syscall.CloseHandle(handle)) }
}

func TestALockedFileIsRefusedByName(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, []byte("old")))
	defer lock(t, name)()
	wantError(t, WriteFile(name, []byte("new")), "cannot write "+name+": another program has it open; close it there and try again")
	wantContents(t, name, "old", 0)
}

func TestAPassingLockIsWaitedFor(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, []byte("old")))
	synctest.Test(t, func(t *testing.T) {
		time.AfterFunc(time.Second/2, lock(t, name))
		must(t, WriteFile(name, []byte("new")))
		wantContents(t, name, "new", 0)
	})
}
