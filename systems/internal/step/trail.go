package step

import (
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/sim/store"
)

// This file finds where the children of a sprite with the trail field start. They are spread over a span: the path that the parent
// has travelled in the one tick's time that leads up to the @. That is the rest of the last tick, from the same point in the
// script, and then the moves so far in this tick.

type trailScratch struct {
	// lastSpeed is what the row moved with at the end of the last tick.
	lastSpeed affine.Vec
	// span is the path that this tick's children are spread over, in stored coordinates.
	span affine.Vec
}

const trailAgeLane = 3

// A mark records how far the sprite had moved within a tick at that tick's first @. These are its ages. A birth or a P leaves 0.
const (
	markedNow = 1 + iota
	markedLastTick
	unmarked
)

func (v *vm) openTrails() {
	for _, row := range v.rows {
		v.trails[row].lastSpeed = v.c.Speed.Vec(int(row))
	}
}

// measureTrails finds the spans at a tick's first @.
func (v *vm) measureTrails() {
	marks := v.c.Optional[store.Trail]
	for _, r := range v.rows {
		row := int(r)
		if marks[trailAgeLane][row] == markedNow {
			continue // a hit's block has already measured it
		}
		moved, last := v.changes.moved.Vec(row), v.c.Motion().Vec(row)
		switch age := marks[trailAgeLane][row]; {
		case age == 0:
			// It was born or placed on this tick.
			last = affine.Vec{}
		case age == markedLastTick:
			last = last.Sub(marks.Vec(row))
		case moved != affine.Vec{}:
			// With no @ on the last tick, its own moves are taken to have come before that point, as this tick's do.
			last = v.trails[row].lastSpeed
		}
		v.trails[row].span = last.Add(moved)
		marks.Set(row, moved.X, moved.Y, moved.Z, markedNow)
	}
	v.trailed = true
}

// hasSpan reports whether a row's span has been measured on this tick, by its script or by a hit's block before that.
func (v *vm) hasSpan(row int) bool {
	marks := v.c.Optional[store.Trail]
	return marks != nil && marks[trailAgeLane][row] == markedNow
}

// trailSpan returns a row's span in the world. Its effect's matrix adds to that, unless the children are attached and so go along with the matrix.
func (v *vm) trailSpan(row int, attached bool) affine.Vec {
	if (v.newborn || attached) && v.c.Is(store.Local) {
		return v.EffectOf(v.c, row).TickFrame().Axes.Apply(v.trails[row].span).Tamed()
	}
	return v.Effects.WorldMotion(v.c, row, v.trails[row].span)
}

// breakTrails follows a P. That is a jump, so no motion before it is part of the span.
func (v *vm) breakTrails() {
	for _, row := range v.rows {
		v.c.Optional[store.Trail].Set(int(row), 0, 0, 0, 0)
	}
	v.trailed = false
}

func ageTrails(rows *store.Span) {
	ages := rows.Optional[store.Trail][trailAgeLane][rows.First:][:rows.N]
	for i, age := range ages {
		ages[i] = unmarked
		if age == markedNow {
			ages[i] = markedLastTick
		}
	}
}

// turnTrails turns this tick's spans, if they have been measured, each by the affine.Turn at its row's place in the cohort.
func (v *vm) turnTrails(turns *ecs.Column4) {
	for i, row := range v.rows {
		if v.hasSpan(int(row)) {
			axes, span := affine.Turn(turns.Lanes(i)).Axes(), &v.trails[row].span
			*span = axes.Apply(*span)
		}
	}
}
