// Package strips keeps track of ribbons. A strip is one unbroken ribbon: the sprites of one animation that one parent has
// started.
//
// At its birth a sprite is given its strip's number, and an ordinal that says where in the strip it is. Deaths aren't reported.
// Instead, each time that the table has doubled, the strips that no sprite names are freed.
package strips

import (
	"math"

	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
	"github.com/anime/anime/internal/sim/store"
)

// A Parent says who adds to a strip. It is a sprite's serial number, or Emitter plus an effect's generation.
type Parent uint64

// Emitter marks the strips that the game adds to with Emit.
const Emitter Parent = 1 << 63

// Rehearsed marks the strips of stand-ins.
const Rehearsed Parent = 1 << 62

// None is the number of no strip.
const None = 0

// maxOrdinal ends a strip long before its ordinals could wrap round.
const maxOrdinal = 1 << 31

// An Origin says which strip some children are for.
type Origin struct {
	Parent Parent
	// Animation tells one parent's strips apart.
	Animation uint32
	// Teleports is how many times the parent has been teleported. A change starts a new strip.
	Teleports uint16
	// Attached says that the strip moves with its effect, so a teleport doesn't break it.
	Attached bool
	// Stoppable says that the parent adds no more once its effect is stopped. Nor does it once it is past the op Until, which is
	// counted from its animation's first op.
	Stoppable bool
	Until     uint32
}

// A Strip is one ribbon.
type Strip struct {
	Origin
	// Next is the ordinal of the next sprite to be born. The sprites from ordinal Fresh on were born on the tick Tick.
	Next, Fresh, Tick uint32
	// Sibling is the next in the list of the strips that the same parent may add to.
	Sibling uint32
	// Tile is the length in the world at which the image repeats, or 0. Offset is how far into a repeat the newest sprite was born.
	Tile, Offset float32
	birthplace   affine.Vec
	// Interval is how many ticks before Tick the strip last grew, or 0 if it never did. LongestInterval is the most that it has been.
	Interval, LongestInterval uint8
	// Local says that its sprites are stored in their effect's frame.
	Local bool
	// open says that the strip is on its parent's list, and first that it heads that list. used is scratch space for freeUnused.
	open, first, used bool
	// Newest is kept only for an aligned ribbon.
	Newest Placing
}

// A Placing is how a strip's newest sprite was placed. From it the strip's head is placed in the same way at a later moment.
type Placing struct {
	// Axes and Scale are those that the effect had.
	Axes  affine.Axes
	Scale float32
	// Offset is how far the sprite's opening moved it from its parent, in the world.
	Offset affine.Vec
}

// mostInterval caps Strip.Interval, and so how far ahead a Collect looks for the end of a sprite.
const mostInterval = 64

// A Table holds a world's strips. Its zero value is empty.
type Table struct {
	Strips   []Strip
	byParent map[Parent]uint32
	free     []uint32
	// tidyAt is the size at which it is next worth looking for unused ones.
	tidyAt int
}

// Of returns the first of the strips that a parent may add to. guess spares a search if it is right.
func (t *Table) Of(parent Parent, guess uint32) uint32 {
	if int(guess) < len(t.Strips) && t.Strips[guess].open && t.Strips[guess].Parent == parent && t.Strips[guess].first {
		return guess
	}
	return t.byParent[parent]
}

// Extend returns the strip for some children: the one that their parent has been adding to, or a new one.
func (t *Table) Extend(origin *Origin, guess uint32) (number uint32) {
	first := t.Of(origin.Parent, guess)
	number = t.find(first, origin.Animation)
	if number != None && t.Strips[number].Teleports == origin.Teleports && t.Strips[number].Next < maxOrdinal {
		t.Strips[number].Origin = *origin
		return number
	}
	added := t.Add()
	t.Strips[added] = Strip{Origin: *origin, Sibling: first, open: true, first: true}
	if first != None {
		t.Strips[first].first = false
	}
	if number != None {
		t.close(added, number)
	}
	t.byParent[origin.Parent] = added
	return added
}

// End closes the strip that a parent has been adding to, if there is one, so that its next sprite starts another.
func (t *Table) End(origin *Origin, guess uint32) {
	first := t.Of(origin.Parent, guess)
	switch number := t.find(first, origin.Animation); {
	case number == None:
	case number != first:
		t.close(first, number)
	default:
		next := t.Strips[first].Sibling
		t.Strips[first].open = false
		if delete(t.byParent, origin.Parent); next != None {
			t.Strips[next].first, t.byParent[origin.Parent] = true, next
		}
	}
}

// find returns the strip of an animation in the list that starts with first, or None.
func (t *Table) find(first, animation uint32) (number uint32) {
	for number = first; number != None && t.Strips[number].Animation != animation; {
		number = t.Strips[number].Sibling
	}
	return number
}

// close takes a strip off the list that starts with first, which is another.
func (t *Table) close(first, number uint32) {
	for t.Strips[first].Sibling != number {
		first = t.Strips[first].Sibling
	}
	t.Strips[first].Sibling, t.Strips[number].open = t.Strips[number].Sibling, false
}

// Add returns a new strip that has no parent.
func (t *Table) Add() uint32 {
	if t.byParent == nil {
		t.byParent = map[Parent]uint32{}
	}
	t.Strips = reuse.Cover(t.Strips, None, Strip{})
	if last := len(t.free) - 1; last >= 0 {
		number := t.free[last]
		t.free, t.Strips[number] = t.free[:last], Strip{}
		return number
	}
	t.Strips = append(t.Strips, Strip{})
	return uint32(len(t.Strips) - 1)
}

// Grow adds sprites to a strip, and returns the first one's ordinal. The last is born at a place where a tile is so long.
func (s *Strip) Grow(count int, tick uint32, birthplace affine.Vec, tile float32) (first uint32) {
	if s.Tick != tick {
		if s.Next > 0 {
			s.Interval = uint8(min(tick-s.Tick, mostInterval))
			s.LongestInterval = max(s.LongestInterval, s.Interval)
		}
		s.Tick, s.Fresh = tick, s.Next
	}
	if tile > 0 && s.Next > 0 {
		tiles := float64(s.Offset) + float64(birthplace.Sub(s.birthplace).Length())/float64(tile)
		s.Offset = float32(tiles - math.Floor(tiles))
	}
	first, s.Next, s.birthplace = s.Next, s.Next+uint32(count), birthplace
	return first
}

// Tidy frees the strips that have no sprites, if there may be many. No birth may be under way.
func (t *Table) Tidy(sprites *store.Store) {
	if len(t.free) > 0 || len(t.Strips) < max(t.tidyAt, 64) {
		return
	}
	t.freeUnused(sprites)
}

// Shrink is called after each tick, and now and then gives back the memory that a flood of strips has
// taken. It goes by the tick's number, and not by any state of its own, so that it repeats after a Restore.
func (t *Table) Shrink(sprites *store.Store, tick uint32) {
	const every, smallest = 256, 4096
	if tick%every != 0 || len(t.Strips) < smallest {
		return
	}
	t.free = t.free[:0]
	if t.freeUnused(sprites); 4*len(t.free) < 3*len(t.Strips) {
		return
	}
	// The strips that are left get new numbers. A parent's guess at its strip is checked before use, so it may stay as it is.
	kept, renumbered := make([]Strip, 1, 1+len(t.Strips)-len(t.free)), make([]uint32, len(t.Strips))
	for b := range sprites.Everywhere {
		for row := 0; row < b.Len && b.Columns.Traits.Has(program.InRibbon); row++ {
			number := &b.Columns.RibbonLane(store.RibbonStrip)[row]
			if renumbered[*number] == None {
				renumbered[*number], kept = uint32(len(kept)), append(kept, t.Strips[*number])
			}
			*number = renumbered[*number]
		}
	}
	*t = Table{Strips: kept, byParent: map[Parent]uint32{}, tidyAt: t.tidyAt}
	t.relist(func(*Strip) bool { return true })
}

func (t *Table) freeUnused(sprites *store.Store) {
	for b := range sprites.Everywhere {
		if b.Columns.Traits.Has(program.InRibbon) {
			for _, number := range b.Columns.RibbonLane(store.RibbonStrip)[:b.Len] {
				t.Strips[number].used = true
			}
		}
	}
	t.relist(func(s *Strip) bool { return s.used })
	for number := len(t.Strips) - 1; number > None; number-- {
		if s := &t.Strips[number]; s.used {
			s.used = false
		} else {
			t.free = append(t.free, uint32(number))
		}
	}
	t.tidyAt = 2 * (len(t.Strips) - len(t.free))
}

// CloseAll ends every strip, since the serial numbers of their parents have changed.
func (t *Table) CloseAll() { t.relist(func(*Strip) bool { return false }) }

// relist keeps open only the strips that pass a test.
func (t *Table) relist(keep func(*Strip) bool) {
	clear(t.byParent)
	for number := range t.Strips {
		if s := &t.Strips[number]; s.open && keep(s) {
			s.Sibling, s.first = t.byParent[s.Parent], true
			t.Strips[s.Sibling].first, t.byParent[s.Parent] = false, uint32(number)
		} else {
			s.open = false
		}
	}
}

// Shift moves the places that the table holds.
func (t *Table) Shift(offset affine.Vec) {
	for i := range t.Strips {
		if s := &t.Strips[i]; !s.Local {
			s.birthplace = s.birthplace.Add(offset)
		}
	}
}

// Save copies the table. The copy is only good for Restore.
func (t *Table) Save(to *Table) {
	to.Strips, to.free, to.tidyAt = reuse.Copy(to.Strips, t.Strips), reuse.Copy(to.free, t.free), t.tidyAt
}

// Restore makes the table as it was for a copy.
func (t *Table) Restore(from *Table) {
	from.Save(t)
	if clear(t.byParent); t.byParent == nil {
		t.byParent = map[Parent]uint32{}
	}
	for number := range t.Strips {
		if s := &t.Strips[number]; s.open && s.first {
			t.byParent[s.Parent] = uint32(number)
		}
	}
}
