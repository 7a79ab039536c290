// Package stage plays the game's part for an effect that is shown by itself, in the demo or the playground:
// it fits a camera and a room to it, gives it a target, and can go to any of its ticks. Package paint draws that.
package stage

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/framing"
)

// A Subject describes the space that an effect needs. The camera and the stage are fitted to it.
type Subject struct {
	// Center and Half describe a box.
	Center, Half mgl32.Vec3
	// Flat is set for a 2D effect, which is seen face on.
	Flat bool
	// Tilt is the View.Tilt to draw with. Unless it is 0, the subject has open ground in place of a room.
	Tilt float32
	// Fullest is the tick on which the effect shows the most, and Ticks is how long it takes to show all that it does.
	Fullest, Ticks int
	// Drift is zero unless the effect has a target. Room is zero unless the effect collides.
	Drift Drift
	Room  Room
	// Breeze is zero unless the effect drifts with the wind.
	Breeze mgl32.Vec3
	// Blank says that nothing was seen, so the box is only a guess.
	Blank bool
}

const (
	// surveyTicks is long enough for most effects to show all that they do, once they show anything.
	surveyTicks = 5 * TickRate
	// longestSurvey is how long an effect may take to show something, or to end.
	longestSurvey = 60 * TickRate
	// surveyBudget keeps the survey of a crowded effect short. It is in sprites times ticks.
	surveyBudget = 3_000_000
)

// find frames an effect from when it first shows something, and to its end if it has one. A nil effect shows nothing.
func find(effect *anime.Effect, o framing.Options) framing.Shot {
	if effect == nil {
		return framing.Find(effect, o)
	}
	o.Ticks = longestSurvey
	o.Skip, o.Ticks = max(framing.FirstSeen(effect, o)-1, 0), surveyTicks
	if life := effect.Info().MaxLife; life != anime.Forever {
		o.Ticks = max(int(min(life, longestSurvey))-o.Skip, surveyTicks)
	}
	return framing.Find(effect, o)
}

// breezeTicks is how long the stage's own wind takes to carry a sprite as far as the effect reaches without it.
const breezeTicks = 3 * TickRate

// survey measures the effect with its present settings, and again with its variations, so that it stays in view when the user tries those.
func survey(effect *anime.Effect, in Inputs, set Settings, o framing.Options) Subject {
	o.Steer = set.Steer
	shot := find(effect, o)
	for _, varied := range variations(in, set) {
		o.Steer = varied.Steer
		if full := find(effect, o); !shot.Seen {
			shot = full
		} else if full.Seen {
			both := Box{shot.Lo, shot.Hi}.union(Box{full.Lo, full.Hi})
			shot.Lo, shot.Hi, shot.Flat = both.Lo, both.Hi, shot.Flat && full.Flat
		}
	}
	s := Subject{Flat: shot.Flat && !in.Deep || in.Flat, Tilt: in.Tilt, Fullest: max(shot.Fullest, 1), Ticks: max(shot.Ticks, 1), Blank: !shot.Seen}
	s.fit(Box{shot.Lo, shot.Hi})
	return s
}

// mostLeadingSignals bounds how many runs a survey makes for signals.
const mostLeadingSignals = 4

// variations returns settings with every share at 1 and every signal given. A parameter with limits of its own stays as it is,
// since those may be far wider than anyone needs to see.
//
// One signal may end the effect before it hears the others, or be heard only after another. So each in turn comes first, and the rest follow it.
func variations(in Inputs, set Settings) (all []Settings) {
	raised := set
	for _, param := range in.Params {
		if param.Kind == syntax.NumberParam && param.Min == 0 && param.Max == 1 {
			raised = raised.WithParam(param.Name, 1)
		}
	}
	if count := len(in.Signals); count > 0 && len(set.Cues) == 0 {
		for first := range min(count, mostLeadingSignals) {
			raised.Cues = nil
			for i := range count {
				raised.Cues = append(raised.Cues, Cue{in.Signals[(first+i)%count], surveyTicks * (i + 1) / (count + 2)})
			}
			all = append(all, raised)
		}
	} else if !raised.Equal(set) {
		all = append(all, raised)
	}
	return all
}

// Prepare runs the effect ahead to measure it, and lays out that many copies if there are any.
func Prepare(effect *anime.Effect, in Inputs, seed uint64, set Settings, copies int) (Subject, Take) {
	o := framing.Options{Seed: seed, Steer: set.Steer, Budget: surveyBudget, Size: image.Pt(1, 1)}
	o.Config, o.Tilt, o.Bind = in.Config, in.Tilt, in.Placeholders.bind
	if in.Collider {
		o.Collider = floorAt(0)
	}
	s, surveyed := survey(effect, in, set, o), set
	var breeze mgl32.Vec3
	if in.Wind && set.Wind == nil {
		breeze[0], surveyed.Wind = s.Radius()/breezeTicks, &breeze
		s = survey(effect, in, surveyed, o)
	}
	// keep is what walls must leave free: where the sprites start, and the target.
	var keep Box
	if in.Collider {
		keep = birthplace(effect, o)
	}
	source := keep.Center()
	if in.Target {
		// The target goes well to one side of where the effect plays by itself, so that its sprites have some way to travel.
		unit := s.Radius()
		d := Drift{mgl32.Vec3{1.7 * unit, max(s.Center.Y(), 0.7*unit), 0}, mgl32.Vec2{0.2 * unit, 0.4 * unit}}
		if set.Target != nil {
			d.Home = *set.Target
		}
		o.Target = &d.Home
		s = survey(effect, in, surveyed, o)
		way := BoxAround(d.Home, d.Half.Vec3(0).Mul(1.5))
		s.fit(way.union(BoxAround(s.Center, s.Half)))
		s.Drift, keep = d, keep.union(way)
	}
	t := in.Take(effect, seed, set)
	t.stagger, s.Breeze = s.Ticks, breeze
	if copies > 0 {
		var spread mgl32.Vec3
		t.crowd, spread = s.layOut(copies)
		s.Half, keep = s.Half.Add(spread), keep.union(BoxAround(source, spread))
	}
	if in.Collider && in.Tilt == 0 {
		var seen Box
		s.Room, seen = furnish(s, source, keep)
		s.fit(seen)
	}
	return s, t
}

// birthplace returns the middle part of what an effect shows in its first ticks, or its origin if it shows nothing by then.
func birthplace(effect *anime.Effect, o framing.Options) Box {
	o.Ticks = 3
	shot := framing.Find(effect, o)
	if !shot.Seen {
		return Box{}
	}
	seen := Box{shot.Lo, shot.Hi}
	return BoxAround(seen.Center(), seen.Half().Mul(0.5))
}

// layOut returns where copies stand, and how far they reach along each axis.
func (s Subject) layOut(copies int) (crowd []mgl32.Vec3, spread mgl32.Vec3) {
	across, down := mgl32.Vec3{1.3 * s.Radius(), 0, 0}, mgl32.Vec3{0, 0, 1.3 * s.Radius()}
	if s.Flat {
		down = mgl32.Vec3{0, down.Z(), 0}
	}
	// A sunflower's spiral fills a disc evenly, for any number of copies.
	for i := range copies {
		spot := direction(float64(i) * 2 * math.Pi / math.Phi).Mul(float32(math.Sqrt(float64(i) / math.Pi)))
		crowd = append(crowd, across.Mul(spot.X()).Add(down.Mul(spot.Y())))
	}
	return crowd, across.Add(down).Mul(float32(math.Sqrt(float64(copies-1) / math.Pi)))
}

// Set returns a take with the subject's room, its breeze and the drift of its target.
func (s Subject) Set(t Take) Take {
	t.Drift, t.Breeze, t.Collider = s.Drift, s.Breeze, nil
	if s.Collides() {
		t.Collider = s.Room.Collider()
	} else if s.Tilt != 0 {
		t.Collider = floorAt(0)
	}
	return t
}

func (s *Subject) fit(b Box) { s.Center, s.Half = b.Center(), b.Half() }

// Seeks reports whether the effect has a target.
func (s Subject) Seeks() bool { return s.Drift != Drift{} }

// Collides reports whether the effect has a room to collide with.
func (s Subject) Collides() bool { return s.Room != Room{} }

// Radius returns the subject's greatest reach along an axis, which is never 0.
func (s Subject) Radius() float32 { return max(max(s.Half.Elem()), s.Center.Len()/1e4, 1e-9) }

// Floor returns the floor's height. That is 0, unless the effect plays mostly below 0, or so far above it that the floor would
// be out of view.
func (s Subject) Floor() float32 {
	switch bottom := s.Center.Y() - s.Half.Y(); {
	case s.Collides():
		return s.Room.Floor
	case s.Center.Y() < -s.Half.Y()/4:
		return bottom
	case bottom > 2*s.Radius():
		return bottom - s.Radius()/4
	}
	return 0
}

// SameProps reports whether two subjects both have, or both lack, a room, a target, a breeze and something to see.
func (s Subject) SameProps(other Subject) bool {
	return s.Blank == other.Blank && s.Seeks() == other.Seeks() && s.Collides() == other.Collides() &&
		(s.Breeze.X() == 0) == (other.Breeze.X() == 0)
}

// Resembles reports whether a camera and a stage that suit one would do for the other.
func (s Subject) Resembles(other Subject) bool {
	ratio := s.Radius() / other.Radius()
	return s.Flat == other.Flat && s.SameProps(other) &&
		ratio > 0.4 && ratio < 1.6 && s.Center.Sub(other.Center).Len() < other.Radius()*0.7
}
