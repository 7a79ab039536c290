package step

import (
	"math"

	"github.com/anime/anime/components"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/sim/kernel"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/sim/store"
)

// A curveReader reads curves at the pass of its loop that each row is on. Finding the rows' places is most of the work, and serves
// all the lanes of a gradient.
type curveReader struct {
	n int
	// place has each row's time or its share of its span, and then the span's index. looked takes the spans of a curve that no page can hold.
	place, looked ecs.Column4
}

// curveReader returns the applier's, which is made when a curve is first read.
func (a *applier) curveReader() *curveReader {
	if a.curves == nil {
		a.curves = new(curveReader)
	}
	return a.curves
}

// find finds the places of n rows among some spans. Its other parameters are those of kernel.Progress.
func (r *curveReader) find(n int, spans *program.Spans, passes kernel.Columns, shift uint32, count kernel.Columns, active kernel.Operand) {
	place := kernel.From(&r.place, 0)
	r.n = n
	kernel.FindPlace(n, place, kernel.Records(&spans.Starts[0]), passes, shift, count, active)
	for i := program.PageSize; i < len(spans.Starts); i += program.PageSize {
		kernel.FindLaterSpan(n, place, kernel.Records(&spans.Starts[i]))
	}
	if !spans.Direct {
		kernel.ShareSpan(n, place, r.ofSpan(spans, spans.Times, &spans.TimePage))
	}
}

// read sets x to start times a curve whose spans are those that find was last given. least is the least result, and the greatest is
// four numbers after it.
func (r *curveReader) read(curve *program.Curve, x, start kernel.Columns, least *float32) {
	kernel.Along(r.n, x, start, kernel.From(&r.place, 0), kernel.Records(least), r.ofSpan(curve.Spans, curve.Values, &curve.ValuePage))
}

// ofSpan returns each row's entry of a table that is indexed by span.
func (r *curveReader) ofSpan(spans *program.Spans, table []program.Lanes, page *program.PageField) kernel.Operand {
	indices := kernel.From(&r.place, 0).Lane(1)
	if spans.Short() {
		return kernel.Paged(page, indices)
	}
	kernel.Lookup(r.n, kernel.From(&r.looked, 0), indices, &table[0], math.MaxUint32)
	return kernel.Expanded(&r.looked)
}

// eachCurve calls read for each lane of a block op that a curve picks, once the reader has found the rows' places on that curve.
func (p *blockOpPass) eachCurve(op *program.BlockOp, rows *store.Span, table kernel.Operand, read func(r *curveReader, lane int, curve *program.Curve)) {
	reader := p.applier.curveReader()
	var found *program.Spans
	for lane := range op.Picks {
		pick := &op.Picks[lane]
		if pick.Source != program.FromCurve {
			continue
		}
		if pick.Curve.Spans != found {
			found = pick.Curve.Spans
			reader.find(rows.N, found, p.slots, components.DeltaBits, rows.RegisterColumn(pick.Register), table)
		}
		read(reader, lane, pick.Curve)
	}
}

// pickByCurves fills in the picks that come from curves. A row that the op leaves alone keeps an earlier pick, which its gain of 0 cancels.
func (p *blockOpPass) pickByCurves(op *program.BlockOp, rows *store.Span, table kernel.Operand, picks *[8]kernel.Columns) {
	p.eachCurve(op, rows, table, func(r *curveReader, lane int, curve *program.Curve) {
		picks[lane] = kernel.At(&p.drawn[lane][0])
		r.read(curve, picks[lane], store.Ones(), &anyNumber[0][0])
	})
}

// along runs a scale along, a color along or an alpha along.
func (p *blockOpPass) along(op *program.BlockOp, rows *store.Span, table kernel.Operand) {
	if width := &op.Picks[0]; op.Code == program.ScaleAlong && *width == op.Picks[1] {
		r, curve := p.applier.curveReader(), width.Curve
		r.find(rows.N, curve.Spans, p.slots, components.DeltaBits, rows.RegisterColumn(width.Register), table)
		kernel.AlongPair(rows.N, rows.Sizes(), rows.RegisterColumn(op.Kept), rows.RegisterColumn(op.Kept+1), kernel.From(&r.place, 0),
			&anyNumber[0], r.ofSpan(curve.Spans, curve.Values, &curve.ValuePage))
		return
	}
	x, limits, register := rows.Sizes(), &anyNumber, op.Kept
	if op.Code == program.ColorAlong {
		if x = rows.Colors(); op.ClampsColor {
			limits = &anyColor
		} else {
			p.changes.colored = true
		}
	}
	p.eachCurve(op, rows, table, func(r *curveReader, lane int, curve *program.Curve) {
		r.read(curve, x.Lane(uintptr(lane)), rows.RegisterColumn(register), &limits[0][lane])
		register++
	})
}
