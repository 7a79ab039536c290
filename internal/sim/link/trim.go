package link

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

// A trimming is the part of a superseded library that a world still needs.
//
// An effect that a Reload leaves unchanged keeps its own compiled code, and takes only the new library's images and meshes.
// The same text may compile differently among other animations, and its sprites would then be stored in another order.
type trimming struct {
	library *program.Library
	// animations has the new index of each old animation, and pages the new first delta of each old page. Either may be dropped.
	animations, pages []uint32
}

const dropped = math.MaxUint32

func indexByName(library *program.Library) map[string]int {
	byName := make(map[string]int, len(library.Animations))
	for i := range library.Animations {
		byName[library.Animations[i].Name] = i
	}
	return byName
}

// opsOf returns the index of an animation's first op, and its ops.
func opsOf(library *program.Library, animation int) (first uint32, ops []program.Op) {
	first, end := library.Animations[animation].Scripts[0].PC, uint32(len(library.Ops))
	if animation+1 < len(library.Animations) {
		end = library.Animations[animation+1].Scripts[0].PC
	}
	return first, library.Ops[first:end]
}

// trim copies the animations of a library that are needed, and all that those may start.
func trim(whole *program.Library, needs []need, successor *program.Library) trimming {
	t := trimming{
		library:    &program.Library{Operands: make([]program.Operands, 1), Params: whole.Params, Seeks: whole.Seeks, ReadsNear: whole.ReadsNear, Inherits: whole.Inherits, Follows: whole.Follows},
		animations: slices.Repeat([]uint32{dropped}, len(whole.Animations)),
		pages:      slices.Repeat([]uint32{dropped}, whole.Deltas.Len()/program.PageSize),
	}
	var family []int
	include := func(animation int) uint32 {
		if t.animations[animation] == dropped {
			t.animations[animation], family = uint32(len(family)), append(family, animation)
		}
		return t.animations[animation]
	}
	for animation, n := range needs {
		if n != 0 {
			include(animation)
		}
	}
	var facts keptFacts
	names := indexByName(successor)
	for i := 0; i < len(family); i++ {
		a := t.copyAnimation(whole, family[i], include)
		facts = append(facts, keepFacts(whole, family[i], needs[family[i]]))
		if twin, found := names[a.Name]; found && successor.Facts.Fingerprint(twin) == facts[i].fingerprint {
			// Whether it has exact colours depends on its parents too, and its scripts' traits were compiled to match.
			twinned := a.Material.Twinned
			a.Texture, a.Material = successor.Animations[twin].Texture, successor.Animations[twin].Material
			a.Material.Twinned = twinned
		}
	}
	t.library.Facts = facts
	return t
}

// copyAnimation adds an animation with its ops. include returns the new index of an animation that it starts.
func (t *trimming) copyAnimation(whole *program.Library, animation int, include func(int) uint32) *program.Animation {
	part, a := t.library, whole.Animations[animation]
	first, ops := opsOf(whole, animation)
	a.Scripts = slices.Clone(a.Scripts)
	for i := range a.Scripts {
		a.Scripts[i].PC += uint32(len(part.Ops)) - first
	}
	operands := map[uint32]uint32{0: 0}
	for _, op := range ops {
		if _, copied := operands[op.Operands]; !copied {
			operands[op.Operands], part.Operands = uint32(len(part.Operands)), append(part.Operands, whole.Operands[op.Operands])
		}
		if op.Code.StartsChildren() {
			part.Operands[operands[op.Operands]].Child = include(int(whole.Operands[op.Operands].Child))
		}
		op.Animation, op.Operands, op.Delta = t.animations[animation], operands[op.Operands], t.copyDelta(whole, op.Delta)
		part.Ops = append(part.Ops, op)
	}
	part.Exits, part.Animations = append(part.Exits, whole.Exits[first:][:len(ops)]...), append(part.Animations, a)
	return &part.Animations[len(part.Animations)-1]
}

// copyDelta returns a delta's new index. It copies the whole page, because kernels find a delta by its place in that.
func (t *trimming) copyDelta(whole *program.Library, delta uint32) uint32 {
	page, place := &t.pages[delta/program.PageSize], delta%program.PageSize
	if *page == dropped {
		*page = uint32(t.library.Deltas.Len())
		t.library.Deltas.AppendRange(&whole.Deltas, int(delta-place), program.PageSize)
	}
	return *page + place
}

// keptFacts are a trimmed library's program.Facts, by animation. The original's would keep all its source and images in memory.
type keptFacts []animationFacts

type animationFacts struct {
	fingerprint program.Fingerprint
	// lives has one for each script, but only if an effect that can sleep is playing the animation.
	lives []program.Life
}

func keepFacts(whole *program.Library, animation int, n need) animationFacts {
	facts := animationFacts{fingerprint: whole.Facts.Fingerprint(animation)}
	if n&needsLife != 0 {
		for script := range whole.Animations[animation].Scripts {
			facts.lives = append(facts.lives, whole.Facts.Life(animation, script))
		}
	}
	return facts
}

func (f keptFacts) Fingerprint(animation int) program.Fingerprint { return f[animation].fingerprint }

func (f keptFacts) Life(animation, script int) program.Life { return f[animation].lives[script] }
