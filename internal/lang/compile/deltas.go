package compile

import (
	"slices"

	"github.com/anime/anime/internal/sim/program"
)

const (
	// A script looks for room only on the latest few of its archetype's pages, so that compiling takes linear time.
	openPages = 4
	// maxPages bounds the memory of a huge library. The deltas of further scripts are looked up for each row, as in any mixed block.
	maxPages = 8192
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

// place adds a script's deltas, and returns the index of each, and their page if they have one.
func (t *deltaTable) place(deltas []program.Delta, archetype program.Archetype) (indices []uint32, page *program.Page) {
	indices = make([]uint32, len(deltas))
	p := t.pageFor(deltas, archetype)
	if p != nil {
		page = p.page
	}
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
	return indices, page
}

func (t *deltaTable) pageFor(deltas []program.Delta, archetype program.Archetype) *openPage {
	if len(deltas) > program.PageSize {
		return nil
	}
	pages := t.pages[archetype]
	i := len(pages) - 1
	for i >= 0 && i >= len(pages)-openPages && !pages[i].fits(deltas) {
		i--
	}
	if i < 0 || i < len(pages)-openPages {
		if t.pageCount == maxPages {
			return nil
		}
		i, pages = len(pages), append(pages, t.newPage())
		// The page that this one takes the place of has no more use for its list.
		if i < openPages {
			pages[i].deltas = make([]program.Delta, 0, program.PageSize)
		} else {
			pages[i].deltas, pages[i-openPages].deltas = pages[i-openPages].deltas[:0], nil
		}
		t.pages[archetype] = pages
	}
	return pages[i]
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
