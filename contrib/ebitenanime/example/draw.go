package main

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/anime/anime"
	"github.com/anime/anime/contrib/ebitenanime"
)

// These must match the layers in game.anime.
const floorLayer, actorLayer, waveLayer, canopyLayer, counterLayer = -1, 0, 2, 3, 4

// The canopy is nearer than the ground, so it is drawn larger, and slides faster as the camera moves.
const canopyZoom = 1.5 * zoom

// A painter holds what drawing keeps from one picture to the next.
type painter struct {
	*art
	renderer       *ebitenanime.Renderer
	frame          anime.Frame
	light          anime.Lighting
	standing       []placed
	lighting, text *ebiten.Image
}

// placed is an actor, with the position of its feet on the screen.
type placed struct {
	*actor
	x, y float64
}

func (p *painter) init(art *art) (err error) {
	p.art, p.lighting, p.text = art, ebiten.NewImage(width/zoom, height/zoom), ebiten.NewImage(320, 16)
	p.renderer, err = ebitenanime.NewRenderer()
	return err
}

func (g *game) Draw(screen *ebiten.Image) {
	p, camera, lights := &g.painter, g.camera(), g.world.Lights()
	p.light.Ambient, p.light.Lights = moonlight, lights
	options := ebitenanime.Options{Scene: screen, Bloom: 2}
	collect := func(camera ebiten.GeoM, from, to int) {
		view := ebitenanime.View(screen, camera)
		view.SortByY, view.Layers, view.Lighting = true, anime.LayerRange{From: from, To: to}, &p.light
		g.world.Collect(&p.frame, view)
	}
	drawLayer := func(camera ebiten.GeoM, layer int) {
		collect(camera, layer, layer+1)
		p.renderer.DrawWith(screen, &p.frame, options)
	}

	g.sortActors(camera)
	p.drawFloor(screen, camera, lights)
	collect(camera, floorLayer, waveLayer)
	drawn := 0
	for _, a := range p.standing {
		end := p.frame.Search(actorLayer, float32(a.y))
		p.renderer.DrawRangeWith(screen, &p.frame, drawn, end, options)
		a.draw(screen, g.turn, lightAt(a.at, lights))
		drawn = end
	}
	p.renderer.DrawRangeWith(screen, &p.frame, drawn, p.frame.Len(), options)

	// The waves have a frame to themselves, so that they bend all that has been drawn so far.
	drawLayer(camera, waveLayer)
	drawLayer(g.cameraAt(canopyZoom), canopyLayer)
	g.drawCounter(screen)
	drawLayer(camera, counterLayer)
}

// sortActors lists the actors that are in view, from the top of the screen down.
func (g *game) sortActors(camera ebiten.GeoM) {
	const margin = 48 * zoom
	standing := g.painter.standing[:0]
	place := func(a *actor) {
		if x, y := camera.Apply(float64(a.at.X()), float64(a.at.Y())); x > -margin && y > -margin && x < width+margin && y < height+margin {
			standing = append(standing, placed{a, x, y})
		}
	}
	place(&g.hero)
	for i := range g.slimes {
		place(&g.slimes[i])
	}
	for _, prop := range g.props {
		place(prop)
	}
	slices.SortStableFunc(standing, func(a, b placed) int { return cmp.Compare(a.y, b.y) })
	g.painter.standing = standing
}

func (a placed) draw(screen *ebiten.Image, turn float64, light mgl32.Vec3) {
	var options ebiten.DrawImageOptions
	options.ColorScale.Scale(light.Vec4(1).Elem())
	if img := a.picture.standing; img != nil {
		hop, facing := math.Abs(math.Sin(a.stride)), math.Copysign(1, float64(a.heading.Dot(direction(-turn))))
		options.GeoM.Translate(-float64(img.Bounds().Dx())/2, 2-float64(img.Bounds().Dy()))
		options.GeoM.Scale(zoom*facing*(1.04-0.1*hop), zoom*(0.96+0.12*hop))
		options.GeoM.Translate(a.x, a.y-1.5*zoom*hop)
		screen.DrawImage(img, &options)
	}
	for z, slice := range a.picture.slices {
		options.GeoM = centred(slice, zoom)
		options.GeoM.Rotate(turn)
		options.GeoM.Translate(a.x, a.y-zoom*float64(z))
		screen.DrawImage(slice, &options)
	}
}

func (g *game) drawCounter(screen *ebiten.Image) {
	p := &g.painter
	options := ebiten.DrawImageOptions{GeoM: centred(p.coin, 5+0.25*float64(max(8+g.lastCoin-g.ticks, 0)))}
	options.GeoM.Translate(float64(counter.X()), float64(counter.Y()))
	screen.DrawImage(p.coin, &options)
	p.write(screen, strconv.Itoa(g.coins), float64(counter.X())+32, float64(counter.Y())-33, 4, color.RGBA{255, 236, 170, 255})
	p.write(screen, "WASD walk   Click slash   Q E turn", 24, height-48, 2, color.RGBA{170, 180, 210, 255})
}

func (p *painter) write(screen *ebiten.Image, text string, x, y, scale float64, ink color.Color) {
	p.text.Clear()
	ebitenutil.DebugPrint(p.text, text)
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate(x, y)
	options.ColorScale.ScaleWithColor(ink)
	screen.DrawImage(p.text, &options)
}

// centred puts an image's middle at the origin.
func centred(img *ebiten.Image, scale float64) (m ebiten.GeoM) {
	m.Translate(-float64(img.Bounds().Dx())/2, -float64(img.Bounds().Dy())/2)
	m.Scale(scale, scale)
	return m
}
