package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

func above(height float32) mgl32.Vec3 { return mgl32.Vec3{0, height, 0} }

var galleryScenes = map[string]scene{
	"portal":          {target: above(1.35), span: 3.9, pitch: 8, yaw: 22, skip: 120, ticks: 45, stride: 3, dissolve: 9},
	"grenade":         {target: above(1.9), span: 7.6, pitch: 18, floor: 3.8, ticks: 168, stride: 4},
	"campfire":        {target: above(0.85), span: 2.3, pitch: 15, floor: 1.1, skip: 180, ticks: 72, stride: 3},
	"fireworks":       {target: above(7.5), span: 17, pitch: 3, skip: 324, ticks: 108, stride: 4, child: "fireworks_shell", every: 36},
	"healing":         {target: above(0.85), span: 3, pitch: 24, floor: 1.7, skip: 120, ticks: 60, stride: 4, dissolve: 12},
	"rocket":          {target: above(1.6), span: 5.6, pitch: 34, skip: 240, ticks: 120, stride: 4, restart: true},
	"slash":           {target: above(1.15), span: 3.7, pitch: 18, floor: 2.4, ticks: 84, stride: 2},
	"beam":            {target: mgl32.Vec3{-0.3, 0.8, 0}, span: 4.2, pitch: 16, yaw: 24, floor: 3, skip: 120, ticks: 60, stride: 3, dissolve: 9, game: swingTarget},
	"chain_lightning": {target: mgl32.Vec3{0.4, 1, 0}, span: 5.2, pitch: 20, yaw: 25, floor: 3.6, ticks: 90, stride: 3, game: holdTarget(-0.5, 1.2, 0.3)},
	"missiles":        {target: mgl32.Vec3{0, 1.7, 0}, span: 6.4, pitch: 14, yaw: 20, floor: 3.6, skip: 148, ticks: 148, restart: true, stride: 4, game: holdTarget(1.6, 0.7, 0)},
	"shield":          {target: above(0.9), span: 3.6, pitch: 16, floor: 2.6, skip: 120, ticks: 60, stride: 4, dissolve: 12},
	"rubble":          {target: above(0.7), span: 4.6, pitch: 22, floor: 2.8, weather: day, ticks: 180, stride: 5},
	"haze":            {target: above(0.8), span: 2.1, pitch: 16, floor: 2.3, back: 0.9, skip: 180, ticks: 40, stride: 2, dissolve: 10},
	"decals":          {target: mgl32.Vec3{0.6, 1.3, -0.6}, span: 3.9, pitch: 14, yaw: -38, floor: 4, side: 1.2, back: 1.2, skip: 240, ticks: 120, stride: 3, restart: true},
	"exhaust":         {target: mgl32.Vec3{1.15, 0.92, 0}, span: 3.1, aim: mgl32.Vec3{5, 4, 0}, skip: 144, ticks: 144, stride: 4, game: oscillate("throttle")},
	"orbs":            {target: mgl32.Vec3{0.8, 1.7, 0}, span: 4.3, pitch: 10, skip: 270, ticks: 90, stride: 3, dissolve: 12, game: circleTarget},
	"smoke":           {target: above(1), span: 2.2, pitch: 6, skip: 300, ticks: 108, stride: 3, dissolve: 36},
	"sparks":          {target: mgl32.Vec3{0.2, 0.75, -0.2}, span: 3, pitch: 20, yaw: -32, floor: 3, side: 1.2, back: 1.2, skip: 164, ticks: 42, stride: 3, dissolve: 9},
	"tyre_dust":       {target: above(0.1), span: 5.3, pitch: 42, floor: 3.2, weather: day, skip: 240, ticks: 120, stride: 5, restart: true},
	"beacon":          {target: above(1.05), span: 4.3, pitch: 20, floor: 2.4, skip: 120, ticks: 30, stride: 3, dissolve: 9, copies: threeTeams},
	"welding":         {target: mgl32.Vec3{0.4, 0.6, 0}, span: 2.4, pitch: 16, floor: 1.8, skip: 120, ticks: 39, stride: 3, restart: true},
	"lightning":       {target: above(3.1), span: 9, pitch: 12, floor: 4, ticks: 90, stride: 3},
	"fountain":        {target: above(1), span: 3.9, pitch: 18, floor: 2.2, skip: 180, ticks: 30, stride: 3, dissolve: 6},
	"confetti":        {target: above(1.3), span: 3.6, pitch: 14, floor: 2, ticks: 216, stride: 6},
	"rain":            {target: above(1), span: 3.2, pitch: 20, floor: 3.6, skip: 200, ticks: 20, stride: 2, restart: true},
	"snow":            {target: above(1.3), span: 3.8, pitch: 14, floor: 3.6, skip: 480, ticks: 40, stride: 4, restart: true},
	"bubbles":         {target: above(1.5), span: 3, pitch: 5, skip: 240, ticks: 100, stride: 4, restart: true},
	"muzzle_flash":    {target: mgl32.Vec3{0.25, 0, 0}, span: 1.4, aim: mgl32.Vec3{1, 0, 0}, ticks: 60, stride: 2},
	"dust":            {target: above(0.3), span: 3.2, pitch: 22, floor: 1.6, weather: day, ticks: 102, stride: 3},
	"breath":          {target: mgl32.Vec3{0.45, 1.62, 0}, span: 1, ticks: 112, stride: 4},
	"dizzy":           {target: above(1.87), span: 0.9, pitch: 22, skip: 180, ticks: 60, stride: 3},
	"spell":           {target: mgl32.Vec3{0, 0.9, 0}, span: 5, pitch: 22, floor: 3, ticks: 128, stride: 4},
	"charge":          {target: mgl32.Vec3{0.55, 1.2, 0}, span: 3, pitch: 10, yaw: -35, ticks: 240, stride: 6, child: "charge", every: 120, game: releaseThenCancel},
	"leaves":          {target: above(1.3), span: 3.4, pitch: 14, floor: 3, weather: day, wind: mgl32.Vec3{0.012, 0, 0}, skip: 480, ticks: 72, stride: 3, restart: true},
	"explosion":       {target: above(1.7), span: 6, pitch: 14, floor: 3.2, ticks: 108, stride: 3},
	"tornado":         {target: above(2.8), span: 7, pitch: 10, floor: 3.6, weather: day, skip: 240, ticks: 48, stride: 3, dissolve: 12},
	"laser":           {target: mgl32.Vec3{1.75, 1.05, 0}, span: 4.6, yaw: 25, aim: mgl32.Vec3{5, 3, 0}, skip: 60, ticks: 30, stride: 2, dissolve: 6},
	"shockwave":       {target: above(0.3), span: 7.6, pitch: 30, floor: 4.4, ticks: 66, stride: 2},
	"waterfall":       {target: mgl32.Vec3{0, 1.3, 0.5}, span: 5, pitch: 16, yaw: 25, floor: 3, weather: day, skip: 240, ticks: 24, stride: 2, dissolve: 8},
	"blaze":           {target: above(2.5), span: 6, pitch: 8, floor: 3, skip: 360, ticks: 60, stride: 3, dissolve: 18},
	"pixel_hit":       {span: 66, pixels: true, ticks: 42, stride: 2},
}

var heroScene = scene{target: above(1.3), span: 3.6, pitch: 14, skip: 192, ticks: 32, stride: 2, child: "comet", every: 4}

// tutorialScenes has one scene for each of the tutorial's scripts, in order.
var tutorialScenes = []scene{
	{target: above(0.5), span: 2.2, pitch: 15, floor: 1.05, ticks: 180, stride: 3},
	byTheFire(0, 75), byTheFire(150, 75), byTheFire(150, 75), byTheFire(150, 54), {target: above(0.95), span: 2.4, pitch: 15, floor: 1.1, unsliced: true, skip: 180, ticks: 60, stride: 3, restart: true},
	{target: above(0.7), span: 1.9, pitch: 15, floor: 0.9, unsliced: true, skip: 360, ticks: 180, stride: 5, restart: true, game: oscillate("fuel")},
	{target: above(0.6), span: 2.2, pitch: 15, floor: 1.05, unsliced: true, ticks: 240, stride: 4, game: douse},
	byTheFire(150, 54),
}

func douse(fire anime.Handle, progress float64) {
	if progress == 0.625 {
		if err := fire.Signal("douse"); err != nil {
			panic(err)
		}
	}
}

func byTheFire(skip, ticks int) scene {
	return scene{target: above(0.7), span: 1.9, pitch: 15, floor: 0.9, unsliced: true, skip: skip, ticks: ticks, stride: 3, restart: skip > 0}
}
