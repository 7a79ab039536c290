package load

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// OS opens the machine's files by the names that a command line uses. Unlike a true fs.FS, it accepts absolute paths and
// paths that go through "..".
var OS fs.FS = osFS{}

type osFS struct{}

func (osFS) Open(name string) (fs.File, error)     { return os.Open(name) }
func (osFS) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// AssetPath returns the path of an image or a mesh that a source file names. A relative name starts from that file's folder.
func AssetPath(source, name string) string { return assetPath(folderOf(source), name) }

func assetPath(dir, written string) string {
	name := strings.ReplaceAll(written, `\`, "/")
	if path.IsAbs(name) || filepath.IsAbs(name) {
		return clean(name)
	}
	return filepath.ToSlash(filepath.Join(dir, name))
}

// Names use forward slashes, but these functions work on them with package filepath. Package path would merge the two
// slashes that start the name of a Windows share.
func clean(name string) string    { return filepath.ToSlash(filepath.Clean(name)) }
func folderOf(name string) string { return filepath.ToSlash(filepath.Dir(name)) }
func volumeOf(name string) string { return filepath.ToSlash(filepath.VolumeName(name)) }

const wildcards = "*?["

var errNoFileSystem = errors.New("no file system was given")

// Match returns the files that a pattern names, in order.
func Match(fsys fs.FS, pattern string) ([]string, error) {
	if fsys == nil {
		return nil, errNoFileSystem
	}
	pattern = clean(pattern)
	// A pattern that is the exact name of a file means that file, even if it has wildcards, as "fire[2].anime" does.
	_, err := fs.Stat(fsys, pattern)
	if err == nil {
		return []string{pattern}, nil
	}
	if !strings.ContainsAny(pattern[len(volumeOf(pattern)):], wildcards) {
		return nil, whyNotFound(fsys, pattern, err)
	}
	names, err := glob(fsys, pattern)
	if err != nil {
		return nil, err
	}
	// As in a shell, wildcards pass over hidden files, which editors and macOS leave beside the real ones.
	hidden := func(name string) bool { return strings.HasPrefix(path.Base(name), ".") }
	names = slices.DeleteFunc(names, func(name string) bool {
		info, err := fs.Stat(fsys, name)
		return hidden(name) && !hidden(pattern) || err == nil && info.IsDir()
	})
	if len(names) == 0 {
		return nil, whyNoMatch(fsys, pattern)
	}
	return names, nil
}

// glob is fs.Glob for patterns that may be absolute. fs.Glob knows nothing of roots and volumes, so the root is taken off
// the pattern and put back on each result.
func glob(fsys fs.FS, pattern string) ([]string, error) {
	relative := strings.TrimPrefix(pattern[len(volumeOf(pattern)):], "/")
	root := strings.TrimSuffix(pattern, relative)
	if root == "" {
		return fs.Glob(fsys, pattern)
	}
	names, err := fs.Glob(rootFS{fsys, root}, relative)
	for i := range names {
		names[i] = root + names[i]
	}
	return names, err
}

type rootFS struct {
	fsys fs.FS
	root string
}

func (r rootFS) Open(name string) (fs.File, error) { return r.fsys.Open(clean(r.root + name)) }
