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

// An imageFormat is a file format that tex accepts. The image package's registry isn't used, because a game may have added
// formats to it, and a library must load alike in every program.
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

// ImageExtensions lists the usual file extensions of the formats that tex accepts.
var ImageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"}

// A signature is the bytes that a format's files start with. A ? stands for any byte.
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

// decodeBMP makes an image opaque if its alpha is 0 everywhere, because many programs write that byte as padding.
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
