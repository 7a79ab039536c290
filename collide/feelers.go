package collide

import (
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/sweep"
)

// This file sweeps a ball against a collider that can only cast rays. The first ray is the centre's own move. The others are
// feelers, which reach out along the axes from where that move ends. The ball meets the plane of each surface that a ray finds.

// rays has the direction of each feeler, after a zero for the centre's move.
var rays = [...]affine.Vec{{}, {Y: -1}, {Y: 1}, {X: -1}, {X: 1}, {Z: -1}, {Z: 1}}

// leastFacing is the least cosine between a feeler and a surface that it may find. Every plane faces some feeler with 1/√3 or more,
// and the rest is room for a curved surface. feelerLength, in radii, is enough to reach such a surface when the ball touches it.
const (
	leastFacing  = 0.5
	feelerLength = 1 / leastFacing
)

// rayOf returns the ends of one of a row's rays.
func rayOf(legs *sweep.Legs, row, ray int) (from, to affine.Vec) {
	if to = legs.To.Vec(row); ray == 0 {
		return legs.From.Vec(row), to
	}
	return to, to.Along(rays[ray], float32(feelerLength*legs.Radius[row])).Tamed()
}

// feel takes a hit on one of a row's rays. The normal has length 1.
func feel(legs *sweep.Legs, row, ray int, point, normal affine.Vec) {
	// A feeler that only grazes a surface may have found it far from the ball, where its plane says little.
	if ray == 0 || -normal.Dot(rays[ray]) >= leastFacing {
		meetPlane(legs, row, widen(point), widen(normal), endless)
	}
}
