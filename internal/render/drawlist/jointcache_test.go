package drawlist

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
)

func TestAStraightSegmentsPiecesLieNearItsOneQuad(t *testing.T) {
	const tolerance, knots = 0.25, 12
	random, straight := rand.New(rand.NewPCG(1, 2)), 0
	jitter := func(most float32) affine.Vec {
		return affine.Vec{X: random.Float32() - 0.5, Y: random.Float32() - 0.5, Z: random.Float32() - 0.5}.Scaled(most)
	}
	eye := mgl32.LookAtV(mgl32.Vec3{100, 200, 400}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	var cache JointCache
	for strip := range 600 {
		c := Contents{Camera: NewCamera(eye, mgl32.Perspective(1, 1, 1, 999)), Materials: []material.Material{{Ribbon: true}}, Knots: []Knot{{Instance: Separator}}}
		at, step, side, turn, width := affine.Vec{}, jitter(30*random.Float32()), jitter(1), 4*random.Float32(), 9*random.Float32()
		for i := range knots {
			at, step, side, width = at.Add(step), step.Add(jitter(turn)), side.Add(jitter(0.1)), width+random.Float32()/2
			c.Instances, c.Knots = append(c.Instances, Instance{Position: at.Array(), Size: [2]float32{width}}), append(c.Knots, Knot{Instance: uint32(i)})
			if c.Instances[i].SetIndex(i + 1); strip%3 == 0 {
				c.Knots[i+1].SetSide(side.Unit())
			}
		}
		c.Knots = append(c.Knots, c.Knots[0])
		cache.Begin(&c)
		for i := range knots - 1 {
			var older, newer Section
			if !cache.Straight(&c, &c.Instances[i], tolerance, &older, &newer) {
				continue
			}
			straight++
			var sections [Pieces + 1]Section
			c.Sections(&c.Instances[i], &sections)
			if older != sections[0] || newer != sections[Pieces] {
				t.Fatalf("strip %d, segment %d: the ends are %v and %v, want those of %v", strip, i, older, newer, sections)
			}
			for piece, s := range sections {
				onQuad := between(&older, &newer, float32(piece)/Pieces)
				if off := max(s.Left.Sub(onQuad.Left).Len(), s.Right.Sub(onQuad.Right).Len()); off > 2*tolerance {
					t.Fatalf("strip %d, segment %d: section %d is %v from the quad", strip, i, piece, off)
				}
			}
		}
	}
	if straight < 1000 || straight > 6000 {
		t.Errorf("%d of 6,600 segments are straight", straight)
	}
}
