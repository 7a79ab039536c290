package main

import (
	"image"
	"image/png"
	"io"

	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/studio/movie"
)

// writeSheet saves pictures in a grid, row by row, and prints the fields that describe it.
func writeSheet(c console, name string, pictures []*image.RGBA) error {
	sheet, fields := movie.Sheet(pictures)
	if err := atomicfile.Write(name, func(w io.Writer) error { return png.Encode(w, sheet) }); err != nil {
		return err
	}
	c.printf("%s\n", fields)
	return nil
}
