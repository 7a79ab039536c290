package ecs

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestRemovedEntityNeverComesBack(t *testing.T) {
	var slots Slots[int]
	first, value := slots.Add()
	*value = 7
	if slots.Get(Entity{}) != nil || *slots.Get(first) != 7 {
		t.Fatal("wrong values")
	}
	for last, i := first, 0; i < 1000; i++ {
		slots.Remove(last.Index())
		last, value = slots.Add()
		if *value != 0 || last.Index() != first.Index() || slots.Get(first) != nil {
			t.Fatalf("reuse %d: %v holds %d", i, last, *value)
		}
		*value = 1
	}
}

func TestSlotsKeepTheirAddressesAsTheyGrow(t *testing.T) {
	var slots Slots[int]
	first, address := slots.Add()
	for range 10 * pageSlots {
		slots.Add()
	}
	slots.Remove(5)
	count := 0
	for range slots.All {
		count++
	}
	if slots.Get(first) != address || count != 10*pageSlots {
		t.Errorf("%d slots in use", count)
	}
}

func TestTableKeepsItsRowsAndStaysDense(t *testing.T) {
	const rows = 32
	type column = [rows]int
	table, random := NewTable[column](rows), rand.New(rand.NewPCG(1, 0))
	want, next := map[int]bool{}, 0
	for round := range 400 {
		for add := random.IntN(200) * (1 - round/100%2); add > 0; {
			block, first := table.Add(add)
			for row := first; row < block.Len; row++ {
				block.Columns[row], want[next] = next, true
				next++
				add--
			}
		}
		for _, block := range table.Blocks {
			for row := block.Len - 1; row >= 0; row-- {
				if random.IntN(40) == 0 {
					delete(want, block.Columns[row])
					block.Len--
					block.Columns[row] = block.Columns[block.Len]
				}
			}
		}
		table.Tidy(func(to *column, toRow int, from *column, fromRow int) { to[toRow] = from[fromRow] })
		got, stored := map[int]bool{}, 0
		for _, block := range table.Blocks {
			for _, value := range block.Columns[:block.Len] {
				got[value] = true
				stored++
			}
		}
		if !maps.Equal(got, want) || stored != len(want) || len(table.Blocks) > 2+2*stored/rows {
			t.Fatalf("round %d: %d rows in %d blocks, want %d rows", round, stored, len(table.Blocks), len(want))
		}
	}
}

func TestShrinkingMakesNoDifferenceToLaterSlots(t *testing.T) {
	var shrunk, whole, copied Slots[int]
	random := rand.New(rand.NewPCG(1, 0))
	var live []Entity
	for round := range 40 {
		for range random.IntN(6000) {
			entity, value := shrunk.Add()
			if other, _ := whole.Add(); other != entity || *value != 0 {
				t.Fatalf("round %d: got %v, which holds %d, want %v", round, entity, *value, other)
			}
			*value, live = int(entity.Index()), append(live, entity)
		}
		survivors := random.IntN(4)
		for len(live) > survivors {
			i := random.IntN(len(live))
			shrunk.Remove(live[i].Index())
			whole.Remove(live[i].Index())
			live[i], live = live[len(live)-1], live[:len(live)-1]
		}
		if shrunk.Shrink(); round%3 == 0 {
			copied.CopyFrom(&shrunk)
			shrunk.Add()
			whole.issued++
			shrunk.CopyFrom(&copied)
		}
		for _, entity := range live {
			if *shrunk.Get(entity) != int(entity.Index()) {
				t.Fatalf("round %d: %v has lost its value", round, entity)
			}
		}
	}
}

func TestRetiredEntityKeepsItsValueButIsNotActive(t *testing.T) {
	var slots, copied Slots[int]
	if slots.Active(Entity{}) {
		t.Error("the zero Entity is active")
	}
	entity, value := slots.Add()
	if !slots.Active(entity) {
		t.Error("a new entity is not active")
	}
	slots.Retire(entity.Index())
	copied.CopyFrom(&slots)
	if slots.Active(entity) || copied.Active(entity) || slots.Get(entity) != value || slots.Entity(entity.Index()) != entity {
		t.Error("a retired entity is active, or has lost its value or its name")
	}
	slots.Remove(entity.Index())
	if next, _ := slots.Add(); !slots.Active(next) || slots.Active(entity) {
		t.Error("the slot's next entity is confused with the retired one")
	}
}
