package compile

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

const (
	// Sprites with different pages are stored in different tables. Past these limits, the many small tables would cost more than
	// the pages save.
	pagesPerArchetype = 4
	maxPages          = 1024
)

// deltaTable lays out a library's deltas. It puts all of a script's on one page if it can.
type deltaTable struct {
	deltas *program.Deltas
	// loose are the deltas that are on no page.
	loose     map[program.Delta]uint32
	pages     map[program.Archetype][]*openPage
	pageCount int
}

type openPage struct {
	page   *program.Page
	first  uint32
	deltas []program.Delta
}

// place adds a script's deltas, and returns the index of each.
func (t *deltaTable) place(deltas []program.Delta, script *program.Script) []uint32 {
	indices := make([]uint32, len(deltas))
	p := t.pageFor(deltas, script)
	for i := range deltas {
		if p != nil {
			indices[i] = p.add(t.deltas, &deltas[i])
			continue
		}
		index, known := t.loose[deltas[i]]
		if !known {
			index = t.deltas.Add(&deltas[i])
			t.loose[deltas[i]] = index
		}
		indices[i] = index
	}
	return indices
}

func (t *deltaTable) pageFor(deltas []program.Delta, script *program.Script) *openPage {
	if len(deltas) > program.PageSize {
		return nil
	}
	pages := t.pages[script.Archetype]
	family := slices.IndexFunc(pages, func(p *openPage) bool { return p.fits(deltas) })
	if family < 0 {
		if len(pages) == pagesPerArchetype || t.pageCount == maxPages {
			return nil
		}
		family, pages = len(pages), append(pages, t.newPage())
		t.pages[script.Archetype] = pages
	}
	script.Archetype.PageNumber, script.Page = uint8(1+family), pages[family].page
	return pages[family]
}

func (t *deltaTable) newPage() *openPage {
	t.align()
	t.pageCount++
	first := t.deltas.Add(new(program.Delta))
	t.align()
	return &openPage{page: new(program.Page), first: first}
}

func (t *deltaTable) align() {
	for t.deltas.Len()%program.PageSize != 0 {
		t.deltas.Add(new(program.Delta))
	}
}

func (t *deltaTable) finish() {
	t.align()
	for _, pages := range t.pages {
		for _, p := range pages {
			p.page.Fill(t.deltas, p.first)
		}
	}
}

func (p *openPage) fits(deltas []program.Delta) bool {
	needed := len(p.deltas)
	for _, s := range deltas {
		if !slices.Contains(p.deltas, s) {
			needed++
		}
	}
	return needed <= program.PageSize
}

func (p *openPage) add(table *program.Deltas, s *program.Delta) uint32 {
	slot := slices.Index(p.deltas, *s)
	if slot < 0 {
		slot, p.deltas = len(p.deltas), append(p.deltas, *s)
		table.Set(p.first+uint32(slot), s)
	}
	return p.first + uint32(slot)
}
