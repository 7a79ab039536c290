// Package game is what the snippets of docs/2d.md leave to the reader. Each is compiled as if it ended this file.
package game

import (
	"log"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/contrib/ebitenanime"
)

var (
	world                  *anime.World
	renderer               *ebitenanime.Renderer
	frame                  anime.Frame
	campfire, slash, coins *anime.Effect

	screen, atlas                *ebiten.Image
	camera                       ebiten.GeoM
	actors                       []Actor
	hero, aim                    mgl32.Vec2
	counter                      mgl32.Vec3
	walls                        [30][40]bool
	drawTheCounter, drawTheLevel func()
)

type Game struct {
	world    *anime.World
	renderer *ebitenanime.Renderer
	frame    anime.Frame
	camera   ebiten.GeoM
	hitStop  int
}

type Actor struct {
	X, Y float64
	Draw func(*ebiten.Image)
}

// Only snippets use these imports.
var _, _, _, _ = log.Fatal, math.Abs, collide.Tiles, time.Now
