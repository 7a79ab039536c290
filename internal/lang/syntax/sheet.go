package syntax

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/asset/material"
)

// This file gives an animation the frames of a packed sheet, and turns play into frames and waits.

// MaxPlayed is how many frames all the plays of a library may show between them, since each becomes two commands.
const MaxPlayed = 1 << 19

// A Sequence is the frames that an animation takes from a sheet, and how long each is shown for.
type Sequence struct {
	Packing      *material.Packing
	Milliseconds []int
}

// A SheetReader returns the frames that an animation's SheetFile and Tag name. It reports any fault, and then returns nil.
type SheetReader func(a *Animation) *Sequence

// readSheet runs once the fields have been read.
func (b *builder) readSheet() {
	a := b.animation
	sheet, packed := b.given[fieldKey{name: "sheet"}]
	if tag, tagged := b.given[fieldKey{name: "tag"}]; tagged && !packed && !b.misspelt {
		b.failAt(tag, "tag needs a sheet to be a part of")
	}
	if !packed {
		return
	}
	for _, name := range [...]string{"texdev", "n_anime", "rect"} {
		// A copy's sheet replaces the grid of what it copies.
		if grid, given := b.given[fieldKey{name: name}]; given && slices.Index(b.layers, grid.layer) <= slices.Index(b.layers, sheet.layer) {
			b.failAt(grid, "%s can't go with sheet, which says where the frames are", name)
		}
	}
	a.Columns, a.Rows, a.Rect, a.RectPos = 1, 1, [4]int{}, Pos{}
	if b.options.ReadSheet != nil && a.SheetFile.Kind == FileAsset && !b.sheetRefused {
		b.sequence = b.options.ReadSheet(a)
	}
	if b.sheetRefused = b.sequence == nil; !b.sheetRefused {
		a.Packing, a.Frames = b.sequence.Packing, len(b.sequence.Packing.Frames)
	}
}

var frameTime = length.of(duration)

// play appends the commands that a play stands for. It returns false if it can't.
func (b *builder) play(ph *phrase) bool {
	each, ok := b.timeOfEachFrame(ph)
	frames := b.animation.Frames
	switch {
	case !ok || b.sheetRefused:
		return false
	case each == 0 && b.sequence == nil:
		b.fail(ph.pos, "play needs a sheet, whose frames have durations, or else a time for each frame: play 0.1s")
		return false
	case b.played > MaxPlayed:
		return false
	}
	if b.played += frames; b.played > MaxPlayed {
		b.fail(ph.pos, "too many frames: a library's plays may show %d at most", MaxPlayed)
		return false
	}
	if n := b.innermost(); n.firstPlay == 0 && n.direct && b.animation.Crossfade {
		n.firstPlay = len(b.script)
	}
	frame, waited, milliseconds := Action{Op: OpFrame, N: 1}, 0.0, 0
	for i := range frames {
		b.append(&frame, ph.pos)
		frame = Action{Op: OpFrame, Form: Next}
		// Each frame ends on the tick nearest to its true end, so the rounding doesn't add up.
		end := float64(i+1) * each
		if each == 0 {
			milliseconds += b.sequence.Milliseconds[i]
			end = float64(milliseconds) * ticksPerSecond / 1000
		}
		if end = math.Round(end); i == frames-1 {
			end = max(end, 1)
		}
		if end > waited {
			b.append(&Action{Op: OpWait, N: 1, Args: [4]Operand{exactly(float32(min(end-waited, MaxOperand)))}}, ph.pos)
			waited = end
		}
	}
	return true
}

// timeOfEachFrame returns a play's operand in ticks, or 0 if it has none.
func (b *builder) timeOfEachFrame(ph *phrase) (ticks float64, ok bool) {
	if len(ph.terms) > 0 && ph.terms[0].first.kind == stringAtom {
		b.fail(ph.terms[0].first.pos, "play takes a time: the field tag chooses the frames")
		return 0, false
	}
	if b.scratch, ok = b.numbers(b.scratch, b.layer.file, ph.terms); !ok || len(b.scratch) == 0 {
		return 0, ok
	}
	v, why := &b.scratch[0], "its time must be one number"
	if len(b.scratch) == 1 && v.isNumber() {
		ticks, why = frameTime.number(v, 0)
	}
	if why != "" {
		b.fail(v.pos, "play: %s", why)
	}
	return ticks, why == ""
}

// joinPasses lets a loop that starts with a play crossfade from the last frame into the first. Only "frame next" is blended
// toward, so the play starts with one, and the last frame is set before the loop.
func (b *builder) joinPasses(n *nest) {
	shown := 0
	for c := range b.script[n.start:].All {
		shown += bit(c.Op == OpFrame)
	}
	if shown != b.animation.Frames || b.script[n.start+1:n.firstPlay].Waits() {
		return
	}
	first := &b.script[n.firstPlay]
	first.Action = b.actions.share(&Action{Op: OpFrame, Form: Next})
	last := Action{Op: OpFrame, N: 1, Args: [4]Operand{exactly(float32(b.animation.Frames - 1))}}
	b.script = slices.Insert(b.script, n.start, Command{b.actions.share(&last), first.Pos})
	n.start++
}
