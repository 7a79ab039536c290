package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// oscillate moves a parameter from 1 to 0 and back. The engine clamps the overshoot, so the value rests at each end.
func oscillate(param string) func(anime.Handle, float64) {
	return func(effect anime.Handle, progress float64) {
		if err := effect.SetParam(param, float32(0.6+0.65*math.Cos(2*math.Pi*progress))); err != nil {
			panic(err)
		}
	}
}

func circleTarget(effect anime.Handle, progress float64) {
	sin, cos := math.Sincos(2 * math.Pi * progress)
	effect.SetTarget(mgl32.Vec3{2 + 0.2*float32(cos), 1.4 + 0.6*float32(sin), 0})
}

func swingTarget(effect anime.Handle, progress float64) {
	sin, cos := math.Sincos(2 * math.Pi * progress)
	effect.SetTarget(mgl32.Vec3{1 + 0.15*float32(cos), 0.1, 0.4 * float32(sin)})
}

func holdTarget(x, y, z float32) func(anime.Handle, float64) {
	return func(effect anime.Handle, _ float64) { effect.SetTarget(mgl32.Vec3{x, y, z}) }
}

// releaseThenCancel lets a charge go in the first half of the film, and gives up on the one in the second.
func releaseThenCancel(effect anime.Handle, progress float64) {
	if signal, ok := map[float64]string{0.375: "release", 0.875: "cancel"}[progress]; ok && effect.Alive() {
		if err := effect.Signal(signal); err != nil {
			panic(err)
		}
	}
}

var threeTeams = []anime.SpawnOptions{
	{Seed: 1, Position: mgl32.Vec3{-1.25, 0, 0.5}, Params: map[string]float32{"team": 0}},
	{Seed: 2, Position: mgl32.Vec3{0, 0, -1}, Params: map[string]float32{"team": 0.5}},
	{Seed: 3, Position: mgl32.Vec3{1.25, 0, 0.5}, Params: map[string]float32{"team": 1}},
}
