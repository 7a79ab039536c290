package load

import (
	"bytes"
	"errors"
	"image"
	"io"

	"golang.org/x/image/riff"
	"golang.org/x/image/vp8"
	"golang.org/x/image/vp8l"
	"golang.org/x/image/webp"
)

var errAnimatedWebP = errors.New("it is an animated WebP: lay its frames out as a sheet, and " + saveAsPNG)

// webpConfig is webp.DecodeConfig, but it also checks that the picture has the size that the file's header gives. The
// decoder doesn't check that, so a small size in the header could carry a vast picture past the limits.
func webpConfig(r io.Reader) (image.Config, error) {
	var header bytes.Buffer
	config, err := webp.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return config, err
	}
	size, err := webpPictureSize(io.MultiReader(&header, r))
	if err == nil && size != image.Pt(config.Width, config.Height) {
		err = errors.New("webp: the picture is not the size that the header gives")
	}
	return config, err
}

func webpPictureSize(r io.Reader) (image.Point, error) {
	_, chunks, err := riff.NewReader(r)
	if err != nil {
		return image.Point{}, err
	}
	for {
		id, size, chunk, err := chunks.Next()
		if err != nil {
			return image.Point{}, err
		}
		switch string(id[:]) {
		case "ANIM":
			return image.Point{}, errAnimatedWebP
		case "VP8L":
			config, err := vp8l.DecodeConfig(chunk)
			return image.Pt(config.Width, config.Height), err
		case "VP8 ":
			decoder := vp8.NewDecoder()
			decoder.Init(chunk, int(size))
			frame, err := decoder.DecodeFrameHeader()
			return image.Pt(frame.Width, frame.Height), err
		}
	}
}

// decodeWebP decodes a WebP, and corrects the levels of a lossy one. Those use video's range, where black is 16, but the
// image package assumes JPEG's, where it is 0. Uncorrected, a black background would show as a grey square under amb add.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	switch lossy := img.(type) {
	case *image.YCbCr:
		toFullRange(lossy)
	case *image.NYCbCrA:
		toFullRange(&lossy.YCbCr)
	}
	return img, err
}

func toFullRange(img *image.YCbCr) {
	stretch(img.Y, 16, 219, 0)
	stretch(img.Cb, 128, 224, 128)
	stretch(img.Cr, 128, 224, 128)
}

// stretch remaps a plane's levels, so that the level from becomes the level to, and a range of span levels widens to 255.
func stretch(plane []byte, from, span, to int) {
	var levels [256]byte
	for i := range levels {
		levels[i] = byte(min(max(((i-from)*255+to*span+span/2)/span, 0), 255))
	}
	for i, level := range plane {
		plane[i] = levels[level]
	}
}
