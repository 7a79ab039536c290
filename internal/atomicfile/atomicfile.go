// Package atomicfile writes a file so that a reader sees the old contents or the new, never a part.
package atomicfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write is [WriteFile] with what fill writes. Nothing is on disk until fill has succeeded.
func Write(name string, fill func(io.Writer) error) error {
	var data bytes.Buffer
	if err := fill(&data); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return WriteFile(name, data.Bytes())
}

// WriteFile replaces the file's contents with data. If anything fails the file is as it was.
// An existing file keeps its permissions, and a symbolic link is written through.
//
// Windows can't replace a file that another program has open, so one that stays open is overwritten in place.
// From the first call on, an interrupt waits for any file that is being written before it ends the program.
func WriteFile(name string, data []byte) error {
	if err := write(name, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, cause(err))
	}
	return nil
}

// cause drops the names from an error, since the temporary file's would only puzzle the reader.
func cause(err error) error {
	var pathError *fs.PathError
	var linkError *os.LinkError
	switch {
	case isLocked(err):
		return errLocked
	case errors.As(err, &pathError):
		return pathError.Err
	case errors.As(err, &linkError):
		return linkError.Err
	}
	return err
}

func write(name string, data []byte) error {
	old, err := os.Stat(name)
	if err != nil {
		return replace(name, data, nil)
	}
	// Opening it refuses a folder or a read-only file, which a rename wouldn't.
	f, err := openExisting(name)
	if err != nil {
		return err
	}
	if !old.Mode().IsRegular() {
		// A device or a pipe, such as /dev/stdout, must not be replaced.
		_, err := f.Write(data)
		return cmp.Or(err, f.Close())
	}
	if err := f.Close(); err != nil {
		return err
	}
	if name, err = filepath.EvalSymlinks(name); err != nil {
		return err
	}
	return replace(name, data, old)
}

func openExisting(name string) (f *os.File, err error) {
	err = retryWhile(isLocked, func() error {
		f, err = os.OpenFile(name, os.O_WRONLY, 0)
		return err
	})
	return f, err
}

// replace writes a temporary file and renames it. old is nil if the file is new.
func replace(name string, data []byte, old fs.FileInfo) error {
	release := holdInterrupts()
	defer release()
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(name), "."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // finds nothing after a rename
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := finish(temp, data); err != nil {
		return err
	}
	err = retryWhile(blocksRename, func() error { return os.Rename(temp.Name(), name) })
	if old != nil && blocksRename(err) {
		return overwrite(name, data)
	}
	return err
}

func overwrite(name string, data []byte) error {
	f, err := openExisting(name)
	if err != nil {
		return err
	}
	// Setting the size first means that a full disk, or a viewer's mapping of the file, stops this before it changes a byte.
	if err := f.Truncate(int64(len(data))); err != nil {
		return cmp.Or(err, f.Close())
	}
	return finish(f, data)
}

func finish(f *os.File, data []byte) error {
	_, err := f.Write(data)
	return cmp.Or(err, f.Sync(), f.Close())
}
