// This is the smallest Ebitengine game.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct{}

func (*game) Update() error                       { return nil }
func (*game) Draw(*ebiten.Image)                  {}
func (*game) Layout(width, height int) (int, int) { return width, height }

func main() {
	check(ebiten.RunGame(&game{}))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
