package store

import (
	"slices"

	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/reuse"
)

// State is the part of a sprite's Kind that comes from its effect rather than from its script. A pass can skip a whole table by
// it.
type State uint16

// The bits of a State.
const (
	// Attached sprites move with their effect.
	Attached State = 1 << iota
	// Local sprites are attached, and are stored in their effect's coordinates rather than the world's.
	Local
	Paused
	// Mirrored sprites were left behind by a mirrored effect.
	Mirrored
	// Retimed sprites belong to an effect that has a speed of its own. If that is above the world's, they are also Fast.
	Retimed
	Fast
	// SitsOut says that a retimed effect skips the current round of a tick. It changes so often that only the effect has it,
	// and never a table: see Partitioner.
	SitsOut
	// LeftByMover sprites were left behind by an effect that has moved since it began. They remember where it was then.
	LeftByMover
	// StandIn sprites are copies that are only drawn, and never run.
	StandIn
	// FirstWaking is the lowest bit of Waking.
	FirstWaking
)

// OwnBits are the bits that a sprite keeps whatever becomes of its effect.
const OwnBits = Mirrored | LeftByMover | StandIn

// WakingGroups is how many groups of sleepers can be catching up at once.
const WakingGroups = 15

// Waking holds a number in several bits. It is 1 + the catch-up group of a sprite that is catching up, unseen, after a sleep, and otherwise 0.
const Waking = WakingGroups * FirstWaking

// A Round says which sprites run. The zero Round, which starts each tick, is for all that aren't paused or waking. Any other is
// only for the sprites that have its State.
type Round State

// Runs reports whether sprites with a state take part.
func (r Round) Runs(s State) bool { return s&(Paused|SitsOut|Waking|StandIn|State(r)) == State(r) }

// A Kind names a table.
type Kind struct {
	// ArchetypeID comes from Store.ArchetypeID.
	ArchetypeID uint32
	State       State
}

// Is reports whether the kind has any of some bits.
func (k Kind) Is(some State) bool { return k.State&some != 0 }

type table struct {
	*ecs.Table[Columns]
	state  State
	listed bool
}

// tables is one set of sprites.
type tables struct {
	byArchetype [][]*table
	// active lists the tables that may have rows, in the order that passes visit them.
	active []*table
}

// A Store holds a world's sprites. Its zero value is empty.
type Store struct {
	tables
	// aside is the world's own sprites between Isolate and Rejoin, and otherwise empty.
	aside tables

	archetypes []program.Archetype
	ids        map[program.Archetype]uint32
	// freeIDs are the archetype numbers that Forget has freed.
	freeIDs []uint32
	// required are traits that every block has, whatever its scripts need.
	required program.Traits

	cores     spares[Core]
	optionals spares[ecs.Column4]
	// before is scratch space for tidy.
	before []*Block
	// unlisted is Restore's scratch space.
	unlisted []*table

	// Revision changes whenever a sprite may have come, gone or changed rows.
	Revision uint64
}

// ArchetypeID returns an archetype's number, for a Kind.
func (s *Store) ArchetypeID(a program.Archetype) uint32 {
	if s.ids == nil {
		s.ids = map[program.Archetype]uint32{}
	}
	id, known := s.ids[a]
	if known {
		return id
	}
	if last := len(s.freeIDs) - 1; last >= 0 {
		id, s.freeIDs = s.freeIDs[last], s.freeIDs[:last]
	} else {
		id, s.archetypes = uint32(len(s.archetypes)), append(s.archetypes, a)
	}
	s.ids[a], s.archetypes[id] = id, a
	return id
}

// Forget frees the numbers of the archetypes that are kept for scripts which are no longer needed. Those archetypes must have no sprites.
func (s *Store) Forget(needed map[program.Shortcuts]bool) {
	for id, a := range s.archetypes {
		if a.Crowd != (program.Shortcuts{}) && !needed[a.Crowd] {
			delete(s.ids, a)
			s.archetypes[id], s.freeIDs = program.Archetype{}, append(s.freeIDs, uint32(id))
		}
	}
}

// Add adds up to n rows of a kind, and at least one, to the end of a block. It returns
// the block and the first of them. The rows hold whatever was there before.
func (s *Store) Add(k Kind, n int) (*Block, int) {
	b, first := s.tableOf(k).Add(n)
	if c := &b.Columns; c.Core == nil || b.Len > c.size.room() {
		s.makeRoom(c, k, first, b.Len)
	}
	return b, first
}

// tableOf returns a kind's table, which it lists as active.
func (s *Store) tableOf(k Kind) *table {
	if int(k.ArchetypeID) >= len(s.byArchetype) {
		s.byArchetype = reuse.Cover(s.byArchetype, k.ArchetypeID, nil)
	}
	var t *table
	for _, candidate := range s.byArchetype[k.ArchetypeID] {
		if candidate.state == k.State {
			t = candidate
			break
		}
	}
	if t == nil {
		t = &table{Table: ecs.NewTable[Columns](BlockRows), state: k.State}
		s.byArchetype[k.ArchetypeID] = append(s.byArchetype[k.ArchetypeID], t)
	}
	if !t.listed {
		t.listed, s.active = true, append(s.active, t)
	}
	return t
}

// Move copies a row to a table of the same archetype, and returns its new place. The old row stays.
func (s *Store) Move(from *Columns, row int, state State) (*Columns, int) {
	b, to := s.Add(Kind{from.ArchetypeID, state}, 1)
	b.Columns.adopt(to, from, row)
	return &b.Columns, to
}

// MoveBlock hands all a block's rows to a table of the same archetype, with no copying. It leaves the block empty.
func (s *Store) MoveBlock(b *Block, state State) {
	b.Columns.State = state
	to := s.tableOf(b.Columns.Kind).AddBlock()
	*to, *b = *b, Block{}
}

// Blocks yields every block that has rows, those added meanwhile included.
func (t *tables) Blocks(yield func(*Block) bool) {
	for i := 0; i < len(t.active); i++ {
		table := t.active[i]
		for j := 0; j < len(table.Blocks); j++ {
			if b := table.Blocks[j]; b.Len > 0 && !yield(b) {
				return
			}
		}
	}
}

// Everywhere is Blocks, followed by the blocks that Isolate has set aside.
func (s *Store) Everywhere(yield func(*Block) bool) {
	for _, t := range [...]*tables{&s.tables, &s.aside} {
		for b := range t.Blocks {
			if !yield(b) {
				return
			}
		}
	}
}

// Isolate sets all sprites aside, so that new ones can run alone until Rejoin.
func (s *Store) Isolate() { s.tables, s.aside = s.aside, s.tables }

// Rejoin brings back the sprites that were set aside, and adds the new ones to them, with some further bits of state.
func (s *Store) Rejoin(added State) {
	s.tables, s.aside = s.aside, s.tables
	for b := range s.aside.Blocks {
		for row := range b.Len {
			s.Move(&b.Columns, row, b.Columns.State|added)
		}
		b.Len = 0
	}
	s.tidy(&s.aside, 0)
}

// Tidy follows the removal of rows. It frees empty blocks, and closes up tables that are mostly gaps.
func (s *Store) Tidy() { s.tidy(&s.tables, 0) }

// TidyStandIns is Tidy for the tables of stand-ins alone. Tidying any other table could change the order of its rows.
func (s *Store) TidyStandIns() { s.tidy(&s.tables, StandIn) }

// tidy tidies the tables whose state has all of some bits.
func (s *Store) tidy(all *tables, bits State) {
	s.Revision++
	all.active = slices.DeleteFunc(all.active, func(t *table) bool {
		if t.state&bits != bits {
			return false
		}
		if len(t.Blocks) == 1 && t.Blocks[0].Len > 0 {
			s.shrink(t.Blocks[0])
			return false
		}
		s.before = append(s.before[:0], t.Blocks...)
		t.Tidy(func(to *Columns, toRow int, from *Columns, fromRow int) {
			s.makeRoom(to, from.Kind, toRow, toRow+1)
			to.adopt(toRow, from, fromRow)
		})
		for _, b := range s.before {
			if b.Len == 0 {
				s.takeColumnsBack(&b.Columns)
			}
		}
		t.listed = len(t.Blocks) > 0
		return !t.listed
	})
	clear(s.before)
	s.cores.trim()
	s.optionals.trim()
}

// Imitate empties the store, and readies it to take copies of another's rows with Move.
func (s *Store) Imitate(other *Store) {
	if len(s.active) > 0 {
		s.Clear()
		s.Tidy()
	}
	s.archetypes, s.required = other.archetypes, other.required
}
