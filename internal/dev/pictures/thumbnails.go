package main

import (
	"fmt"
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/texture"
)

const thumbnailSide = 72

// thumbnailGround is lighter than the sky, so that a dark texture such as a crack shows.
var thumbnailGround = color.RGBA{34, 37, 50, 255}

// textureThumbnail shows a frame from early in a built-in texture, in its own proportions.
func textureThumbnail(name string) *image.RGBA {
	img, _ := texture.Builtin(name)
	layout, _ := texture.Layout(name)
	cell := material.Sheet{Image: img, Columns: layout.Columns, Rows: layout.Rows}.Cell(layout.Frames / 4)
	picture := image.NewRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide))
	draw.Draw(picture, picture.Rect, image.NewUniform(thumbnailGround), image.Point{}, draw.Src)
	size := cell.Size().Mul(thumbnailSide - 8).Div(max(cell.Dx(), cell.Dy()))
	draw.BiLinear.Scale(picture, image.Rectangle{Max: size}.Add(picture.Rect.Max.Sub(size).Div(2)), img, cell, draw.Over, nil)
	return picture
}

// meshClip returns a film that is a single picture of a built-in mesh.
func meshClip(name string) clip {
	size := "1"
	if name == "ring" {
		// At that thickness it would have no hole.
		size = "1.4,0.25"
	}
	script := fmt.Sprintf(`anime a { mesh "builtin:%s" size %s solid script { color "#dcecff" wait 1 } }`, name, size)
	return clip{"mesh-" + name, []byte(script), scene{span: 1.8, pitch: 24, yaw: -30, weather: studio, ticks: 1, stride: 1}, thumbnailSide}
}
