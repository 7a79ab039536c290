package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/cmd/internal/framing"
)

// A subject is the room that a take needs, which the camera and the stage are fitted to.
type subject struct {
	// center and half describe a box.
	center, half mgl32.Vec3
	// flat is set for a 2D effect, which is seen face on.
	flat bool
	// fullest is the tick that shows the most, and ticks is a length that shows it all.
	fullest, ticks int
}

// surveyTicks is long enough for most effects to show all that they do.
const surveyTicks = 5 * tickRate

func survey(effect *anime.Effect, seed uint64) subject {
	shot := framing.Find(effect, framing.Options{Seed: seed, Ticks: surveyTicks, Size: image.Pt(1, 1)})
	return subject{
		center: shot.Lo.Add(shot.Hi).Mul(0.5), half: shot.Hi.Sub(shot.Lo).Mul(0.5),
		flat: shot.Flat, fullest: max(shot.Fullest, 1), ticks: max(shot.Ticks, 1),
	}
}

// prepare runs the effect ahead to measure it, and lays out that many copies if there are any.
func prepare(effect *anime.Effect, seed uint64, copies int) (subject, take) {
	s := survey(effect, seed)
	t := take{effect: effect, seed: seed, stagger: s.ticks}
	if copies == 0 {
		return s, t
	}
	across, down := mgl32.Vec3{1.3 * s.radius(), 0, 0}, mgl32.Vec3{0, 0, 1.3 * s.radius()}
	if s.flat {
		down = mgl32.Vec3{0, down.Z(), 0}
	}
	// A sunflower's spiral fills a disc evenly, for any number of copies.
	for i := range copies {
		spot := direction(float64(i) * 2 * math.Pi / math.Phi).Mul(float32(math.Sqrt(float64(i) / math.Pi)))
		t.crowd = append(t.crowd, across.Mul(spot.X()).Add(down.Mul(spot.Y())))
	}
	s.half = s.half.Add(across.Add(down).Mul(float32(math.Sqrt(float64(copies-1) / math.Pi))))
	return s, t
}

func (s subject) radius() float32 { return max(max(s.half.Elem()), s.center.Len()/1e4, 1e-9) }

// floor is at height 0, unless the effect plays mostly below that, or too far above to see it.
func (s subject) floor() float32 {
	switch bottom := s.center.Y() - s.half.Y(); {
	case s.center.Y() < -s.half.Y()/4:
		return bottom
	case bottom > 2*s.radius():
		return bottom - s.radius()/4
	}
	return 0
}

// resembles reports whether a camera that frames one would do for the other.
func (s subject) resembles(other subject) bool {
	ratio := s.radius() / other.radius()
	return s.flat == other.flat && ratio > 0.4 && ratio < 1.6 && s.center.Sub(other.center).Len() < other.radius()*0.7
}
