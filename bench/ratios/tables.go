package main

import (
	"fmt"
	"strings"
)

// A comparison is a row of the first table: a benchmark's metric divided by the metric named by over.
// If over is empty, the metric is printed as it is.
type comparison struct {
	what, benchmark, metric, over string
}

var comparisons = []comparison{
	{"fountain: speed against the plain interpreter", "Fountain", "plain", "engine"},
	{"jitter: speed against the plain interpreter", "Jitter", "plain", "engine"},
	{"crowd: speed against the plain interpreter", "Crowd", "plain", "engine"},
	{"sorted fountain: speed of `Collect` against the plain interpreter", "Sorted", "plain", "engine"},
	{"fountain with `-tags purego`: speed against the plain interpreter", "Portable", "plain", "engine"},
	{"gallery: speed of two workers against one", "GalleryParts", "engine", "two"},
	{"gallery: cost under `Update` against `Step`", "GalleryParts", "engine", "stepped"},
	{"gallery: cost of a frame at 144 Hz against one at 60", "Gallery/ten", "at144", "at60"},
	{"eight renamed galleries on turning owners: cost against eight copies of one", "Galleries", "renamed", "copied"},
	{"eight copies of the gallery: cost on turning owners against still ones", "Galleries", "copied", "still"},
	{"a library of 2,000 effects: cost of its last 300 against its first 300", "Library", "last", "first"},
	{"the same: cost of a sprite with one copy of each against ten", "Library", "sparse", "last"},
	{"5,000 small effects: cost on moving owners against still ones", "Owners", "moving", "still"},
	{"the same: on turning owners", "Owners", "turning", "still"},
	{"the same: on moving owners, with `attach`", "Owners", "attached", "still"},
	{"1,000,000 sprites: speed of two workers against one", "Million", "one", "two"},
	{"copying 64 bytes, 1,000,000 times: speed of two goroutines against one", "Million", "copy64M", "copy64Mtwo"},
	{"100,000 sprites: speed of two workers against one", "HundredThousand", "one", "two"},
	{"1,000 sprites: speed of two workers against one", "Thousand", "one", "two"},
	{"cost of a sprite among 1,000,000 against 100,000", "Million", "one", "tenth"},
	{"cost of an empty world after a million against a new one", "Empty", "drained", "new"},
	{"100,000 runaway effects: cost of their last tick against starting 100,000 sprites", "Runaways", "hundredThousand", "start"},
	{"effects that use all the work allowed: cost of a tick against starting 100,000 sprites", "Runaways", "tunedMany", "start"},
	{"ending an effect among 150,000 sprites: cost against the sum of the two alone", "Ending", "together", "apart"},
	{"crowd: cost of 500 animations against 6", "Crowd", "varied", "engine"},
	{"`Collect`: cost with `tex 7`", "Appearance", "numbered", "plain"},
	{"`Collect`: cost with a white tint", "Appearance", "white", "plain"},
	{"`Collect`: cost with every effect tinted", "Appearance", "tinted", "plain"},
	{"`Collect`: cost with a different one of 100 effects hidden on each frame", "Appearance", "blinking", "plain"},
	{"fountain: cost with `~Z ~C`", "Steering", "spread", "fountain"},
	{"fountain: cost with `$` operands", "Steering", "picked", "fountain"},
	{"fountain: cost with `!pull`", "Steering", "pull", "fountain"},
	{"fountain: cost with `!pull` and a reach", "Steering", "reach", "fountain"},
	{"fountain: cost with `!noise` and a pace", "Steering", "noise", "fountain"},
	{"fountain: cost with `!bounce` against a plane", "Steering", "bounce", "fountain"},
	{"the same, with most sprites lying on the plane", "Steering", "resting", "fountain"},
	{"fountain: cost with a system for 1% of the sprites", "Steering", "rare", "fountain"},
	{"fountain: cost with `scale along` and `color along`, of 8 keys each", "Refinements", "along", "fountain"},
	{"fountain: cost with `brake`", "Refinements", "brake", "fountain"},
	{"fountain: cost with `limit`", "Refinements", "limit", "fountain"},
	{"fountain: cost with `swirl`", "Refinements", "swirl", "fountain"},
	{"fountain: cost with `wind`", "Refinements", "wind", "fountain"},
	{"fountain: cost with a rate in place of a count", "Refinements", "rate", "fountain"},
	{"the same, with both under `Update`", "Refinements", "updatedRate", "updated"},
	{"fountain: cost with `follow`, and ten children to a parent", "Refinements", "follow", "fountain"},
	{"1,666 trails: cost as ribbons against sprites", "Shapes", "ribbons", "trails"},
	{"spinning fountain: cost as meshes", "Shapes", "meshes", "spinning"},
	{"spinning fountain: cost as solid meshes that tumble", "Shapes", "rubble", "spinning"},
	{"spinning fountain: cost with `crossfade`", "Shapes", "crossfade", "spinning"},
	{"30 torches in range: cost with 1,970 asleep", "Sleepers", "level", "alone"},
	{"30 torches in range: cost with 99,970 asleep", "Sleepers", "vast", "alone"},
	{"`Kill` and `Spawn` with `Prewarm`: cost for each of 10,000 effects against 1,000", "Scaling/killAndPrewarm", "many", "few"},
	{"sleeping with an `Emit` pending: the same", "Scaling/emitAndSleep", "many", "few"},
	{"a `Priority` each, in a full world: the same", "Scaling/prioritiesWhenFull", "many", "few"},
	{"60 torches waking: ticks until all are awake", "Waking", "ticks", ""},
	{"60 torches waking: slowest tick against a steady one", "Waking", "worst/steady", ""},
	{"a tenth of 1,000 sorted effects in view: cost of `Collect` with `Cull`", "Cull", "smokeCulled", "smoke"},
	{"the same: cost of the whole tick", "Cull", "smokeCulledTick", "smokeTick"},
	{"a tenth of 1,000 additive effects in view: cost of `Collect` with `Cull`", "Cull", "fireCulled", "fire"},
	{"the same: cost of the whole tick", "Cull", "fireCulledTick", "fireTick"},
	{"`Bounds` between other calls: cost among 1,000 effects against 10", "Bounds", "many", "few"},
	{"gallery: cost of `Save` against a tick", "Snapshot", "gallerySave", "gallery"},
	{"gallery: cost of `Restore` against a tick", "Snapshot", "galleryRestore", "gallery"},
	{"fountain: cost of `Save` against a tick", "Snapshot", "fountainSave", "fountain"},
	{"fountain: cost of `Restore` against a tick", "Snapshot", "fountainRestore", "fountain"},
	{"1,000 torches: cost with one at half speed", "Speeds", "single", "usual"},
	{"1,000 torches: cost with all at half speed", "Speeds", "slow", "usual"},
	{"1,000 torches: cost with each at a different speed, from 0.5 to 1.5", "Speeds", "mixed", "usual"},
	{"fountain: bytes a sprite", "Memory", "fountain", ""},
	{"jitter: bytes a sprite", "Memory", "jitter", ""},
	{"crowd: bytes a sprite, each with an effect of its own", "Memory", "crowd", ""},
	{"gallery, one copy: MiB", "LevelMemory", "gallery", ""},
	{"a library's first 300 effects, ten copies: MiB", "LevelMemory", "first", ""},
	{"a library's last 300 effects, ten copies: MiB", "LevelMemory", "last", ""},
	{"a library's last 300 effects, one copy: MiB", "LevelMemory", "sparse", ""},
	{"fountain: worst of 1,000 ticks against the median", "Evenness", "worst/median", ""},
	{"fountain: 99th percentile against the median", "Evenness", "p99/median", ""},
	{"worst tick while growing to a million against the steady median", "Evenness", "growing/median", ""},
}

// costs are the rows of the second table. Each is printed in nanoseconds, and as a multiple of
// the time to copy 64 bytes in the same run.
var costs = []struct{ what, benchmark, metric string }{
	{"copying 64 bytes, 100,000 times", "Fountain", "copy64"},
	{"fountain", "Fountain", "engine"},
	{"fountain, plain interpreter", "Fountain", "plain"},
	{"fountain with `-tags purego`", "Portable", "engine"},
	{"jitter", "Jitter", "engine"},
	{"jitter, plain interpreter", "Jitter", "plain"},
	{"crowd", "Crowd", "engine"},
	{"crowd, plain interpreter", "Crowd", "plain"},
	{"crowd of 500 animations", "Crowd", "varied"},
	{"sorted fountain, `Collect` alone", "Sorted", "engine"},
	{"sorted fountain, `Collect` alone, plain interpreter", "Sorted", "plain"},
	{"copying 64 bytes, 1,000,000 times", "Million", "copy64M"},
	{"fountain of 1,000,000", "Million", "one"},
	{"fountain of 1,000,000, two workers", "Million", "two"},
	{"fountain with `M` on every tick", "Features", "move"},
	{"fountain with a game's own system", "Features", "system"},
	{"fountain with `facing velocity`", "Features", "velocity"},
	{"fountain with `raise`", "Features", "raise"},
	{"fountain with `K` on every tick", "Features", "floor"},
	{"fountain with `Y` on every tick", "Features", "orbit"},
	{"gallery, `Collect` alone", "GalleryParts", "collect"},
	{"gallery, under `Step`", "GalleryParts", "stepped"},
	{"gallery, two workers", "GalleryParts", "two"},
}

// levels are the rows of the third table. Each is printed with its number of sprites, and the time of a whole frame.
var levels = []struct{ what, benchmark, metric string }{
	{"**gallery:** ten copies, at 60 Hz", "Gallery/ten", "at60"},
	{"gallery: ten copies, at 144 Hz", "Gallery/ten", "at144"},
	{"gallery: one copy, at 60 Hz", "Gallery/one", "at60"},
	{"gallery: one copy, at 144 Hz", "Gallery/one", "at144"},
	{"gallery: forty copies, at 60 Hz", "Gallery/forty", "at60"},
	{"gallery: forty copies, at 144 Hz", "Gallery/forty", "at144"},
	{"eight renamed galleries, on turning owners", "Galleries", "renamed"},
	{"gallery in 2D", "Levels", "flat"},
	{"yard", "Levels", "yard"},
	{"a library of 2,000 effects: ten copies of its first 300", "Library", "first"},
	{"the same: ten copies of its last 300", "Library", "last"},
	{"the same: one copy of its last 300", "Library", "sparse"},
	{"5,000 small effects, still", "Owners", "still"},
	{"the same, on moving owners", "Owners", "moving"},
	{"the same, on turning owners", "Owners", "turning"},
	{"the same, on moving owners, with `attach`", "Owners", "attached"},
}

func tables(r *results) (string, error) {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n| comparison | median | range |\n|---|--:|--:|\n", r.cpu)
	for _, c := range comparisons {
		v := r.values(c.benchmark, c.metric, c.over)
		fmt.Fprintf(&out, "| %s | %.3g | %.3g–%.3g |\n", c.what, median(v), v[0], v[len(v)-1])
	}
	out.WriteString("\n| cost of a sprite for a tick | ns | 64-byte copies |\n|---|--:|--:|\n")
	for _, c := range costs {
		fmt.Fprintf(&out, "| %s | %.1f | %.1f |\n", c.what, median(r.values(c.benchmark, c.metric, "")), median(r.values(c.benchmark, c.metric, "copy64")))
	}
	out.WriteString("\n| level, under `Update` | sprites | ns per sprite | ms per frame |\n|---|--:|--:|--:|\n")
	for _, l := range levels {
		sprites, each := median(r.values(l.benchmark, l.metric+"Sprites", "")), median(r.values(l.benchmark, l.metric, ""))
		fmt.Fprintf(&out, "| %s | %.0f | %.1f | %.2f |\n", l.what, sprites, each, sprites*each/1e6)
	}
	if r.missing != nil {
		return "", fmt.Errorf("the benchmarks didn't report %q", r.missing)
	}
	return out.String(), nil
}
