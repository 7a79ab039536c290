package mesh

import (
	"math"

	"github.com/anime/anime/internal/affine"
)

// faceNormal is the unit normal of a polygon, which may be concave or bent, or
// zero if it has no area.
func faceNormal(points []affine.Vec) affine.Vec {
	var area affine.Vec
	for i := 2; i < len(points); i++ {
		area = area.Add(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])))
	}
	return area.Unit()
}

// firstDirection returns the first candidate that isn't zero, at length 1. If all are zero it returns up, so that even a
// face with no area has a unit normal.
func firstDirection(candidates ...affine.Vec) affine.Vec {
	for _, candidate := range candidates {
		if unit := candidate.Unit(); unit != (affine.Vec{}) {
			return unit
		}
	}
	return affine.Vec{Y: 1}
}

// A smoothNormal averages the normals of the faces round a point. Each face is weighted by its angle at the point, as in
// Blender, so the result doesn't depend on how the faces are divided.
type smoothNormal struct {
	sum affine.Vec
	// last is the last face's normal. It is used where the normals cancel out, as those of the two sides of a leaf do.
	last affine.Vec
}

// add counts one corner of a polygon that faces along normal.
func (s *smoothNormal) add(normal affine.Vec, polygon []affine.Vec, corner int) {
	if normal == (affine.Vec{}) {
		return
	}
	at, n := polygon[corner], len(polygon)
	cos := polygon[(corner+1)%n].Sub(at).Unit().Dot(polygon[(corner+n-1)%n].Sub(at).Unit())
	s.sum, s.last = s.sum.Along(normal, acos(cos)), normal
}

func (s *smoothNormal) unit() affine.Vec {
	const roundingError = 1e-3
	if s.sum.Length() < roundingError {
		return firstDirection(s.last)
	}
	return s.sum.Unit()
}

// acos is good to 1e-4 and, unlike math.Acos, gives the same bits on every
// processor. It is Abramowitz and Stegun's formula 4.4.45.
func acos(cos float32) float32 {
	x := min(max(cos, -cos), 1)
	series := 1.5707288 + float32(x*(-0.2121144+float32(x*(0.074261-float32(x*0.0187293)))))
	angle := float32(series * float32(math.Sqrt(float64(1-x))))
	if cos < 0 {
		return math.Pi - angle
	}
	return angle
}
