package analysis

import (
	"cmp"
	"slices"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/syntax"
)

// Limits are the most live sprites, and the most commands in one tick, that each script may have. 0 means no limit.
type Limits struct{ Sprites, Work int64 }

// Vet adds a warning to report for each likely mistake in checked animations, and for each script that may exceed the limits.
// With no limit on work, it warns of a script that is likely to exceed a world's default.
func Vet(animations []*syntax.Animation, limits Limits, report *syntax.Report) {
	v := vetter{Analyzer: New(animations), report: report, blank: map[material.Sheet]bool{}, onBlack: map[material.Sheet]bool{}, warned: map[warning]bool{}}
	v.unusedParams()
	// The unlisted copies come last, so that a mistake which they share with an original is reported under its name.
	for _, unlisted := range []bool{false, true} {
		for i, a := range animations {
			if a.Unlisted == unlisted && !report.Full() {
				v.animation(i, limits)
			}
		}
	}
}

func (v *vetter) animation(index int, limits Limits) {
	a := v.animations[index]
	v.fields(a)
	v.wholeSheet(a)
	v.blackSquare(a)
	if why := v.whyUnseen(a); why != "" {
		v.warn(a, a.Pos, "%s can never be seen: %s", syntax.Quote(a.Name), why)
	}
	for j, s := range a.Scripts {
		id := syntax.ScriptID{Animation: index, Script: j}
		v.bounds(a, s)
		v.colors(a, s)
		v.reach(a, s)
		v.uselessCommands(a, s)
		if !s.Has(func(c *syntax.Command) bool { return c.Op == syntax.OpRestart }) {
			v.fractions(a, s, 1)
		}
		for _, c := range v.summary(summaryKey{id: id}).leaks {
			v.warn(a, c.Pos, "the live count grows without bound: %s is started for ever, and it or a child of it never ends", syntax.Quote(a.Children[c.Link].Name))
		}
		if a.Unlisted {
			continue // its cost is counted in its parents'
		}
		if limits.Sprites > 0 {
			v.budget(a, id, limits.Sprites)
		}
		v.workload(a, id, limits.Work)
	}
}

// A warning is a kind of mistake at a place in the text.
type warning struct {
	file, format string
	pos          syntax.Pos
}

type vetter struct {
	*Analyzer
	report *syntax.Report
	// blank and onBlack cache what a scan of each sheet's pixels found, since many animations may share a large sheet.
	blank, onBlack map[material.Sheet]bool
	// warned keeps the copies that a like makes from repeating the warnings of their original's text.
	warned map[warning]bool
}

func (v *vetter) warn(a *syntax.Animation, pos syntax.Pos, format string, args ...any) {
	kind := warning{a.File, format, pos}
	// An animation's own place is shared by the warnings of all its scripts, and a classic file has no places.
	if v.warned[kind] && (a.Unlisted || pos != a.Pos && pos.Line > 0) {
		return
	}
	v.warned[kind] = true
	v.report.Add(a.File, pos, "warning: "+format, args...)
}

func anyScriptDoes(a *syntax.Animation, some syntax.Facts) bool {
	return slices.ContainsFunc(a.Scripts, func(s syntax.Script) bool { return s.Does(some) })
}

func (v *vetter) fields(a *syntax.Animation) {
	if sheet := a.Sheet(); sheet.Image != nil || !sheet.Rect.Empty() {
		if size := sheet.Area().Size(); size.X%a.Columns != 0 || size.Y%a.Rows != 0 {
			v.warn(a, cmp.Or(a.RectPos, a.Texture.Pos), "the sheet is %dx%d, which is not a multiple of texdev %d,%d", size.X, size.Y, a.Columns, a.Rows)
		}
	}
	for _, idle := range []struct {
		is  bool
		why string
	}{
		{a.Stretch != 0 && a.Facing != material.FacingVelocity, "stretch does nothing without facing velocity"},
		{a.Tile != 0 && !a.IsRibbon(), "tile does nothing without facing ribbon"},
		{a.Facing == material.FacingRibbon && a.HasMesh(), "facing ribbon does nothing with a mesh"},
		{a.Align && a.Facing == material.FacingVelocity, "align does nothing with facing velocity"},
		{a.Crossfade && a.Frames == 1, "crossfade does nothing with one frame"},
		{a.Solid && (a.Soft != 0 || a.Distort != 0), "soft and distort do nothing with solid"},
		{a.Radius != 0 && !anyScriptDoes(a, syntax.Collides), "radius does nothing without a bounce or a land"},
		{a.Shading.Rim != 0 && !a.HasMesh(), "rim does nothing without a mesh"},
		{a.Shading.Edge != [4]float32{} && !a.Shading.Erodes, "edge does nothing without erode"},
		{a.Distort != 0 && a.Texture.Kind == syntax.NoAsset, `distort needs a tex to say which way to shift, such as "builtin:haze"`},
	} {
		if idle.is {
			v.warn(a, a.Pos, "%s", idle.why)
		}
	}
}

func (v *vetter) bounds(a *syntax.Animation, s syntax.Script) {
	drawsSomething := func(bound syntax.Operand) bool { return bound.Lo > 1 || bound.Lo < -1 }
	for c := range s.All {
		if c.Form == syntax.Random && c.N > 0 && !slices.ContainsFunc(c.Args[:c.N], drawsSomething) {
			v.warn(a, c.Pos, "%s always gives 0, since r draws whole numbers short of each bound: use a range such as 0..1", c.Text(a))
		}
	}
}

func (v *vetter) unusedParams() {
	if len(v.animations) == 0 {
		return
	}
	used := map[int]bool{}
	for _, a := range v.animations {
		for _, use := range a.Params {
			used[use.Index] = true
		}
	}
	for i, p := range v.animations[0].Declared {
		if !used[i] {
			v.report.Add(p.File, p.Pos, "warning: no script reads the parameter %s", syntax.Quote(p.Name))
		}
	}
}

// uselessCommands warns of each loop, pull, bounce, land or tilt that can't do its job where it stands.
func (v *vetter) uselessCommands(a *syntax.Animation, s syntax.Script) {
	for _, c := range held(s, (*syntax.Command).Reaches) {
		v.warn(a, c.Pos, "the reach of %s does nothing outside a loop: there is none to jump out of", c.Text(a))
	}
	v.idleLoops(a, s)
	if a.Align || a.HasMesh() || s.Has(func(c *syntax.Command) bool { return c.Op == syntax.OpChild }) {
		return
	}
	for c := range s.All {
		if c.Op == syntax.OpTilt {
			v.warn(a, c.Pos, "%s does nothing without align, a mesh or children", c.Text(a))
		}
	}
}

func (v *vetter) idleLoops(a *syntax.Animation, s syntax.Script) {
	for i := range s {
		if s[i].Block != nil {
			v.idleLoops(a, *s[i].Block)
		}
		if s[i].Op != syntax.OpLoop || s.Body(i).Waits() {
			continue
		}
		if len(s.Body(i)) == 0 {
			v.warn(a, s[i].Pos, "this loop is empty, and so does nothing: round brackets make a loop, and never go round operands")
		}
		for _, c := range held(s.Body(i), func(c *syntax.Command) bool { return c.Does(syntax.Collides) || c.Reaches() }) {
			v.warn(a, c.Pos, "%s never meets a move: it ends with its loop, which has no wait", c.Text(a))
		}
	}
}

// fractions warns of each @ whose fractions can never add up to a child. s itself runs that many times at most.
func (v *vetter) fractions(a *syntax.Animation, s syntax.Script, runs float64) {
	// The engine rounds a sum up to a child if it is this near.
	const nearlyOne = 0.9998
	for i := 0; i < len(s); i = s.After(i) {
		switch c := &s[i]; {
		case c.Op == syntax.OpLoop:
			v.fractions(a, s.Body(i), times(runs, mostPasses(c)))
		case c.Block != nil && c.Op != syntax.OpBounce:
			v.fractions(a, *c.Block, runs)
		case c.KeepsFraction() && c.Args[0].Hi > 0 && runs*float64(c.Args[0].Hi) < nearlyOne:
			v.warn(a, c.Pos, "%s can never start a child: each sprite adds up its own fractions, and this doesn't run often enough to reach 1; use chance", c.Text(a))
		}
	}
}

// reach warns of the first command in s that can never run. It returns whether a sprite can leave s through its end, and
// whether it can leave by landing. The commands after a forever-loop count as reachable, since they run once the effect is
// stopped.
func (v *vetter) reach(a *syntax.Animation, s syntax.Script) (through, lands bool) {
	for i := 0; i < len(s); i = s.After(i) {
		through = s[i].Op != syntax.OpEnd && s[i].Op != syntax.OpRestart
		if s[i].Op == syntax.OpLoop {
			passes, left := v.reach(a, s.Body(i))
			through = passes || left || s.Body(i).Holds(interrupts)
		} else if s[i].Block != nil {
			v.reach(a, *s[i].Block)
		}
		lands = lands || s[i].Lands()
		if !through {
			rest := s[s.After(i):]
			// An until covers its whole loop, wherever it stands.
			for len(rest) > 0 && listens(&rest[0]) {
				rest = rest[1:]
			}
			// An EE at the very end is a harmless habit, so it gets no warning.
			if len(rest) > 1 || len(rest) == 1 && rest[0].Op != syntax.OpEnd {
				v.warn(a, rest[0].Pos, "%s can never run: an end or a restart always comes first", rest[0].Text(a))
			}
			return false, lands
		}
	}
	return true, lands
}

func (v *vetter) budget(a *syntax.Animation, id syntax.ScriptID, limit int64) {
	name := syntax.Quote(v.Label(id))
	switch most := v.Cost(id).MaxSpritesStopped; {
	case most == Endless:
		v.warn(a, a.Pos, "%s has no bound on its live sprites, so it may pass the budget of %d: give its children a longest life, as over 2s { floor 0 } has and forever { floor 0 } has not", name, limit)
	case most > limit:
		v.warn(a, a.Pos, "%s may have %d live sprites, over the budget of %d", name, most, limit)
	}
}

func (v *vetter) workload(a *syntax.Animation, id syntax.ScriptID, limit int64) {
	name := syntax.Quote(v.Label(id))
	if limit == 0 {
		w := v.summary(summaryKey{id: id}).work
		if excess := saturate(max(w.excessFirst, w.excessLikely)); excess > SpareWork {
			v.warn(a, a.Pos, "%s may run %d more commands in one tick than its sprites allow, and by default a world has only %d to spare", name, excess, SpareWork)
		} else if most := saturate(max(w.first, w.likely)); most > MostStartingWork {
			v.warn(a, a.Pos, "%s may run %d commands in one tick, and by default a world allows %d for starting sprites", name, most, MostStartingWork)
		}
		return
	}
	switch most := v.Cost(id).MaxWork; {
	case most == Endless:
		v.warn(a, a.Pos, "%s has no bound on its commands in one tick, so it may pass the limit of %d: give its children a longest life", name, limit)
	case most > limit:
		v.warn(a, a.Pos, "%s may run %d commands in one tick, over the limit of %d", name, most, limit)
	}
}
