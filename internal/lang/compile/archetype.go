package compile

import (
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// This file works out a script's archetype: which kernels and which optional columns its sprites need.

// when returns some bits if a condition holds, and otherwise none.
func when[T program.Traits | program.Flags](condition bool, bits T) T {
	if condition {
		return bits
	}
	return 0
}

func isLight(c *syntax.Command) bool { return c.Op == syntax.OpLight }

// scriptTraits returns what a script's commands need, whether they fold or not.
func scriptTraits(s syntax.Script) program.Traits {
	later := s.AfterOpening()
	return when(s.Does(syntax.Turns), program.Turns) |
		when(s.Does(syntax.SetsFloor), program.Floored|program.TracksMotion) |
		when(s.Does(syntax.Collides), program.Collides|program.TracksMotion) |
		when(s.Has((*syntax.Command).Reaches), program.Reaches|program.TracksMotion) |
		when(s.Has(isLight) && (s.Does(syntax.Collides) || s.Has((*syntax.Command).Reaches)), program.LightFollowsContact) |
		when(later.Does(syntax.Moves|syntax.Turns), program.TracksMotion) |
		when(later.Does(syntax.NeedsAnchor), program.Anchored) |
		when(later.Does(syntax.Colors), program.ColorChanges)
}

// animationTraits returns what an animation's fields need.
func animationTraits(a *syntax.Animation, all []*syntax.Animation) program.Traits {
	inherited := slices.ContainsFunc(a.Children, func(c syntax.Child) bool { return all[c.Index].Inherit != 0 })
	return drawingTraits(a) | when(a.Wrap, program.ColorChanges|program.Recolors) |
		when(inherited, program.TracksMotion) |
		when(a.Trail && len(a.Children) > 0, program.Trails|program.TracksMotion)
}

// reachableBlends returns a bit for each blend mode that an animation's sprites can have.
func reachableBlends(a *syntax.Animation) uint8 {
	blends := uint8(1) << material.BlendOf(int(a.Amb))
	for _, s := range a.Scripts {
		for i := range s {
			if c := &s[i]; c.Op == syntax.OpBlend {
				for blend := material.BlendOf(int(c.Args[0].Lo)); blend <= material.BlendOf(int(c.Args[0].Hi)); blend++ {
					blends |= 1 << blend
				}
			}
		}
	}
	return blends
}

// include adds the kernels that a delta needs to an archetype.
func include(archetype *program.Archetype, s *program.Delta, flat bool) {
	for field, lanes := range s.Randoms {
		for lane, noise := range lanes {
			if noise.Varies() {
				archetype.RandomLanes[field] |= 1 << lane
			}
		}
	}
	pushes := s.Fields[program.SpeedField]
	uses := func(field program.Field, lanes ...int) bool {
		return slices.ContainsFunc(lanes, func(lane int) bool { return s.Randoms[field][lane] != program.Random{} })
	}
	orbits := s.Fields[program.OrbitField] != program.Lanes{1}
	mode := s.Fields[program.ColorModeField]
	archetype.Traits |= when(pushes[0] != 0 || pushes[2] != 0, program.Accelerates|program.Falls) |
		when(pushes[1] != 0, program.Falls) |
		when(uses(program.ColorField, 0, 1, 2), program.FadesRGB) |
		when(uses(program.ColorField, alphaLane), program.FadesAlpha) |
		when(uses(program.SizeField, 0, 1), program.Grows) |
		when(archetype.RandomLanes[program.SizeField]&3 != 0, program.SizeChanges) |
		when(s.Fields[program.SpeedField][3] != 1, program.Drags|program.Accelerates|program.Falls) |
		when(uses(program.MoveField, 0, 1, 2, angleLane), program.Shifts) |
		when(orbits && !flat, program.OrbitsY) |
		when(orbits && flat, program.OrbitsZ) |
		when(uses(program.FloorField, floorActionLane), program.DeltaSetsFloor) |
		when(mode[0] == 0 || mode[1] == 0, program.Recolors) |
		when(uses(program.SizeField, frameLane) || s.Fields[program.SizeField][3] < 0, program.Animates)
}

// maxArchetypes limits a library's archetypes, because each one that is playing takes a small block however few its sprites are. Scripts
// that differ only in their numbers count as one. Further scripts share general archetypes, which are slower but give the same result.
const maxArchetypes = 4096

// bound returns the archetype, or a general one if it would be one too many.
func (c *compiler) bound(archetype program.Archetype, flat bool) program.Archetype {
	if len(c.archetypes) < maxArchetypes || c.archetypes[archetype] {
		c.archetypes[archetype] = true
		return archetype
	}
	archetype.Traits |= program.Accelerates | program.Falls | program.Drags | program.Shifts | program.DeltaSetsFloor | program.Turns | program.Lands |
		when(flat, program.OrbitsZ) | when(!flat, program.OrbitsY) |
		program.FadesRGB | program.FadesAlpha | program.Recolors | program.Grows | program.Animates | program.ColorChanges | program.SizeChanges |
		program.TracksMotion | program.Anchored | program.Floored | when(archetype.Traits.Has(program.Drawn), program.Raised)
	archetype.RandomLanes = [...]uint8{program.SpeedField: 0b111, program.MoveField: 0b1111, program.ColorField: 0b1111, program.SizeField: 0b111, program.FloorField: 0b11}
	return archetype
}

// spreadInAge reports, for each animation, whether some @ may spread several of its sprites along one tick.
func spreadInAge(animations []*syntax.Animation) []bool {
	spread := make([]bool, len(animations))
	for _, a := range animations {
		for _, s := range a.Scripts {
			for _, c := range s.AfterOpening() {
				if c.Op != syntax.OpChild {
					continue
				}
				if _, most := c.Births(); c.ByDistance() || a.Trail && most > 1 {
					spread[a.Children[c.Link].Index] = true
				}
			}
		}
	}
	return spread
}
