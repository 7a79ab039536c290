package load

import (
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
)

// An imageFormat is one that tex takes. The image package's own list won't do:
// a host may have added to it, and a library must load alike in every program.
type imageFormat struct {
	magic  signature
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

var imageFormats = []imageFormat{
	{"\x89PNG\r\n\x1a\n", png.DecodeConfig, png.Decode},
	{"\xff\xd8", jpeg.DecodeConfig, jpeg.Decode},
	{"GIF8?a", gif.DecodeConfig, gif.Decode},
	{"BM????\x00\x00\x00\x00", bmp.DecodeConfig, decodeBMP},
	{"RIFF????WEBP", webpConfig, decodeWebP},
}

// ImageExtensions are the usual ones of the formats that tex takes.
var ImageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}

// A signature is how a file starts. A ? stands for any byte.
type signature string

func (s signature) starts(data []byte) bool {
	return len(data) >= len(s) && slices.EqualFunc([]byte(s), data[:len(s)], func(want, got byte) bool { return want == '?' || want == got })
}

const saveAsPNG = "save it as a PNG"

func formatOf(file *assetFile) (*imageFormat, error) {
	for i := range imageFormats {
		if imageFormats[i].magic.starts(file.data) {
			return &imageFormats[i], nil
		}
	}
	if len(file.data) == 0 {
		return nil, errors.New("the file is empty")
	}
	if signature("version https://git-lfs").starts(file.data) {
		return nil, errors.New("it is a Git LFS pointer: run git lfs pull to get the image")
	}
	const unknown = "it is not a PNG, JPEG, GIF, BMP or WebP"
	if slices.Contains(ImageExtensions, strings.ToLower(path.Ext(file.name))) {
		return nil, errors.New(unknown + ", despite its name: open it in an image editor, and " + saveAsPNG)
	}
	return nil, errors.New(unknown + ": " + saveAsPNG)
}

func undecodable(err error) error {
	switch {
	case errors.Is(err, bmp.ErrUnsupported):
		return errors.New("it is a kind of BMP that tex doesn't take, such as a compressed or a 16-bit one: " + saveAsPNG)
	case errors.Is(err, errAnimatedWebP):
		return err
	}
	return fmt.Errorf("it can't be decoded: %w", err)
}

// decodeBMP takes an alpha of 0 throughout for padding, which is what many programs write there.
func decodeBMP(r io.Reader) (image.Image, error) {
	decoded, err := bmp.Decode(r)
	img, hasAlpha := decoded.(*image.NRGBA)
	if !hasAlpha {
		return decoded, err
	}
	for i := 3; i < len(img.Pix); i += 4 {
		if img.Pix[i] != 0 {
			return img, nil
		}
	}
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xff
	}
	return img, nil
}
