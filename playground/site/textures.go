package main

import (
	"bytes"
	"image"
	"image/png"
	"os"

	"golang.org/x/image/draw"

	"github.com/anime/anime/internal/asset/texture"
)

// A builtin is a built-in texture. Its thumbnail is textures/NAME.png.
type builtin struct {
	Name    string `json:"name"`
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
	Frames  int    `json:"frames"`
}

// writeTextures saves the built-in textures' thumbnails, so that the web page needn't paint them, and returns their list.
func writeTextures() (all []builtin, err error) {
	for _, name := range texture.Names() {
		sheet, _ := texture.Layout(name)
		all = append(all, builtin{name, sheet.Columns, sheet.Rows, sheet.Frames})
		if err := writeThumbnail(name, sheet); err != nil {
			return nil, err
		}
	}
	return all, nil
}

const thumbnailSide = 64

// writeThumbnail shows a frame from early in a sheet, where a flipbook is at its fullest.
func writeThumbnail(name string, sheet texture.Sheet) error {
	img, _ := texture.Builtin(name)
	cell, frame := image.Pt(img.Rect.Dx()/sheet.Columns, img.Rect.Dy()/sheet.Rows), sheet.Frames/4
	from := image.Rectangle{Max: cell}.Add(image.Pt(frame%sheet.Columns*cell.X, frame/sheet.Columns*cell.Y))
	small := image.NewRGBA(image.Rectangle{Max: cell.Mul(thumbnailSide).Div(max(cell.X, cell.Y))})
	draw.BiLinear.Scale(small, small.Rect, img, from, draw.Src, nil)
	var file bytes.Buffer
	if err := png.Encode(&file, small); err != nil {
		return err
	}
	return os.WriteFile(out+"/textures/"+name+".png", file.Bytes(), 0o666)
}
