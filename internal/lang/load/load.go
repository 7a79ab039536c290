// Package load turns files into checked animations with their images and meshes.
package load

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/nilcheck"
)

// Files loads the sources and bundles that match the patterns into one name space.
// A non-nil error is a syntax.Errors.
func Files(fsys fs.FS, patterns ...string) ([]*syntax.Animation, error) {
	l := New(fsys)
	l.AddFiles(patterns...)
	return l.Finish()
}

// A Loader gathers the animations of one library.
type Loader struct {
	// Report holds the errors so far, and the source text from which it quotes their lines.
	Report syntax.Report

	fsys       fs.FS
	animations []*syntax.Animation
	params     []syntax.Param
	seen       map[string]bool
	files      fileSet
	images     imageSet
	meshes     meshSet
	// origins maps each tex or mesh field that names a file to that file.
	origins map[*syntax.Asset]*assetFile
	// incomplete is set if a source couldn't be read. Finish then skips the checks between animations, which would report
	// that file's animations as unknown.
	incomplete bool
}

// New returns a loader that reads from fsys, which may be nil.
func New(fsys fs.FS) *Loader {
	if nilcheck.IsNil(fsys) {
		fsys = nil
	}
	return &Loader{
		fsys: fsys, seen: map[string]bool{}, files: fileSet{}, origins: map[*syntax.Asset]*assetFile{},
		images: imageSet{images: map[*assetFile]decoded[image.RGBA]{}}, meshes: meshSet{parsed: map[*assetFile]decoded[mesh.Mesh]{}},
	}
}

// AddFiles reads each file that matches a pattern, once.
func (l *Loader) AddFiles(patterns ...string) {
	if len(patterns) == 0 {
		l.fail("", errors.New(`no files were named: give a pattern such as "*.anime"`))
	}
	for _, pattern := range patterns {
		names, err := Match(l.fsys, pattern)
		if err != nil {
			l.fail(pattern, err)
		}
		for _, name := range names {
			if !l.seen[name] && !l.Report.Full() {
				l.seen[name] = true
				l.addFile(name)
			}
		}
	}
}

// Add adds an animation that has no source file. Its paths are relative to the top of the file system.
func (l *Loader) Add(a *syntax.Animation) {
	l.add(a, func(name string) (*assetFile, error) { return l.files.read(l.fsys, assetPath(".", name)) })
}

// Declare adds parameters to the library.
func (l *Loader) Declare(params ...syntax.Param) { l.params = append(l.params, params...) }

func (l *Loader) parse(name string, source []byte) []*syntax.Animation {
	animations, params := syntax.Parse(name, source, &l.Report)
	l.Declare(params...)
	return animations
}

// Finish checks the animations against each other and returns them.
func (l *Loader) Finish() ([]*syntax.Animation, error) {
	l.images.awaitBuiltins()
	if !l.incomplete {
		l.params = syntax.Check(l.animations, l.params, &l.Report)
	}
	if err := l.Report.Err(); err != nil {
		return nil, err
	}
	return l.animations, nil
}

func (l *Loader) fail(file string, err error) {
	l.incomplete = true
	l.Report.Add(file, syntax.Pos{}, "%v", err)
}

func (l *Loader) addFile(name string) {
	isBundle := strings.EqualFold(path.Ext(name), bundle.Extension)
	limit := syntax.MaxFileSize
	if isBundle {
		limit = bundle.MaxSize
	}
	data, err := Read(l.fsys, name, limit)
	switch {
	case errors.As(err, new(tooLarge)) && !isBundle:
		l.incomplete = true
		l.Report.Add(name, syntax.Pos{Line: 1, Column: 1}, "%v", err)
	case err != nil:
		l.fail(name, err)
	case isBundle || bundle.HasMagic(data):
		l.AddBundle(name, data)
	default:
		l.AddSource(name, data)
	}
}

// AddSource adds the animations and parameters in the contents of a .anime file.
func (l *Loader) AddSource(name string, data []byte) {
	for _, a := range l.parse(name, data) {
		l.add(a, func(name string) (*assetFile, error) { return l.files.read(l.fsys, AssetPath(a, name)) })
	}
}

// AddBundle adds the animations and parameters in the contents of a .animb file.
func (l *Loader) AddBundle(name string, data []byte) {
	b, err := bundle.Decode(data)
	if err != nil {
		l.fail(name, err)
		return
	}
	files := fileSet{}
	for _, a := range l.parse(name, b.Source) {
		l.add(a, func(name string) (*assetFile, error) {
			data, found := b.File(name)
			if !found {
				return nil, errors.New("it is not in the bundle")
			}
			if files[name] == nil {
				files[name] = &assetFile{name: name, data: data}
			}
			return files[name], nil
		})
	}
}

// add adds an animation, and loads its image and its mesh. find returns the file that a tex or a mesh field names.
func (l *Loader) add(a *syntax.Animation, find finder) {
	l.animations = append(l.animations, a)
	if !l.Report.Full() {
		a.Texture.Image = attach(l, a, &a.Texture.Asset, "image", find, l.images.builtin, l.images.get)
		a.Mesh.Mesh = attach(l, a, &a.Mesh.Asset, "mesh", find, builtinMesh, l.meshes.get)
		checkRect(a, l.origins[&a.Texture.Asset], &l.Report)
	}
}

type finder func(name string) (*assetFile, error)

// attach loads the image or mesh that one of a's fields names, and reports any error. It returns nil unless the field
// names a file or a built-in asset.
func attach[T image.RGBA | mesh.Mesh](l *Loader, a *syntax.Animation, asset *syntax.Asset, what string, find finder,
	builtin func(name string) (*T, error), get func(*assetFile, string) (*T, error)) (value *T) {
	var err error
	switch asset.Kind {
	case syntax.BuiltinAsset:
		value, err = builtin(asset.Name)
	case syntax.FileAsset:
		if l.origins[asset], err = find(asset.Name); err != nil {
			err = fmt.Errorf("missing %s %s: %w", what, syntax.Quote(asset.Name), err)
		} else {
			value, err = get(l.origins[asset], asset.Name)
		}
	case syntax.NoAsset, syntax.NumberedAsset:
	}
	if err != nil {
		l.Report.Add(a.File, asset.Pos, "%v", err)
	}
	return value
}

type tooLarge int

func (limit tooLarge) Error() string { return fmt.Sprintf("the file is over %d MiB", int(limit)>>20) }

// Read returns a file's contents, unless there are more than limit bytes.
// Its errors leave out the name, which the caller puts in front.
func Read(fsys fs.FS, name string, limit int) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = f.Close() }()
	var data bytes.Buffer
	switch info, err := f.Stat(); {
	case err != nil:
	case info.IsDir():
		return nil, errors.New("it is a folder, not a file")
	case info.Size() > int64(limit):
		return nil, tooLarge(limit)
	default:
		data.Grow(max(int(info.Size()), 0) + bytes.MinRead)
	}
	if _, err = data.ReadFrom(io.LimitReader(f, int64(limit)+1)); err == nil && data.Len() > limit {
		return nil, tooLarge(limit)
	}
	return data.Bytes(), withoutPath(err)
}

func withoutPath(err error) error {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		return pathError.Err
	}
	return err
}
