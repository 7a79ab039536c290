package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// The weather decides a scene's backdrop and its light.
type weather int

const (
	night weather = iota
	day
	// studio is a white light against the night sky.
	studio
)

var nightSky = mgl32.Vec3{0.05, 0.06, 0.095}

// skies has the sRGB colours of each weather, and how many times further the ground shows than at night.
var skies = [...]struct {
	color, ground, ambient, sun mgl32.Vec3
	sight                       float32
}{
	night:  {nightSky, mgl32.Vec3{0.135, 0.145, 0.195}, mgl32.Vec3{0.2, 0.23, 0.32}, mgl32.Vec3{0.3, 0.33, 0.4}, 1},
	day:    {mgl32.Vec3{0.55, 0.68, 0.84}, mgl32.Vec3{0.4, 0.43, 0.42}, mgl32.Vec3{0.46, 0.52, 0.62}, mgl32.Vec3{0.7, 0.62, 0.46}, 5},
	studio: {color: nightSky, ambient: mgl32.Vec3{0.3, 0.3, 0.3}, sun: mgl32.Vec3{0.7, 0.7, 0.7}},
}

func (s scene) lighting(lights []anime.Light) *anime.Lighting {
	sky := &skies[s.weather]
	return &anime.Lighting{Ambient: sky.ambient, Sun: sky.sun, SunDirection: mgl32.Vec3{-0.6, 0.7, 0.4}, Lights: lights}
}
