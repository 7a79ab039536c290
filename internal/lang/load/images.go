package load

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/anime/anime/internal/asset/exif"
	"github.com/anime/anime/internal/asset/texture"
	"github.com/anime/anime/internal/lang/syntax"
)

const (
	// MaxImageSide bounds an image's width and height, in pixels.
	MaxImageSide = 8192
	// maxPixels bounds all of a library's images together, since a small file can decode to 256 MiB.
	maxPixels = 4 * MaxImageSide * MaxImageSide
)

// An imageSet decodes each image of a library once.
type imageSet struct {
	// begun names the built-in textures that awaitBuiltins must wait for.
	begun  []string
	images map[*assetFile]decoded[image.RGBA]
	pixels int
}

// builtin returns a built-in texture. Another goroutine may still be painting it, so its pixels must not be read until
// awaitBuiltins returns.
func (s *imageSet) builtin(name string) (*image.RGBA, error) {
	img, known := texture.Begin(name)
	if !known {
		return nil, unknownBuiltin("texture", name, texture.Names())
	}
	if !slices.Contains(s.begun, name) {
		s.begun = append(s.begun, name)
	}
	return img, nil
}

func (s *imageSet) awaitBuiltins() {
	for _, name := range s.begun {
		texture.Builtin(name)
	}
}

// get returns the image in a file. name is how the tex field spells the file, for messages.
func (s *imageSet) get(file *assetFile, name string) (*image.RGBA, error) {
	img, err := once(s.images, file, s.decode)
	if err != nil {
		return nil, fmt.Errorf("image %s: %w", syntax.Quote(name), err)
	}
	return img, nil
}

func (s *imageSet) decode(file *assetFile) (*image.RGBA, error) {
	format, err := formatOf(file)
	if err != nil {
		return nil, err
	}
	config, err := format.config(bytes.NewReader(file.data))
	switch {
	case err != nil:
		return nil, undecodable(err)
	case config.Width > MaxImageSide || config.Height > MaxImageSide:
		return nil, fmt.Errorf("it is %dx%d, and a side may be %d at most", config.Width, config.Height, MaxImageSide)
	case config.Width == 0 || config.Height == 0:
		return nil, errors.New("it has no pixels")
	case s.pixels+config.Width*config.Height > maxPixels:
		return nil, fmt.Errorf("with it the library's images would take over %d MiB", maxPixels>>18)
	}
	s.pixels += config.Width * config.Height
	return sharedImages.get(file.data, func(data []byte) (*image.RGBA, error) { return format.pixels(data, config) })
}

func (f *imageFormat) pixels(data []byte, config image.Config) (*image.RGBA, error) {
	img, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, undecodable(err)
	}
	// A GIF's first frame may be only a part of the whole.
	pixels := image.NewRGBA(image.Rect(0, 0, config.Width, config.Height))
	draw.Draw(pixels, img.Bounds(), img, img.Bounds().Min, draw.Src)
	return exif.Read(data).Apply(pixels), nil
}

// checkRect reports a rect that lies outside its image or, if the image isn't known yet, outside the largest one allowed.
// file is the image's file, or nil if it has none.
func checkRect(a *syntax.Animation, file *assetFile, report *syntax.Report) {
	rect := fmt.Sprintf("rect %d,%d,%d,%d", a.Rect[0], a.Rect[1], a.Rect[2], a.Rect[3])
	if img := a.Texture.Image; img != nil && !a.Area().In(img.Rect) {
		turned := ""
		if file != nil && exif.Read(file.data) != exif.Upright {
			turned = " once it is turned as its EXIF orientation says"
		}
		report.Add(a.File, a.RectPos, "%s is outside the image, which is %dx%d%s", rect, img.Rect.Dx(), img.Rect.Dy(), turned)
	} else if !a.Area().In(image.Rect(0, 0, MaxImageSide, MaxImageSide)) {
		report.Add(a.File, a.RectPos, "%s is outside any image: a side may be %d at most", rect, MaxImageSide)
	}
}
