package art

import (
	"fmt"
	"image"
	"math"
	"path"
	"strings"

	"golang.org/x/image/draw"

	"github.com/anime/anime/internal/lang/load"
)

// A Sheet is the image of one animation.
type Sheet struct {
	// Fields are those that name it.
	Fields []string
	Frames int
	// Width and Height are a frame's size in pixels, and FirstWidth and FirstHeight the size of the image in the first.
	Width, Height, FirstWidth, FirstHeight float64
}

// Aspect returns a frame's height over its width.
func (s Sheet) Aspect() float64 { return s.Height / s.Width }

// standInSide is how many pixels wide a missing image is taken to be, which is about that of the editors' own.
const standInSide = 48

// A Fit says how images of different sizes share the frames of a sheet.
type Fit uint8

// The fits.
const (
	KeepSize  Fit = iota // each keeps its pixels, in the middle of its frame
	SameWidth            // each is scaled to the frame's width
	Fill                 // each is stretched over its frame
)

// Sheet saves the pictures as the frames of one image, since an animation has only one. With none it names a built-in.
func (s *Store) Sheet(pictures []*Picture, fit Fit) (Sheet, error) {
	if len(pictures) == 0 {
		return Sheet{[]string{`tex "builtin:glow"`}, 1, standInSide, standInSide, standInSide, standInSide}, nil
	}
	for _, picture := range pictures {
		s.used = append(s.used, picture.name)
	}
	sizes, cell := frameSizes(pictures, fit)
	sheet := Sheet{nil, len(pictures), float64(cell.X), float64(cell.Y), float64(sizes[0].X), float64(sizes[0].Y)}
	whole := pictures[0]
	if len(pictures) > 1 {
		columns := int(math.Ceil(math.Sqrt(float64(len(pictures)))))
		if len(pictures) <= 4 && len(pictures)*cell.X <= load.MaxImageSide {
			columns = len(pictures)
		}
		rows := (len(pictures) + columns - 1) / columns
		bounds := image.Rect(0, 0, columns*cell.X, rows*cell.Y)
		if max(bounds.Dx(), bounds.Dy()) > load.MaxImageSide || columns > 256 {
			return sheet, fmt.Errorf("%d frames of %dx%d don't fit on a sheet of %d pixels a side", len(pictures), cell.X, cell.Y, load.MaxImageSide)
		}
		if err := s.spend(bounds.Dx() * bounds.Dy()); err != nil {
			return sheet, fmt.Errorf("a sheet of %d frames: %w", len(pictures), err)
		}
		whole = &Picture{name: stem(whole.name) + "_sheet", pixels: image.NewNRGBA(bounds)}
		for i, p := range pictures {
			corner := image.Pt(i%columns*cell.X, i/columns*cell.Y).Add(cell.Sub(sizes[i]).Div(2))
			draw.BiLinear.Scale(whole.pixels, image.Rectangle{corner, corner.Add(sizes[i])}, p.pixels, p.pixels.Rect, draw.Src, nil)
		}
		sheet.Fields = []string{fmt.Sprintf("texdev %d,%d", columns, rows)}
		if columns*rows > len(pictures) {
			sheet.Fields = append(sheet.Fields, fmt.Sprintf("n_anime %d", len(pictures)))
		}
	}
	name, err := s.savePicture(whole)
	sheet.Fields = append([]string{`tex "` + name + `"`}, sheet.Fields...)
	return sheet, err
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// frameSizes returns the size at which each picture is drawn, and that of a frame.
func frameSizes(pictures []*Picture, fit Fit) (sizes []image.Point, cell image.Point) {
	for _, p := range pictures {
		size := p.pixels.Rect.Size()
		sizes, cell = append(sizes, size), image.Pt(max(cell.X, size.X), max(cell.Y, size.Y))
	}
	for i, size := range sizes {
		switch fit {
		case SameWidth:
			sizes[i] = image.Pt(cell.X, max((size.Y*cell.X+size.X/2)/size.X, 1))
			cell.Y = max(cell.Y, sizes[i].Y)
		case Fill:
			sizes[i] = cell
		case KeepSize:
		}
	}
	return sizes, cell
}

// AlphaMask returns the name of an image whose brightness is the picture's alpha. It returns "" if the picture is so
// nearly solid that applying its alpha a second time wouldn't show.
func (s *Store) AlphaMask(p *Picture) (name string, err error) {
	mask := image.NewNRGBA(p.pixels.Rect)
	var once, twice, offWhite float64
	for i := 0; i < len(mask.Pix); i += 4 {
		pixel := p.pixels.Pix[i : i+4]
		copy(mask.Pix[i:], []byte{255, 255, 255, pixel[3]})
		alpha, light := float64(pixel[3])/255, (float64(pixel[0])+float64(pixel[1])+float64(pixel[2]))/(3*255)
		once, twice, offWhite = once+light*alpha, twice+light*alpha*alpha, offWhite+light*alpha*alpha*(1-light)
	}
	switch {
	case twice >= 0.9*once:
		return "", nil
	case offWhite < 0.03*twice:
		// A white image's brightness is its alpha already.
		return s.savePicture(p)
	}
	return s.savePicture(&Picture{name: stem(p.name) + "_alpha", pixels: mask})
}
