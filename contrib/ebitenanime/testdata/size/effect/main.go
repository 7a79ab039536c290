// This is the smallest Ebitengine game that loads and draws an effect.
package main

import (
	"embed"
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/contrib/ebitenanime"
)

//go:embed dot.anime
var files embed.FS

// The engine's values are fields, as they are in a real game. In globals they would be out of reflection's reach, and the
// linker would drop methods that a real game pays for.
type game struct {
	world    *anime.World
	renderer *ebitenanime.Renderer
	library  *anime.Library
	dot      anime.Handle
	frame    anime.Frame
}

func (g *game) Update() error {
	g.world.Step()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.world.Collect(&g.frame, ebitenanime.View(screen, ebiten.GeoM{}))
	g.renderer.Draw(screen, &g.frame)
}

func (*game) Layout(width, height int) (int, int) { return width, height }

func main() {
	library, err := anime.Load(files, "dot.anime")
	check(err)
	dot, err := library.Effect("dot")
	check(err)
	renderer, err := ebitenanime.NewRenderer()
	check(err)
	world := anime.NewWorld(anime.Config{YDown: true})
	handle := world.Spawn(dot, anime.SpawnOptions{Position: mgl32.Vec3{100, 100}, Scale: 60})
	check(ebiten.RunGame(&game{world: world, renderer: renderer, library: library, dot: handle}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
