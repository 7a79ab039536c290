// Package runs writes the vertices of many plain sprites in an orthographic view, with vector instructions.
// It doesn't import Ebitengine, so that it can be tested under an emulator, with no display.
package runs

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
)

// A Run is a series of consecutive sprites whose vertices are written in one call. Write repeats the renderer's
// addSprite for speed, and TestRunsWriteTheVerticesThatSingleSpritesDo holds it to that.
type Run struct {
	Instances []drawlist.Instance
	// Vertices must have room for four for each instance.
	Vertices  []Vertex
	Materials []Material
	// The run stops at the first sprite whose material is of another Kind.
	Kind Kind
	// Write sets Filled to the number of Vertices that it wrote.
	Filled int

	// Columns is the matrix that takes a position to its offset in pixels from Middle, its depth in clip space and its distance
	// from the viewer. Those are in view from -Reach to Reach.
	Columns       [4]mgl32.Vec4
	Reach, Middle mgl32.Vec4
	// Axes holds half of the camera's right and up directions, in pixels. Turned holds the same after a quarter turn.
	Axes, Turned mgl32.Vec4
}

// A Vertex is laid out as Ebitengine's is.
type Vertex struct{ Places, Tint, Style mgl32.Vec4 }

// A Spot is a cell's area in the atlas, or zero if the cell isn't there yet.
type Spot struct{ Left, Top, Right, Bottom uint16 }

// A Kind tells apart materials that can't share a run. A material whose Kind is 0 can't be in any run.
type Kind uint8

// A Material is what a run needs to know about a material. Pivot, Limit, Finest and Coarsest
// hold their horizontal value twice and then their vertical value twice, as the vector code needs them.
type Material struct {
	// A vertex's Style is Strengths times the sprite's alpha, plus Marks.
	Pivot, Marks, Strengths mgl32.Vec4
	Limit, Finest, Coarsest [4]int32
	// PerByte is what 1 stands for in each byte of an instance's colour.
	PerByte             mgl32.Vec4
	Spots               []Spot
	PerFrame, PerAcross int
	Kind                Kind
}

// Write writes the vertices of Instances, skipping those that are out of view, and returns how many instances it dealt with.
// It stops early at an instance of another Kind, or one whose cell isn't in the atlas.
func (r *Run) Write() int { return write(r, &runConstants) }

type constants struct {
	perDegree, quarter, half, magnitude, rgb, leftward, last mgl32.Vec4
	// sine holds the Taylor coefficients for the sine of an angle in turns, from the highest power down.
	sine [6]mgl32.Vec4
}

var runConstants = func() constants {
	all := func(x float32) mgl32.Vec4 { return mgl32.Vec4{x, x, x, x} }
	c := constants{
		perDegree: all(1.0 / 360), quarter: mgl32.Vec4{1: 0.25}, half: all(0.5), magnitude: all(math.Float32frombits(1<<31 - 1)),
		rgb: mgl32.Vec4{1, 1, 1}, leftward: mgl32.Vec4{-1, -1, 1, 1}, last: mgl32.Vec4{3: 1},
	}
	term := 2 * math.Pi
	for i := range c.sine {
		c.sine[len(c.sine)-1-i] = all(float32(term))
		term *= -4 * math.Pi * math.Pi / float64((2*i+2)*(2*i+3))
	}
	return c
}()

// Sine returns the sine of an angle in turns. It does the same arithmetic as the vector code, so that a sprite lands in the same place either way.
func Sine(turns float32) float32 {
	turns -= float32(math.RoundToEven(float64(turns)))
	x := float32(math.Copysign(float64(min(affine.Abs(turns), 0.5-affine.Abs(turns))), float64(turns)))
	terms, square := &runConstants.sine, x*x
	next := func(sum float32, i int) float32 { return float32(sum*square) + terms[i][0] }
	return x * next(next(next(next(next(terms[0][0], 1), 2), 3), 4), 5)
}
