// Package atomicfile writes a program's output so that a failure never damages the file that was there.
//
// The library atomicwriter does the replacing. This package adds what a command line expects and the library
// refuses or leaves out: symbolic links, devices such as /dev/stdout, the umask, and Windows' locks.
package atomicfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Write calls [WriteFile] with what fill writes. Nothing is on disk until fill has succeeded.
func Write(name string, fill func(io.Writer) error) error {
	var data bytes.Buffer
	if err := fill(&data); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return WriteFile(name, data.Bytes())
}

// WriteFile replaces the file's contents with data. If anything fails, the file is left as it was.
// An existing file keeps its permissions, and a symbolic link is written through.
//
// Windows can't replace a file that another program has open, so it is an error if one stays open for a second.
func WriteFile(name string, data []byte) error {
	if err := retryWhileLocked(func() error { return write(name, data) }); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, cause(err))
	}
	return nil
}

func write(name string, data []byte) error {
	_, err := os.Stat(name)
	isNew := errors.Is(err, fs.ErrNotExist)
	// Opening the file refuses a read-only one, which a rename wouldn't, and gives a new one the permissions that the umask allows.
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		// A device or a pipe must be written to, not replaced.
		_, err := f.Write(data)
		return cmp.Or(err, f.Close())
	}
	if err := cmp.Or(err, f.Close()); err != nil {
		return err
	}
	if name, err = filepath.EvalSymlinks(name); err != nil {
		return err
	}
	if err = atomicwriter.WriteFile(name, data, info.Mode().Perm()); err != nil && isNew {
		_ = os.Remove(name) // The failure to write is the error worth reporting.
	}
	return err
}

// cause drops the file names from an error, since the temporary file's name would only puzzle the reader.
func cause(err error) error {
	var pathError *fs.PathError
	var linkError *os.LinkError
	switch {
	case errors.As(err, &pathError):
		return pathError.Err
	case errors.As(err, &linkError):
		return linkError.Err
	}
	return err
}
