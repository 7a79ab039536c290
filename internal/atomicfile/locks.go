package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// These are Windows' error codes.
const (
	accessDenied     syscall.Errno = 5
	sharingViolation syscall.Errno = 32
)

// A virus scanner, or a game that is reloading the file, closes it within this time.
const (
	retries    = 20
	retryPause = 50 * time.Millisecond
)

var errLocked = errors.New("another program has it open; close it there and try again")

// isLocked reports whether Windows refused because another program has the file open.
// If that program allows others to write, the file can be opened, and it is the rename that is denied.
func isLocked(err error) bool {
	renaming := errors.As(err, new(*os.LinkError))
	return runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || renaming && errors.Is(err, accessDenied))
}

func retryWhileLocked(try func() error) error {
	for range retries {
		if err := try(); !isLocked(err) {
			return err
		}
		time.Sleep(retryPause)
	}
	return errLocked
}
