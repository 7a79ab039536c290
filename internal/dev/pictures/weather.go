package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// The weather decides a scene's backdrop, its light and its fog.
type weather int

const (
	night weather = iota
	day
	fog
)

// skies has the sRGB colours of each weather, and how many times further the ground shows than at night.
var skies = [...]struct {
	color, ground, ambient, sun mgl32.Vec3
	sight                       float32
}{
	night: {mgl32.Vec3{0.05, 0.06, 0.095}, mgl32.Vec3{0.135, 0.145, 0.195}, mgl32.Vec3{0.2, 0.23, 0.32}, mgl32.Vec3{0.3, 0.33, 0.4}, 1},
	day:   {mgl32.Vec3{0.55, 0.68, 0.84}, mgl32.Vec3{0.4, 0.43, 0.42}, mgl32.Vec3{0.46, 0.52, 0.62}, mgl32.Vec3{0.7, 0.62, 0.46}, 5},
	fog:   {mgl32.Vec3{0.52, 0.55, 0.59}, mgl32.Vec3{0.42, 0.44, 0.47}, mgl32.Vec3{0.56, 0.59, 0.64}, mgl32.Vec3{0.24, 0.23, 0.2}, 2},
}

func (s scene) lighting(lights []anime.Light) *anime.Lighting {
	sky := &skies[s.weather]
	lighting := &anime.Lighting{Ambient: sky.ambient, Sun: sky.sun, SunDirection: mgl32.Vec3{-0.6, 0.7, 0.4}, Lights: lights}
	if s.weather == fog {
		// The fog takes two fifths of whatever is at the target.
		lighting.FogColor, lighting.FogDensity = sky.color, 0.5/s.distance()
	}
	return lighting
}
