package ebitenanime_test

import (
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/anime/anime"
	"github.com/anime/anime/contrib/ebitenanime"
	"github.com/anime/anime/effects"
)

type Game struct {
	world    *anime.World
	renderer *ebitenanime.Renderer
	frame    anime.Frame
	camera   ebiten.GeoM
}

func (g *Game) Update() error {
	g.world.Update(time.Second / time.Duration(ebiten.TPS()))
	return nil
}

func (g *Game) Draw(screen *ebiten.Image) {
	g.world.Collect(&g.frame, ebitenanime.View(screen, g.camera))
	g.renderer.Draw(screen, &g.frame)
}

func (g *Game) Layout(width, height int) (int, int) { return width, height }

func Example() {
	library, err := effects.Load()
	if err != nil {
		log.Fatal(err)
	}
	campfire, err := library.Effect("campfire")
	if err != nil {
		log.Fatal(err)
	}

	world := anime.NewWorld(anime.Config{YDown: true})
	world.Spawn(campfire, anime.SpawnOptions{Position: mgl32.Vec3{320, 300}, Scale: 60}) // 60 pixels to a metre
	renderer, err := ebitenanime.NewRenderer()
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(&Game{world: world, renderer: renderer}); err != nil {
		log.Fatal(err)
	}
}
