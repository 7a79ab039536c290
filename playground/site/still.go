package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"os"
	"slices"
)

// writeStill saves the most striking picture of one of the docs' films, which is taken to be the one with the most detail.
func writeStill(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	film, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return err
	}
	screen := image.NewRGBA(image.Rect(0, 0, film.Config.Width, film.Config.Height))
	best, most := *screen, -1
	for _, patch := range film.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		if score := detail(screen); score > most {
			best.Pix, most = slices.Clone(screen.Pix), score
		}
	}
	var still bytes.Buffer
	if err := jpeg.Encode(&still, &best, &jpeg.Options{Quality: 68}); err != nil {
		return err
	}
	return os.WriteFile(to, still.Bytes(), 0o666)
}

// detail adds up the differences between neighbouring pixels.
func detail(picture *image.RGBA) (sum int) {
	for i, level := range picture.Pix[4:] {
		sum += int(max(level, picture.Pix[i]) - min(level, picture.Pix[i]))
	}
	return sum
}
