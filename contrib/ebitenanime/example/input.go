package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
)

// A wish is the player's input for one tick. Its directions are in world coordinates, and are zero when there is no input.
type wish struct {
	walk, slash mgl32.Vec2
	turn        float64
}

func (g *game) wish() wish {
	w := wish{turn: 0.03 * float64(axis(ebiten.KeyE, ebiten.KeyQ))}
	w.walk = mgl32.Rotate2D(float32(-g.turn)).Mul2x1(unit(mgl32.Vec2{axis(ebiten.KeyA, ebiten.KeyD), axis(ebiten.KeyW, ebiten.KeyS)}))
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		x, y := ebiten.CursorPosition()
		w.slash = unit(g.toWorld(mgl32.Vec2{float32(x), float32(y)}).Sub(g.hero.at))
	}
	if g.steered = g.steered || w != (wish{}); g.steered {
		return w
	}
	return g.playAlone()
}

func axis(back, forth ebiten.Key) (sum float32) {
	if ebiten.IsKeyPressed(back) {
		sum--
	}
	if ebiten.IsKeyPressed(forth) {
		sum++
	}
	return sum
}

// playAlone plays in the player's place. It attacks the nearest slime, without leaving the middle of the yard.
func (g *game) playAlone() wish {
	nearest := g.slimes[0].at.Sub(g.hero.at)
	for _, slime := range g.slimes {
		if way := slime.at.Sub(g.hero.at); way.Len() < nearest.Len() {
			nearest = way
		}
	}
	w := wish{turn: 0.003}
	if nearest.Len() < reach-6 {
		w.slash = unit(nearest)
	} else if g.hero.at.Add(unit(nearest)).Len() < 50 {
		w.walk = unit(nearest).Mul(0.7)
	}
	return w
}
