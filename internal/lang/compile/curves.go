package compile

import (
	"slices"

	"github.com/anime/anime/internal/digest"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// curveTable holds the lanes of each curve or gradient that a library's scripts read.
type curveTable map[curveUse][]program.Curve

// A curveUse is a curve, and whether it is for an animation with wrap, where a colour that rounds to a hair under 0 would show at full strength.
type curveUse struct {
	*syntax.Curve
	wraps bool
}

func (t curveTable) lane(c curveUse, lane int) *program.Curve {
	if t[c] == nil {
		spans := spansOf(c.Curve)
		spans.Direct, t[c] = spans.Direct && !c.wraps, make([]program.Curve, c.Lanes)
		for i := range t[c] {
			t[c][i] = laneOf(c.Curve, i, spans)
		}
	}
	return &t[c][lane]
}

const shortestDirectSpan = 0.01

func spansOf(c *syntax.Curve) *program.Spans {
	spans := &program.Spans{Times: make([]program.Lanes, len(c.Keys)), Starts: []float32{c.Keys[0].Time}, Direct: c.Span != syntax.Smooth}
	for i, key := range c.Keys[1:] {
		start := c.Keys[i].Time
		switch spans.Starts = append(spans.Starts, key.Time-program.KeyLeeway); c.Span {
		case syntax.Straight:
			spans.Direct = spans.Direct && key.Time-start >= shortestDirectSpan
			spans.Times[i] = program.Lanes{start, 1 / max(key.Time-start, negligible)}
		case syntax.Smooth:
			spans.Times[i] = program.Lanes{start, 1 / max(key.Time-start, negligible), -1, 2}
		case syntax.Steps:
		}
	}
	for len(spans.Starts)%program.PageSize != 0 {
		spans.Starts = append(spans.Starts, program.NoSpan)
	}
	spans.TimePage = pageOf(spans.Times)
	return spans
}

func laneOf(c *syntax.Curve, lane int, spans *program.Spans) program.Curve {
	values := make([]program.Lanes, len(c.Keys))
	for i, key := range c.Keys {
		next := c.Keys[min(i+1, len(c.Keys)-1)]
		first, change := key.Value[lane], next.Value[lane]-key.Value[lane]
		if spans.Direct {
			change = float32(change * spans.Times[i][1])
			first -= float32(change * key.Time)
		}
		values[i] = program.Lanes{flushed(first), flushed(change)}
	}
	sum := combine(digest.Of(slices.Concat(values, spans.Times)), digest.Of(spans.Starts))
	return program.Curve{Spans: spans, Values: values, ValuePage: pageOf(values), First: flushed(c.Keys[0].Value[lane]), Digest: sum}
}

func pageOf(table []program.Lanes) (page program.PageField) {
	for slot, entry := range table[:min(len(table), program.PageSize)] {
		for lane, x := range entry {
			page[lane][slot] = x
		}
	}
	return page
}

// pickByCurve returns the pick for a lane of one of the animation's curves, in the loop that is being emitted.
func (s *scope) pickByCurve(curve, lane int) program.Pick {
	return program.Pick{Source: program.FromCurve, Register: s.counter.register, Level: s.counter.level, Curve: s.curves.lane(curveUse{s.animation.Curves[curve], s.animation.Wrap}, lane)}
}

// along translates a scale along, an alpha along or a color along, each of whose lanes is the value of a curve.
func (in *instruction) along(c *syntax.Command) {
	o := &in.operands
	read := func(lane int, arg syntax.Operand, from int) {
		curve, _ := arg.Pick.Curve()
		in.op.Lanes |= 1 << lane
		o.setPick(lane, program.Random{Gain: 1}, o.scope.pickByCurve(curve, from))
	}
	switch in.op.Code = program.ColorAlong; c.Op {
	case syntax.OpScaleAlong:
		in.op.Code = program.ScaleAlong
		read(0, c.Args[0], 0)
		read(1, c.Args[max(c.N, 1)-1], 0)
	case syntax.OpAlphaAlong:
		read(alphaLane, c.Args[0], 0)
	default:
		gradient, _ := c.Args[0].Pick.Curve()
		for lane := range o.scope.animation.Curves[gradient].Lanes {
			read(lane, c.Args[0], lane)
		}
	}
}
