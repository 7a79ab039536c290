package ebitenanime

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
)

// View returns the view for drawing to dst, where camera takes the world to dst's pixels as it does for DrawImage.
// Images turn and zoom with the world. Set the result's SortByY and Tilt for a top-down game.
// If dst is nil, empty or disposed, it returns the zero View.
func View(dst *ebiten.Image, camera ebiten.GeoM) anime.View {
	bounds := boundsOf(dst)
	if bounds.Empty() {
		return anime.View{}
	}
	view := anime.View2D(bounds.Dx(), bounds.Dy())
	view.Projection = view.Projection.Mul4(mgl32.Translate3D(-float32(bounds.Min.X), -float32(bounds.Min.Y), 0))
	for row := range 2 {
		view.View.SetRow(row, mgl32.Vec4{float32(camera.Element(row, 0)), float32(camera.Element(row, 1)), 0, float32(camera.Element(row, 2))})
	}
	view.Planar = true
	return view
}

// BindTexture is [anime.World.BindTexture] for an image of the game's own, or a sub-image. It may be called before the game runs.
// Sprites show what img holds at the time, with no read-back.
// Only this package can draw them; to any other renderer they are transparent. A nil img unbinds the number.
func BindTexture(world *anime.World, number int, img *ebiten.Image) error {
	if world == nil {
		return errors.New("ebitenanime: BindTexture: the world is nil")
	}
	if img == nil {
		return world.BindTexture(number, nil)
	}
	if boundsOf(img).Empty() {
		return fmt.Errorf("ebitenanime: texture %d is empty, disposed, or not made by ebiten.NewImage", number)
	}
	return world.BindTexture(number, material.Loan{Image: img})
}

// boundsOf returns an image's bounds, which are empty if it is nil, zero or disposed.
// Ebitengine panics on all three, and has no way to ask about the last two first.
func boundsOf(img *ebiten.Image) (bounds image.Rectangle) {
	if img == nil {
		return bounds
	}
	defer func() { _ = recover() }()
	return img.Bounds()
}
