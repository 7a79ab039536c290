package atomicfile

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// Windows' error codes.
const (
	accessDenied     syscall.Errno = 5
	sharingViolation syscall.Errno = 32
	lockViolation    syscall.Errno = 33
	userMappedFile   syscall.Errno = 1224
)

// A virus scanner, or a game that is reloading the file, lets go of it within this time.
const (
	retries    = 20
	retryPause = 50 * time.Millisecond
)

var errLocked = errors.New("another program has it open; close it there and try again")

// isLocked reports whether another program has the file open and lets no one else change it.
func isLocked(err error) bool {
	return runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || errors.Is(err, lockViolation) || errors.Is(err, userMappedFile))
}

// blocksRename reports whether a rename may have failed because either file is open, even if only for reading.
func blocksRename(err error) bool {
	return isLocked(err) || runtime.GOOS == "windows" && errors.Is(err, accessDenied)
}

func retryWhile(passing func(error) bool, try func() error) error {
	err := try()
	for i := 0; i < retries && passing(err); i++ {
		time.Sleep(retryPause)
		err = try()
	}
	return err
}
