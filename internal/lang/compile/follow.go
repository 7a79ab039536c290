package compile

import (
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// familyTraits returns what a script needs in order to follow its parent, or to be followed by its children.
func (e *emitter) familyTraits(script syntax.Script) (traits program.Traits) {
	if e.animation.Follow {
		traits = program.Follows | program.Anchored | program.TracksMotion | when(script.Has(isLight), program.LightFollowsContact)
	}
	for c := range script.All {
		if c.Op != syntax.OpChild {
			continue
		}
		if child := e.animations[e.animation.Children[c.Link].Index]; child.Follow {
			traits |= program.Leads | program.TracksMotion | when(child.Attach, program.LeadsAttached)
		}
	}
	return traits
}

// ranks has the program.Archetype.Rank of each script. It is nil if no animation follows.
type ranks [][syntax.MaxScripts]uint8

func (r ranks) of(animation, script int) uint8 {
	if r == nil {
		return 0
	}
	return r[animation][script]
}

func findRanks(animations []*syntax.Animation) ranks {
	if !slices.ContainsFunc(animations, func(a *syntax.Animation) bool { return a.Follow }) {
		return nil
	}
	r := make(ranks, len(animations))
	for i, a := range animations {
		for script := 0; script < len(a.Scripts) && a.Follow; script++ {
			r[i][script] = 1
		}
	}
	// Scripts form no cycle, and no chain of them is longer than syntax.MaxNesting, so this soon settles.
	for r.raise(animations) {
	}
	return r
}

// raise puts each follower above the scripts that start it, and reports whether that changed any.
func (r ranks) raise(animations []*syntax.Animation) (changed bool) {
	for i, a := range animations {
		for script, commands := range a.Scripts {
			for c := range commands.All {
				if c.Op != syntax.OpChild || !animations[a.Children[c.Link].Index].Follow {
					continue
				}
				for id, last := syntax.Starts(animations, a, c); id.Script <= last.Script; id.Script++ {
					if rank := &r[id.Animation][id.Script]; *rank <= r[i][script] {
						*rank, changed = r[i][script]+1, true
					}
				}
			}
		}
	}
	return changed
}
