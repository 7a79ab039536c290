package load

import (
	"errors"
	"io/fs"

	"github.com/anime/anime/internal/lang/bundle"
)

// An assetFile holds the bytes of an image, a mesh or a sheet, or the error from reading it.
type assetFile struct {
	name string
	data []byte
	err  error
}

// A fileSet caches a library's asset files by name, so that each is read once.
type fileSet map[string]*assetFile

func (s fileSet) read(fsys fs.FS, name string) (*assetFile, error) {
	if file := s[name]; file != nil {
		return file, nil
	}
	if fsys == nil {
		return nil, errNoFileSystem
	}
	// Opening a pipe or a terminal could block for ever.
	if info, err := fs.Stat(fsys, name); err != nil {
		return nil, whyNotFound(fsys, name, err)
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file := &assetFile{name: name}
	file.data, file.err = Read(fsys, name, bundle.MaxSize)
	s[name] = file
	return file, nil
}

// A decoded is the result of decoding a file.
type decoded[T any] struct {
	value *T
	err   error
}

// once returns the result of decoding a file. It calls decode only the first time, and caches the result in results.
func once[T any](results map[*assetFile]decoded[T], file *assetFile, decode func(*assetFile) (*T, error)) (*T, error) {
	result, tried := results[file]
	if !tried {
		if result.err = file.err; result.err == nil {
			result.value, result.err = decode(file)
		}
		results[file] = result
	}
	return result.value, result.err
}
