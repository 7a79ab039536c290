package main

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// art holds the game's images, which are all drawn by code. All but the floor are in one atlas, whose first row has the images that game.anime shows.
type art struct {
	atlas, floor, coin, glow         *ebiten.Image
	hero, slime, wall, brazier, tree picture
}

// A picture is either one image that stands upright on the screen, or a stack of horizontal slices that turn with the world.
type picture struct {
	standing *ebiten.Image
	slices   []*ebiten.Image
	shadow   float64
}

var palette = map[byte]color.RGBA{
	'o': {24, 20, 37, 255}, 'w': {240, 244, 255, 255}, 's': {176, 190, 220, 255}, 'd': {106, 120, 160, 255}, 'y': {130, 230, 255, 255},
	'r': {235, 70, 80, 255}, 'q': {160, 38, 66, 255}, 'b': {70, 100, 190, 255}, 'n': {44, 58, 124, 255}, 'g': {255, 205, 90, 255},
	'l': {190, 255, 190, 255}, 'm': {90, 215, 140, 255}, 'k': {40, 150, 115, 255}, 'e': {18, 66, 70, 255},
}

var (
	heroRows = []string{
		"....orrqo.....",
		"...oqoooooo...",
		"...oowwwssdo..",
		"...owwssssddo.",
		"...owsooooooo.",
		"...ossoyooyoo.",
		"...odsoooosdo.",
		"..ooodssssdo..",
		".orrrrrrrrqo..",
		"orqoswbbbnso..",
		"oqoodsbbbndo..",
		".o..onggnno...",
		"....obbbbno...",
		"....odoodo....",
		"....oooooo....",
	}
	slimeRows = []string{
		"....eeeeee....",
		"..eemllmmmee..",
		".emllmmmmmmke.",
		".emlmmmmmmmke.",
		"emmmmmwommwoke",
		"emmmmmoommooke",
		"ekmmmmmmmmmmke",
		"ekkmmmmmmmmkke",
		".ekkkkkkkkkke.",
		"..eeeeeeeeee..",
	}
	gooRows = []string{".mm.", "mlmm", "mmmk", ".kk."}
)

func newArt() *art {
	a := &art{atlas: ebiten.NewImage(1024, 192), floor: ebiten.NewImageFromImage(paint(768, 640, floorAt))}
	var next image.Point
	add := func(img *image.RGBA) *ebiten.Image {
		part := a.atlas.SubImage(img.Rect.Add(next)).(*ebiten.Image)
		part.WritePixels(img.Pix)
		next.X += img.Rect.Dx()
		return part
	}
	spell := func(rows []string) *ebiten.Image {
		return add(paint(len(rows[0]), len(rows), func(x, y int) color.RGBA { return palette[rows[y][x]] }))
	}
	// Each slice has a clear border, so that none shows its neighbour as it turns.
	stack := func(side, height int, voxel func(x, y, z float64) color.RGBA) picture {
		next = image.Pt(0, next.Y+48)
		p, middle := picture{shadow: float64(side) * 2}, float64(side+1)/2
		for z := range height {
			p.slices = append(p.slices, add(paint(side+2, side+2, func(x, y int) color.RGBA { return voxel(float64(x)-middle, float64(y)-middle, float64(z)) })))
		}
		return p
	}
	a.coin = add(paint(48, 8, coinAt)).SubImage(image.Rect(0, 0, 8, 8)).(*ebiten.Image)
	spell(gooRows)
	a.slime = picture{standing: spell(slimeRows), shadow: 24}
	add(paint(32, 8, leafAt))
	a.hero = picture{standing: spell(heroRows), shadow: 22}
	a.glow = add(paint(48, 48, func(x, y int) color.RGBA {
		fall := max(1-math.Hypot(float64(x)-23.5, float64(y)-23.5)/23, 0)
		v := uint8(255 * fall * fall * (3 - 2*fall))
		return color.RGBA{v, v, v, v}
	}))
	a.wall, a.brazier, a.tree = stack(tile, 13, wallAt), stack(12, 10, brazierAt), stack(30, 32, treeAt)
	return a
}

func paint(width, height int, at func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetRGBA(i%width, i/width, at(i%width, i/width))
	}
	return img
}
