package load

import (
	"fmt"
	"image"
	"path"
	"strings"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/packed"
	"github.com/anime/anime/internal/lang/syntax"
)

// A sheetSet parses each packed sheet of a library once.
type sheetSet struct {
	parsed    map[*assetFile]decoded[packed.Sheet]
	sequences map[taggedSheet]decoded[packed.Sequence]
	// images holds the file of each sheet whose own image is in use.
	images  map[*assetFile]*assetFile
	checked map[checkedFrames]bool
}

type checkedFrames struct {
	packing *material.Packing
	image   image.Point
}

type taggedSheet struct {
	file *assetFile
	tag  string
}

func newSheetSet() sheetSet {
	return sheetSet{map[*assetFile]decoded[packed.Sheet]{}, map[taggedSheet]decoded[packed.Sequence]{}, map[*assetFile]*assetFile{}, map[checkedFrames]bool{}}
}

// readSheet is the loader's syntax.SheetReader.
func (l *Loader) readSheet(a *syntax.Animation) *syntax.Sequence {
	sheet := attach(l, &a.SheetFile, "sheet", nil, func(file *assetFile, name string) (*packed.Sheet, error) {
		sheet, err := once(l.sheets.parsed, file, func(file *assetFile) (*packed.Sheet, error) { return packed.Parse(file.data) })
		if err != nil {
			return nil, fmt.Errorf("sheet %s: %w", syntax.Quote(name), err)
		}
		return sheet, nil
	})
	if sheet == nil {
		return nil
	}
	key := taggedSheet{l.origins[&a.SheetFile], a.Tag.Name}
	result, tried := l.sheets.sequences[key]
	if !tried {
		if result.value, result.err = sheet.Sequence(key.tag); result.err == nil {
			result.err = l.images.reserveUnpacked(result.value)
		}
		l.sheets.sequences[key] = result
	}
	if result.err == nil {
		return &result.value.Sequence
	}
	blamed := &a.SheetFile
	if key.tag != "" {
		blamed = &a.Tag
	}
	l.Report.Add(blamed.File, blamed.Pos, "%v", result.err)
	return nil
}

// reserveUnpacked counts the image that a sequence's frames will be unpacked into as one of the library's.
func (s *imageSet) reserveUnpacked(q *packed.Sequence) error {
	// A frame's own record takes about as much memory as this many pixels.
	const pixelsPerFrame = 256
	p := q.Packing
	if max(p.Size.X, p.Size.Y) > MaxImageSide {
		return fmt.Errorf("the sheet's frames are %dx%d, and a side may be %d at most", p.Size.X, p.Size.Y, MaxImageSide)
	}
	columns, rows := p.Grid()
	if max(columns*p.Size.X, rows*p.Size.Y) > MaxImageSide {
		return fmt.Errorf("%d frames of %dx%d don't fit in an image of %d pixels a side: use a tag for fewer of them", len(p.Frames), p.Size.X, p.Size.Y, MaxImageSide)
	}
	if s.pixels += max(columns*p.Size.X*rows*p.Size.Y, len(p.Frames)*pixelsPerFrame); s.pixels > maxPixels {
		s.pixels = maxPixels
		return fmt.Errorf("with these frames the library's images would take over %d MiB", maxPixels>>18)
	}
	return nil
}

// useSheetsImage gives an animation with no tex the image that its sheet names.
func (l *Loader) useSheetsImage(a *syntax.Animation) {
	file := l.origins[&a.SheetFile]
	written := strings.ReplaceAll(l.sheets.parsed[file].value.Image, `\`, "/")
	if written == "" {
		l.Report.Add(a.SheetFile.File, a.SheetFile.Pos, "sheet %s names no image: add a tex", syntax.Quote(a.SheetFile.Name))
		return
	}
	// Some exports hold the image's whole path on the artist's machine. The image is then looked for beside the JSON.
	if path.IsAbs(written) || strings.Contains(written, ":/") {
		written = path.Base(written)
	}
	a.Texture.Asset = a.SheetFile
	a.Texture.Name = assetPath(folderOf(assetPath(".", a.SheetFile.Name)), written)
	a.Texture.Image = attach(l, &a.Texture.Asset, "image", nil, l.images.get)
	l.sheets.images[file] = l.origins[&a.Texture.Asset]
}

// checkFrames reports a packed frame that lies outside its image or, if the image isn't known yet, outside the largest
// one allowed.
func (l *Loader) checkFrames(a *syntax.Animation) {
	size, outside := image.Pt(MaxImageSide, MaxImageSide), "any image"
	if a.Texture.Image != nil {
		size = a.Texture.Image.Rect.Size()
		outside = fmt.Sprintf("the image, which is %dx%d", size.X, size.Y)
	}
	key := checkedFrames{a.Packing, size}
	if l.sheets.checked[key] {
		return
	}
	l.sheets.checked[key] = true
	if i := a.Packing.FrameOutside(size); i >= 0 {
		q, area := l.sheets.sequences[taggedSheet{l.origins[&a.SheetFile], a.Tag.Name}].value, a.Packing.Frames[i].Area
		l.Report.Add(a.SheetFile.File, a.SheetFile.Pos, "sheet %s: %s, at %d,%d,%d,%d, is outside %s",
			syntax.Quote(a.SheetFile.Name), q.FrameName(i), area.Min.X, area.Min.Y, area.Dx(), area.Dy(), outside)
	}
}
