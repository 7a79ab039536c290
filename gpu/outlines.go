package gpu

import "github.com/anime/anime/internal/render/trim"

// mostOutlines is half of what the smallest table holds. Sheets whose outlines would pass it are drawn as whole quads.
const mostOutlines = 1 << 20

// noOutlines is the firstOutline of such a sheet.
const noOutlines = -1

// An outlineTable holds the outlines of all the sheets in an atlas.
type outlineTable struct{ table[trim.Outline] }

// update brings the table up to date with the atlas's sheets, and binds it.
func (t *outlineTable) update(a *atlas) error {
	if !a.outlinesMoved {
		t.bind()
		return nil
	}
	var all []trim.Outline
	for _, r := range a.residents {
		if r.firstOutline != noOutlines {
			all = append(all, r.outlines...)
		}
	}
	err := t.upload(all)
	a.outlinesMoved = err != nil
	return err
}

// placeOutlines says where in the table each sheet's outlines are to start.
func (a *atlas) placeOutlines() {
	count := 0
	for _, r := range a.residents {
		r.firstOutline = noOutlines
		if count+len(r.outlines) <= mostOutlines {
			r.firstOutline, count = count, count+len(r.outlines)
		}
	}
	a.outlinesMoved = true
}
