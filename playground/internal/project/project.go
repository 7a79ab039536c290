// Package project holds the playground's one script with its images and meshes, and compiles them.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/assist"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// File is the script's name.
const File = "main.anime"

// ErrBroken says that there is nothing to play. The editor shows why.
var ErrBroken = errors.New("the script needs an animation, and no errors")

// ErrEmpty is the ErrBroken of a script that has no errors, and no animation either.
var ErrEmpty = fmt.Errorf("%w", ErrBroken)

// A Project is a script and its files.
type Project struct {
	// Assist answers the editor's questions about File.
	Assist *assist.Workspace

	source string
	files  folder
	// library is nil until the project as it stands is compiled.
	library *anime.Library
}

// New returns a project with that script and no files.
func New(source string) *Project {
	p := &Project{files: folder{}}
	p.Assist = assist.New(p.files)
	p.SetSource(source)
	return p
}

// SetSource replaces the script.
func (p *Project) SetSource(source string) {
	p.source, p.library = source, nil
	p.files[File] = &fstest.MapFile{Data: []byte(source)}
	p.Assist.SetText(File, source)
}

// SetAssets replaces the images and meshes.
func (p *Project) SetAssets(assets []bundle.File) {
	clear(p.files)
	for _, asset := range assets {
		p.files[asset.Name] = &fstest.MapFile{Data: asset.Data}
	}
	p.SetSource(p.source)
}

// Compile returns the script's library, or ErrBroken.
func (p *Project) Compile() (*anime.Library, error) {
	if p.library == nil {
		library, err := anime.Load(p.files, File)
		if err != nil {
			return nil, ErrBroken
		} else if len(library.Names()) == 0 {
			return nil, ErrEmpty
		}
		p.library = library
	}
	return p.library, nil
}

// Bundle returns what "animbin build" would write.
func (p *Project) Bundle() ([]byte, error) {
	loader := load.New(p.files)
	loader.AddFiles(File)
	if animations, err := loader.Finish(); err != nil || len(animations) == 0 {
		return nil, ErrBroken
	}
	return loader.Bundle().Encode()
}

// A folder finds a file by the last part of its path, ignoring letter case, since a browser doesn't say where a dropped file
// came from.
type folder fstest.MapFS

func (f folder) Open(name string) (fs.File, error) {
	base := path.Base(name)
	for known := range f {
		if f[base] == nil && strings.EqualFold(syntax.FoldName(known), syntax.FoldName(base)) {
			base = known
		}
	}
	return fstest.MapFS(f).Open(base)
}
