package load

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/packed"
	"github.com/anime/anime/internal/lang/syntax"
)

// Bundle returns the loader's source files and assets as a bundle. Call it after Finish. Images, meshes and sheets are stored under
// their base names, so that the result doesn't depend on the folder that they were read from.
func (l *Loader) Bundle() *bundle.Bundle {
	var b bundle.Bundle
	names := map[*assetFile]string{}
	var files []*assetFile
	namer := fileNamer{}
	paths := map[string]map[syntax.Pos]string{}
	for _, a := range l.animations {
		for _, asset := range a.Assets() {
			file := l.origins[asset]
			if file == nil {
				continue
			}
			if names[file] == "" {
				names[file] = namer.unique(bundle.PlainName(path.Base(file.name)))
				b.Files = append(b.Files, bundle.File{Name: names[file], Data: file.data})
				files = append(files, file)
			}
			// A sheet's own image is named in the JSON, and not in the source.
			if asset == &a.Texture.Asset && a.Packing != nil && asset.File == a.SheetFile.File && asset.Pos == a.SheetFile.Pos {
				continue
			}
			if paths[asset.File] == nil {
				paths[asset.File] = map[syntax.Pos]string{}
			}
			paths[asset.File][asset.Pos] = names[file]
		}
	}
	for i, file := range files {
		if image := l.sheets.images[file]; image != nil && l.sheets.parsed[file].value.Image != names[image] {
			b.Files[i].Data = packed.WithImage(file.data, names[image])
		}
	}
	b.Source = syntax.Join(l.sources, paths)
	return &b
}

// Inputs returns the names of the files that were read, images, meshes and sheets included.
func (l *Loader) Inputs() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(l.seen)), maps.Keys(l.files))
}

// A fileNamer counts the uses of each name, in lower case since some file systems ignore case.
type fileNamer map[string]int

func (n fileNamer) unique(name string) string {
	for {
		key := strings.ToLower(name)
		n[key]++
		if n[key] == 1 {
			return name
		}
		extension := path.Ext(name)
		name = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n[key], extension)
	}
}
