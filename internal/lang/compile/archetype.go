package compile

import (
	"iter"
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
	var later syntax.Facts
	for c := range afterOpening(s) {
		later |= c.Op.Spec().Facts
	}
	var traits program.Traits
	for c := range s.All {
		traits |= when(c.Does(syntax.Turns), program.Turns) |
			when(c.Does(syntax.SetsFloor), program.Floored) |
			when(c.Does(syntax.Collides), program.Collides) |
			when(c.Reaches(), program.Reaches) |
			when(c.Form == syntax.Rate, program.Trails) |
			when(isSpeedAlong(c), program.Paced) |
			when(c.Op == syntax.OpTilt, program.Tilts) |
			when(c.RunsOnCause(), program.HasCauses) |
			when(isUntil(c), program.HasCauses|program.Listens)
	}
	const tracked = program.Floored | program.Collides | program.Reaches | program.Trails | program.HasRareColumns
	return traits |
		when(s.Has(isLight) && traits.Has(program.Collides|program.Reaches), program.LightFollowsContact) |
		when(traits.Has(tracked) || later&(syntax.Moves|syntax.Turns|syntax.NeedsAnchor) != 0, program.TracksMotion) |
		when(later&syntax.NeedsAnchor != 0, program.Anchored) |
		when(later&syntax.Colors != 0, program.ColorChanges)
}

// afterOpening yields the commands that can run once the opening is over. Those include the blocks of any hits that it puts in force.
func afterOpening(s syntax.Script) iter.Seq[*syntax.Command] {
	return func(yield func(*syntax.Command) bool) {
		later, stop := s.AfterOpening(), func(c *syntax.Command) bool { return !yield(c) }
		_ = later.Has(stop) || s[:len(s)-len(later)].Has(func(c *syntax.Command) bool { return c.RunsOnCause() && c.Block.Has(stop) })
	}
}

// animationTraits returns what an animation's fields need.
func animationTraits(a *syntax.Animation, all []*syntax.Animation) program.Traits {
	inherited := slices.ContainsFunc(a.Children, func(c syntax.Child) bool { return all[c.Index].Inherit != 0 })
	return drawingTraits(a) | when(a.Wrap, program.ColorChanges|program.Recolors) |
		when(inherited, program.TracksMotion) |
		when(flushed(a.Wind) != 0, program.Windblown|program.TracksMotion) |
		when(a.Radius != 0, program.HasRadius|program.TracksMotion) |
		when(a.Trail && len(a.Children) > 0, program.Trails|program.TracksMotion)
}

// reachableBlends returns a bit for each blend mode that an animation's sprites can have.
func reachableBlends(a *syntax.Animation) uint8 {
	blends := uint8(1) << material.BlendOf(int(a.Amb))
	for _, s := range a.Scripts {
		for c := range s.All {
			if c.Op == syntax.OpBlend {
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
			for c := range afterOpening(s) {
				if c.Op != syntax.OpChild {
					continue
				}
				child := a.Children[c.Link].Index
				if _, most := c.Births(); (c.ByDistance() || c.Form == syntax.Rate || a.Trail && most > 1) && !animations[child].Follow {
					spread[child] = true
				}
			}
		}
	}
	return spread
}
