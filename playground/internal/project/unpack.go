package project

import (
	"errors"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/packed"
	"github.com/anime/anime/internal/lang/syntax"
)

// refusedImages are formats that the loader refuses. They are passed to it all the same, since its error says what to do about them.
var refusedImages = []string{".tga", ".dds", ".tif", ".tiff", ".psd"}

// Unpack reads a dropped file. The source is nil for an image, a mesh or a packed sheet, which is checked as a script would check it.
// A script may have errors, which are for the editor to show.
func Unpack(name string, data []byte) (source *string, assets []bundle.File, err error) {
	extension := strings.ToLower(path.Ext(name))
	name = bundle.PlainName(name)
	switch {
	case extension == bundle.Extension || bundle.HasMagic(data):
		b, err := bundle.Decode(data)
		if err != nil {
			return nil, nil, err
		}
		data, assets = b.Source, b.Files
	case slices.Contains(load.ImageExtensions, extension) || slices.Contains(refusedImages, extension):
		return nil, []bundle.File{{Name: name, Data: data}}, check("tex", name, data)
	case extension == ".obj":
		return nil, []bundle.File{{Name: name, Data: data}}, check("mesh", name, data)
	case extension == ".json":
		_, err := packed.Parse(data)
		return nil, []bundle.File{{Name: name, Data: data}}, err
	case extension != ".anime" && extension != ".txt":
		return nil, nil, errors.New("the playground takes PNG, JPEG, GIF, BMP, WebP, OBJ, .anime, .animb, .json, .plist, .pex and .p files")
	}
	text, err := syntax.Decode(data)
	if err != nil || strings.Contains(text, "\x00") {
		return nil, nil, errors.New("it isn't text in UTF-8, or in UTF-16 with a byte-order mark")
	}
	return &text, assets, nil
}

func check(field, name string, data []byte) error {
	// A plain name has no quote in it.
	source := "anime a { " + field + ` "` + name + `" size 1 script { W1 } }`
	_, err := anime.Load(folder{File: {Data: []byte(source)}, name: &fstest.MapFile{Data: data}}, File)
	if fault := (*anime.Error)(nil); errors.As(err, &fault) {
		return errors.New(fault.Cause)
	}
	return err
}
