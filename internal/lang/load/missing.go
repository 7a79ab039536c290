package load

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/anime/anime/internal/lang/syntax"
)

// whyNotFound turns the error from looking for a file into one that names the likely cause.
func whyNotFound(fsys fs.FS, name string, err error) error {
	fsys = unwrap(fsys)
	switch {
	case !utf8.ValidString(name):
		return errors.New("its path is not UTF-8, but Shift-JIS or another older encoding: save the source as UTF-8")
	case fsys != OS && !fs.ValidPath(name):
		return errors.New("it lies outside the file system that is being read")
	case !errors.Is(err, fs.ErrNotExist):
		return withoutPath(err)
	}
	if err := missingFolder(fsys, name); err != nil {
		return err
	}
	return errors.New("no such file" + hintBeside(fsys, name, func(entry fs.DirEntry) bool {
		return strings.EqualFold(path.Ext(entry.Name()), path.Ext(name))
	}))
}

func whyNoMatch(fsys fs.FS, pattern string) error {
	volume := len(volumeOf(pattern))
	fixed := pattern[:volume+strings.IndexAny(pattern[volume:], wildcards)]
	if err := missingFolder(unwrap(fsys), fixed); err != nil {
		return errors.New("no file matches this pattern: " + err.Error())
	}
	return errors.New("no file matches this pattern")
}

func unwrap(fsys fs.FS) fs.FS {
	if wrapper, ok := fsys.(interface{ Unwrap() fs.FS }); ok {
		return wrapper.Unwrap()
	}
	return fsys
}

// missingFolder returns an error that names the first folder in a file's path that doesn't exist, or nil if all do.
func missingFolder(fsys fs.FS, name string) error {
	for i := len(volumeOf(name)) + 1; i < len(name); i++ {
		if name[i] != '/' {
			continue
		}
		folder := name[:i]
		if _, err := fs.Stat(fsys, folder); errors.Is(err, fs.ErrNotExist) {
			hint := hintBeside(fsys, folder, func(entry fs.DirEntry) bool { return !entry.Type().IsRegular() })
			return errors.New("there is no folder " + syntax.Quote(path.Base(folder)) + hint)
		} else if err != nil {
			break
		}
	}
	return nil //nolint:nilerr // a folder that can't be read is not missing
}

// hintBeside returns a "did you mean" hint for a missing name. The candidates are the entries of the same folder for which
// alike returns true.
func hintBeside(fsys fs.FS, name string, alike func(fs.DirEntry) bool) string {
	entries, _ := fs.ReadDir(fsys, folderOf(name)) // only for the hint
	var names []string
	for _, entry := range entries {
		if alike(entry) {
			names = append(names, entry.Name())
		}
	}
	return syntax.Hint(path.Base(name), names)
}
