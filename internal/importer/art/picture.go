package art

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif" // These register the formats that an effect's image may have.
	_ "image/jpeg"
	"image/png"
	"io"
	"strings"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"github.com/anime/anime/internal/lang/load"
)

// A Picture is a decoded image.
type Picture struct {
	name   string
	pixels *image.NRGBA
	// png is the file that it came from, if that is a PNG and still shows the same pixels.
	png []byte
}

// ErrTooLarge marks an image that is past a limit, as opposed to one that is damaged.
var ErrTooLarge = errors.New("it is too large")

// maxPixels bounds all of an effect's images together.
const maxPixels = load.MaxImageSide * load.MaxImageSide / 2

// Unpack returns the bytes of an embedded image, which is in base64 and may be compressed with gzip or zlib.
func Unpack(encoded string) ([]byte, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("it is not base64: %w", err)
	}
	var inflated io.Reader
	switch {
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		inflated, err = gzip.NewReader(bytes.NewReader(data))
	case bytes.HasPrefix(data, []byte("\x78")):
		inflated, err = zlib.NewReader(bytes.NewReader(data))
	default:
		return data, nil
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(inflated, MaxSize+1))
	}
	switch {
	case len(data) > MaxSize:
		return nil, fmt.Errorf("%w: it inflates to over %d MiB", ErrTooLarge, MaxSize>>20)
	case err != nil:
		return nil, fmt.Errorf("it doesn't inflate: %w", err)
	}
	return data, nil
}

// Decode reads an image.
func (s *Store) Decode(file File) (*Picture, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(file.Data))
	switch {
	case bytes.HasPrefix(file.Data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer: run git lfs pull to get the image")
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP, WebP or TIFF")
	case err != nil:
		return nil, fmt.Errorf("it can't be decoded: %w", err)
	case config.Width <= 0 || config.Height <= 0:
		return nil, errors.New("it has no pixels")
	case max(config.Width, config.Height) > load.MaxImageSide:
		return nil, fmt.Errorf("%w: it is %dx%d, and a side may be %d at most", ErrTooLarge, config.Width, config.Height, load.MaxImageSide)
	}
	if err := s.spend(config.Width * config.Height); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(file.Data))
	if err != nil {
		return nil, fmt.Errorf("it can't be decoded: %w", err)
	}
	p := &Picture{name: file.Name, pixels: straightAlpha(decoded, image.Rect(0, 0, config.Width, config.Height))}
	if format == "png" {
		p.png = file.Data
	}
	return p, nil
}

func (s *Store) spend(pixels int) error {
	if s.pixels += pixels; s.pixels > maxPixels {
		return fmt.Errorf("%w: the effect's images would take over %d MiB", ErrTooLarge, maxPixels>>18)
	}
	return nil
}

func straightAlpha(decoded image.Image, bounds image.Rectangle) *image.NRGBA {
	switch img := decoded.(type) {
	case *image.NRGBA:
		return img
	case *image.RGBA:
		// Some TIFFs claim to be premultiplied and aren't, and dividing their colours would wrap them round.
		pixels := &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect}
		if premultiplied(pixels) {
			unmultiply(pixels)
		}
		return pixels
	}
	pixels := image.NewNRGBA(bounds)
	draw.Draw(pixels, decoded.Bounds(), decoded, decoded.Bounds().Min, draw.Src)
	return pixels
}

// premultiplied reports whether no pixel's colour is over its alpha, but for rounding.
func premultiplied(img *image.NRGBA) bool {
	for i := 0; i < len(img.Pix); i += 4 {
		if int(max(img.Pix[i], img.Pix[i+1], img.Pix[i+2])) > int(img.Pix[i+3])+2 {
			return false
		}
	}
	return true
}

func unmultiply(img *image.NRGBA) {
	for i := 0; i < len(img.Pix); i += 4 {
		for c, alpha := i, int(img.Pix[i+3]); c < i+3 && alpha > 0; c++ {
			img.Pix[c] = uint8(min((int(img.Pix[c])*255+alpha/2)/alpha, 255))
		}
	}
}

// Unmultiplied returns the picture with ordinary alpha, for an effect that says that its image is premultiplied. Most games
// premultiply as they pack an atlas, so the file itself often isn't, and is then returned as it is.
func (p *Picture) Unmultiplied() *Picture {
	if !premultiplied(p.pixels) || p.pixels.Opaque() {
		return p
	}
	pixels := *p.pixels
	pixels.Pix = bytes.Clone(pixels.Pix)
	unmultiply(&pixels)
	return &Picture{name: p.name, pixels: &pixels}
}

func (s *Store) savePicture(p *Picture) (name string, err error) {
	if p.png == nil {
		var file bytes.Buffer
		if err := png.Encode(&file, p.pixels); err != nil {
			return "", err
		}
		p.png = file.Bytes()
	}
	return s.save(p.name, p.png), nil
}
