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
	sources    []*syntax.File
	// finders holds, by a source's name, where the files that it names are found.
	finders map[string]finder
	seen    map[string]bool
	files   fileSet
	images  imageSet
	meshes  meshSet
	sheets  sheetSet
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
		fsys: fsys, seen: map[string]bool{}, finders: map[string]finder{}, files: fileSet{}, sheets: newSheetSet(), origins: map[*syntax.Asset]*assetFile{},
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

// AddDraft adds an animation that has no source file. Its paths are relative to the top of the file system.
func (l *Loader) AddDraft(d *syntax.Draft) { l.add(d.Parse(&l.Report), l.finderIn(".")) }

// AddText adds source text that is in no file. Its paths are relative to the top of the file system.
func (l *Loader) AddText(name, text string) {
	l.add(syntax.Parse(name, []byte(text), &l.Report), l.finderIn("."))
}

func (l *Loader) add(source *syntax.File, find finder) {
	l.sources, l.finders[source.Name()] = append(l.sources, source), find
}

func (l *Loader) finderIn(folder string) finder {
	return func(name string) (*assetFile, error) { return l.files.read(l.fsys, assetPath(folder, name)) }
}

// Finish resolves what has been added, loads its images and meshes, and returns the checked animations.
func (l *Loader) Finish() ([]*syntax.Animation, error) {
	l.animations = syntax.ResolveWith(l.sources, &l.Report, syntax.Options{Partial: l.incomplete, ReadSheet: l.readSheet})
	for _, a := range l.animations {
		if !l.Report.Full() {
			l.attachAssets(a)
		}
	}
	if !l.incomplete {
		syntax.Check(l.animations, &l.Report)
	}
	l.images.awaitBuiltins()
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

// AddSource adds the contents of a .anime file.
func (l *Loader) AddSource(name string, data []byte) {
	l.add(syntax.Parse(name, data, &l.Report), l.finderIn(folderOf(name)))
}

// AddBundle adds the contents of a .animb file.
func (l *Loader) AddBundle(name string, data []byte) {
	b, err := bundle.Decode(data)
	if err != nil {
		l.fail(name, err)
		return
	}
	files := fileSet{}
	l.add(syntax.Parse(name, b.Source, &l.Report), func(name string) (*assetFile, error) {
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

func (l *Loader) attachAssets(a *syntax.Animation) {
	for _, t := range [...]*syntax.Texture{&a.Texture, &a.Shading.Mask.Texture} {
		t.Image = attach(l, &t.Asset, "image", l.images.builtin, l.images.get)
	}
	a.Mesh.Mesh = attach(l, &a.Mesh.Asset, "mesh", builtinMesh, l.meshes.get)
	if a.Packing != nil {
		if a.Texture.Kind == syntax.NoAsset {
			l.useSheetsImage(a)
		}
		l.checkFrames(a)
	}
	checkRect(a, l.origins[&a.Texture.Asset], &l.Report)
}

// A finder returns the file that a tex or a mesh field names.
type finder func(name string) (*assetFile, error)

// attach loads the image, mesh or sheet that a field names, and reports any error. It returns nil unless the field
// names a file or a built-in asset.
func attach[T any](l *Loader, asset *syntax.Asset, what string,
	builtin func(name string) (*T, error), get func(*assetFile, string) (*T, error)) (value *T) {
	// The copies that like makes share their original's faults, and a hint for each would be slow.
	if l.Report.Has(asset.File, asset.Pos) {
		return nil
	}
	var err error
	switch asset.Kind {
	case syntax.BuiltinAsset:
		value, err = builtin(asset.Name)
	case syntax.FileAsset:
		if l.origins[asset], err = l.finders[asset.File](asset.Name); err != nil {
			err = fmt.Errorf("missing %s %s: %w", what, syntax.Quote(asset.Name), err)
		} else {
			value, err = get(l.origins[asset], asset.Name)
		}
	case syntax.NoAsset, syntax.NumberedAsset:
	}
	if err != nil {
		l.Report.Add(asset.File, asset.Pos, "%v", err)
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
