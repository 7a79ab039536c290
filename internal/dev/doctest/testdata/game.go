// Package game is what the manual's snippets leave to the reader. Each is compiled as if it ended this file.
package game

import (
	"embed"
	"errors"
	"image"
	"image/color"
	"log"
	"os"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/gpu"
	"github.com/anime/anime/systems"
	"github.com/anime/anime/watch"
)

var (
	world               *anime.World
	library             *watch.Library
	effect              *anime.Effect
	frame               anime.Frame
	banner, mist, spell anime.Handle
	renderer            *gpu.Renderer
	err                 error

	running                             func() bool
	dt                                  time.Duration
	view, projection, liftMatrix        mgl32.Mat4
	player, chimney, crateMin, crateMax mgl32.Vec3
	pedal                               float32
	actors                              []Actor

	width, height              int32
	depthTexture, sceneTexture uint32
	drawQuad                   func([]anime.Corner, *image.RGBA, image.Rectangle)
)

type Actor struct {
	Layer int
	Y     float32
	Draw  func()
}

type Level struct {
	RayCast func(from, to mgl32.Vec3) (hit struct{ Point, Normal mgl32.Vec3 }, ok bool)
}

// Only snippets use these imports.
var (
	_ embed.FS
	_ color.Color
	_ collide.Collider
	_ systems.Batch

	_, _, _, _, _ = errors.Join, log.Print, os.DirFS, gl.Init, effects.Load
)
