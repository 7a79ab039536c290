package main

import (
	"image/color"
	"math"
)

var (
	stone = color.RGBA{136, 136, 156, 255}
	grass = color.RGBA{62, 124, 88, 255}
	gold  = color.RGBA{255, 200, 60, 255}
	bark  = color.RGBA{104, 72, 60, 255}
	iron  = color.RGBA{92, 84, 100, 255}
	coal  = color.RGBA{255, 120, 40, 255}
	rust  = color.RGBA{214, 120, 52, 255}
	air   color.RGBA
)

func shade(c color.RGBA, light float64) color.RGBA {
	channel := func(v uint8) uint8 { return uint8(min(float64(v)*light, 255)) }
	return color.RGBA{channel(c.R), channel(c.G), channel(c.B), c.A}
}

// speck returns a pseudo-random number from 0 to 1 that is the same throughout each square of one unit.
func speck(x, y float64) float64 {
	h := uint32(int32(math.Floor(x)))*0x9e3779b1 ^ uint32(int32(math.Floor(y)))*0x85ebca77
	h = (h ^ h>>15) * 0xc2b2ae3d
	return float64((h^h>>13)&0xffff) / 0x10000
}

// patches returns smooth noise, by blending speck from square to square.
func patches(x, y float64) float64 {
	u, v := x-math.Floor(x), y-math.Floor(y)
	return (speck(x, y)*(1-u)+speck(x+1, y)*u)*(1-v) + (speck(x, y+1)*(1-u)+speck(x+1, y+1)*u)*v
}

// floorAt paints flagstones, which grass has overgrown toward the edges.
func floorAt(column, row int) color.RGBA {
	x, y := float64(column-384), float64(row-320)
	across, down := (column+row/12%2*8)%16, row%12
	seam := across == 0 || down == 0
	growth := math.Hypot(x/135, y/95) + 0.5*patches(x/22, y/22) + 0.14*patches(x/3, y/3)
	switch {
	case growth > 1.3 || seam && growth > 0.95:
		light := 0.78 + 0.09*math.Floor(4*patches(x/13, y/13))
		if speck(x, y/2) > 0.95 {
			light += 0.22
		}
		return shade(grass, light)
	case seam:
		return shade(stone, 0.52)
	}
	light := 0.72 + 0.16*speck(float64(column+row/12%2*8)/16, float64(row)/12) + 0.035*math.Floor(3*patches(x/4, y/3))
	if across == 1 || down == 1 {
		light += 0.09
	}
	return shade(stone, light)
}

// coinAt paints six frames of a coin making half a turn.
func coinAt(column, row int) color.RGBA {
	half := max(4*math.Abs(math.Cos(math.Pi*float64(column/8)/6)), 1.1)
	x, y := (float64(column%8)-3.5)/half, (float64(row)-3.5)/4
	switch r := math.Hypot(x, y); {
	case r > 1:
		return air
	case r > 0.7 && x+y > 0:
		return color.RGBA{200, 110, 30, 255}
	case r > 0.7 || math.Abs(x) < 0.2 && x < 0 && r < 0.5:
		return color.RGBA{255, 244, 170, 255}
	}
	return gold
}

// leafAt paints four frames of a leaf that flutters.
func leafAt(column, row int) color.RGBA {
	x, y := float64(column%8)-3.5, float64(row)-3.5
	along, across := (x+y)/7.5, (x-y)/[...]float64{3.2, 2.4, 1.4, 2.4}[column/8]
	switch {
	case math.Abs(across) > 1-along*along:
		return air
	case across == 0:
		return shade(rust, 1.3)
	}
	return shade(rust, 0.9+0.15*math.Copysign(1, across))
}

func wallAt(x, y, z float64) color.RGBA {
	edge, course := max(math.Abs(x), math.Abs(y)), math.Floor(z/4)
	along := x + y + 4*course + 64
	switch {
	case edge > tile/2:
		return air
	case z == 12 && patches(x/5, y/5)+0.2*speck(x, y) > 0.78:
		return shade(grass, 1.25)
	case z == 12 && edge > 7:
		return shade(stone, 1.25)
	case z == 12:
		return shade(stone, 1.02+0.06*speck(x/2, y/2))
	case math.Mod(z, 4) == 3 || math.Mod(along, 8) == 0:
		return shade(stone, 0.4)
	}
	return shade(stone, 0.5+0.015*z+0.14*speck(along/8, course))
}

func brazierAt(x, y, z float64) color.RGBA {
	radius := [...]float64{4.5, 3.5, 2, 2, 2, 3, 4.5, 5.5, 6, 6}[int(z)]
	switch r := math.Hypot(x, y); {
	case r > radius:
		return air
	case z == 9 && r < 4.5:
		return shade(coal, 0.3+0.5*speck(x, y))
	case z == 9:
		return shade(iron, 1.1)
	}
	return shade(iron, 0.4+0.035*z)
}

// treeAt paints a fir in three tiers.
func treeAt(x, y, z float64) color.RGBA {
	r, tier, rise := math.Hypot(x, y), math.Floor((z-5)/9), math.Mod(z-5, 9)/9
	switch {
	case z < 5 && r < 2.6:
		return shade(bark, 0.5+0.3*speck(x, y))
	case z < 5 || r > (14-3.4*tier)*(1-0.7*rise)*(0.9+0.1*math.Cos(9*math.Atan2(y, x)+2*tier)):
		return air
	}
	return shade(grass, 0.5+0.14*tier+0.5*rise+0.12*speck(x/2, y/2))
}
