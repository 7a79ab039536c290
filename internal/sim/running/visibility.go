package running

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// Flags say how an effect is drawn. Only what the game reads back depends on them, so they can't change the simulation.
type Flags uint8

// The visibility flags.
const (
	Tinted Flags = 1 << iota
	Hidden
	// Unplaced marks an effect that has had no usable matrix since it started. It runs, but gives the game no sprites, lights or events.
	Unplaced
	// Layered marks an effect that has a layer of its own.
	Layered
	// OutOfArea and Owned are true of the last view only. Owned hides the effect's mode 1 sprites from a first-person view.
	OutOfArea
	Owned
)

// Visibility holds each effect's flags, tint and layer in dense tables by slot, because they are read for every sprite.
type Visibility struct {
	set    *Set
	Flags  []Flags
	Tints  []program.Lanes
	Layers []int32
	// counts has the number of effects with each bit.
	counts [8]int
}

var white = program.Lanes{1, 1, 1, 1}

// Any returns the bits that some effect has.
func (v *Visibility) Any() (some Flags) {
	for bit, count := range v.counts {
		if count > 0 {
			some |= 1 << bit
		}
	}
	return some
}

func (v *Visibility) admit(slot uint32) {
	if int(slot) == len(v.Flags) {
		v.Flags, v.Tints, v.Layers = append(v.Flags, 0), append(v.Tints, white), append(v.Layers, 0)
	}
}

func (v *Visibility) forget(slot uint32) {
	if v.Flags[slot]&Layered != 0 {
		v.Layers[slot] = 0
	}
	if v.Flags[slot]&Tinted != 0 {
		v.Tints[slot] = white
	}
	for flags := v.Flags[slot]; flags != 0; flags &= flags - 1 {
		v.setFlag(slot, flags&-flags, false)
	}
}

func (v *Visibility) setFlag(slot uint32, bit Flags, on bool) {
	if on == (v.Flags[slot]&bit != 0) {
		return
	}
	v.Flags[slot] ^= bit
	if count := &v.counts[bits.TrailingZeros8(uint8(bit))]; on {
		*count++
	} else {
		*count--
	}
}

func (v *Visibility) setTint(slot uint32, tint mgl32.Vec4) {
	for channel, value := range tint {
		v.Tints[slot][channel] = max(affine.Tame(value), 0)
	}
	v.setFlag(slot, Tinted, v.Tints[slot] != white)
}

// SetTint sets what an effect's colours are multiplied by when they are drawn.
func (v *Visibility) SetTint(entity ecs.Entity, tint mgl32.Vec4) {
	if v.set.Alive(entity) != nil && affine.Usable(tint[:]...) {
		v.setTint(entity.Index(), tint)
	}
}

// FlagsFor updates the flags that depend on a view. It returns each flag that some effect has and that matters to the view, except Layered.
func (v *Visibility) FlagsFor(view *host.View) Flags {
	if view.Areas == 0 && !view.FirstPerson {
		return v.Any() &^ (OutOfArea | Owned | Layered)
	}
	for slot, fx := range v.set.slots.All {
		v.setFlag(slot, OutOfArea, view.Areas != 0 && fx.areas != 0 && fx.areas&view.Areas == 0)
		v.setFlag(slot, Owned, view.FirstPerson && (fx.owner == 0 || fx.owner == view.Owner))
	}
	return v.Any() &^ Layered
}

func (v *Visibility) copyFrom(o *Visibility) {
	v.Flags, v.Tints, v.Layers, v.counts = reuse.Copy(v.Flags, o.Flags), reuse.Copy(v.Tints, o.Tints), reuse.Copy(v.Layers, o.Layers), o.counts
}
