package atomicfile

import (
	"path/filepath"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// sharings are what a viewer may let other programs do to a file while it has it open.
var sharings = []uint32{0, syscall.FILE_SHARE_READ, syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE}

// lock opens a file as a viewer does.
func lock(t *testing.T, name string, sharing uint32) (unlock func()) {
	wide, err := syscall.UTF16PtrFromString(name)
	must(t, err)
	handle, err := syscall.CreateFile(wide, syscall.GENERIC_READ, sharing, nil, syscall.OPEN_EXISTING, 0, 0)
	must(t, err)
	return func() { must(t, syscall.CloseHandle(handle)) }
}

func TestAFileThatIsOpenElsewhereIsLeftAlone(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	must(t, WriteFile(name, []byte("old")))
	synctest.Test(t, func(t *testing.T) {
		for _, sharing := range sharings {
			unlock := lock(t, name, sharing)
			wantError(t, WriteFile(name, []byte("new")), "cannot write "+name+": another program has it open; close it there and try again")
			unlock()
			wantContents(t, name, "old", 0)
		}
	})
}

func TestABriefLockIsWaitedFor(t *testing.T) {
	name := filepath.Join(t.TempDir(), "out")
	synctest.Test(t, func(t *testing.T) {
		for _, sharing := range sharings {
			must(t, WriteFile(name, []byte("old")))
			time.AfterFunc(time.Second/2, lock(t, name, sharing))
			must(t, WriteFile(name, []byte("new")))
			wantContents(t, name, "new", 0)
		}
	})
}
