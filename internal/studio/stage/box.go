package stage

import "github.com/go-gl/mathgl/mgl32"

// A Box is an axis-aligned box.
type Box struct{ Lo, Hi mgl32.Vec3 }

// BoxAround returns the box that reaches half each way from center.
func BoxAround(center, half mgl32.Vec3) Box { return Box{center.Sub(half), center.Add(half)} }

// Center returns its middle.
func (b Box) Center() mgl32.Vec3 { return b.Lo.Add(b.Hi).Mul(0.5) }

// Half returns how far it reaches from its middle.
func (b Box) Half() mgl32.Vec3 { return b.Hi.Sub(b.Lo).Mul(0.5) }

func (b Box) moved(by mgl32.Vec3) Box { return Box{b.Lo.Add(by), b.Hi.Add(by)} }

func (b Box) union(other Box) Box {
	for axis := range 3 {
		b.Lo[axis], b.Hi[axis] = min(b.Lo[axis], other.Lo[axis]), max(b.Hi[axis], other.Hi[axis])
	}
	return b
}
