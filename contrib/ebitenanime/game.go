package ebitenanime

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
)

// View returns the view for drawing to dst, where camera takes the world to dst's pixels as it does for DrawImage.
// Images turn and zoom with the world. Set the result's SortByY and Tilt for a top-down game.
func View(dst *ebiten.Image, camera ebiten.GeoM) anime.View {
	bounds := dst.Bounds()
	view := anime.View2D(bounds.Dx(), bounds.Dy())
	view.Projection = view.Projection.Mul4(mgl32.Translate3D(-float32(bounds.Min.X), -float32(bounds.Min.Y), 0))
	for row := range 2 {
		view.View.SetRow(row, mgl32.Vec4{float32(camera.Element(row, 0)), float32(camera.Element(row, 1)), 0, float32(camera.Element(row, 2))})
	}
	view.Planar = true
	return view
}

// BindTexture is [anime.World.BindTexture] for an image of the game's own, or a sub-image. It may be called before the game runs.
// Sprites are drawn straight from img, with no read-back or copy, so they show what it holds at the time.
// Only this package can draw them; to any other renderer they are transparent.
func BindTexture(world *anime.World, number int, img *ebiten.Image) error {
	if img == nil {
		return world.BindTexture(number, nil)
	}
	return world.BindTexture(number, material.Loan{Image: img})
}
