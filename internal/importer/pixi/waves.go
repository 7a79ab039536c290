package pixi

import (
	"math"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/lang/syntax"
)

func (t *translator) interval() float64 {
	if t.Frequency <= 0 {
		return 1
	}
	return max(float64(t.Frequency), 1e-9)
}

func (t *translator) chance() float64 {
	if t.SpawnChance <= 0 {
		return 1
	}
	return min(float64(t.SpawnChance), 1)
}

func (t *translator) perWave() float64 {
	return min(whole(t.ParticlesPerWave, 1), whole(t.MaxParticles, 1000))
}

// waves returns how many waves the emitter has, which may be infinite.
func (t *translator) waves() float64 {
	left := float64(t.EmitterLifetime)
	if left <= 0 || t.document.TooLong(left) {
		return math.Inf(1)
	}
	count := math.Ceil(left/t.interval()) - 1
	// Whether the last one falls depends on how pixi's subtractions round.
	if count < 10_000 {
		for count = -1; left > 0; count++ {
			left -= t.interval()
		}
	}
	if count < 1 {
		t.document.Warn("its emitterLifetime is over before its first wave, so pixi starts nothing by itself, and here one wave is started")
	}
	return max(count, 1)
}

// births works out the particles that the waves start, given the room in the pool. limited says that it ever runs out.
func (t *translator) births(waves, seen float64) (b *script.Births, limited bool) {
	interval := t.interval() * script.TicksPerSecond
	b = &script.Births{Endless: math.IsInf(waves, 1), Periods: []int{int(t.life.Mean())}}
	ticks := script.Horizon(t.life.Max)
	// The first wave falls at once. Among several a tick that is one more in the stream.
	atOnce := 0.0
	if interval > 1 {
		atOnce = 1
	}
	if !b.Endless {
		ticks = max(int(math.Ceil((waves-atOnce)*interval-1e-6)), 1)
	}
	// A wave that finds no room is lost, so a slow emitter's pool refills on the first wave after a death.
	held := t.life
	if interval > 2 && held.Min == held.Max {
		held.Min = int(math.Round(max(math.Ceil(float64(held.Min)/interval-1e-6), 1) * interval))
		held.Max, b.Periods = held.Min, []int{held.Min}
	} else if interval > 2 {
		extra := int(min(interval/2, syntax.MaxOperand))
		held.Min, held.Max = held.Min+extra, held.Max+extra
	}
	var pool script.Pool
	started := 0.0
	for tick := range ticks {
		due := min(atOnce+float64(tick+1)/interval, waves) - started
		started += due
		wanted := due * t.perWave() * t.chance() * seen
		// The wave that is under way holds a place in this count before it does in pixi's.
		count := min(wanted, max(whole(t.MaxParticles, 1000)+t.perWave()*max(1-1/interval, 0)-pool.Live, 0))
		limited = limited || count < wanted-1e-6
		pool.Add(count, held)
		pool.Step()
		b.Ticks = append(b.Ticks, script.Birth{Count: count})
	}
	b.Peak = pool.Peak
	return b, limited
}

// emit writes the emitter's script, and the animations that it starts.
func (t *translator) emit(animation *script.Animation, seen float64) error {
	d, waves := t.document, t.waves()
	births, limited := t.births(waves, seen)
	interval := t.interval() * script.TicksPerSecond
	ticks := script.Ticks{Min: int(math.Round(min(interval, syntax.MaxOperand)))}
	ticks.Max = ticks.Min
	// Waves that are a whole number of ticks apart are written just so. Others become a rate.
	onTicks := waves == 1 || !limited && interval > 2.5 && math.Abs(ticks.Mean()-interval) < 0.01*interval && seen > 0.98

	if !onTicks {
		t.lead = script.Lead
	}
	spaced := t.shape.kind == burstShape && t.shape.Spacing != 0 && t.perWave() > 1
	ordered := t.ordered && t.sheet.Frames > 1
	if t.ordered = ordered && int(t.perWave())%t.sheet.Frames == 0 && t.path == nil; ordered && !t.ordered {
		d.Warn("it takes its images in turn, and here each particle takes one at random")
	}
	children, err := t.particles()
	if err != nil {
		return err
	}

	if !onTicks && !spaced && !t.ordered && (interval <= 2 || t.perWave() == 1 && t.chance() == 1) {
		(&script.Emitter{Document: d, Animation: animation, Groups: [][]script.Child{children}}).Write(births)
		return nil
	}
	names := []string{d.Choose(t.name, children)}
	if t.ordered {
		names = t.inTurn(names[0])
	}
	if onTicks && waves == 1 {
		t.wave(animation, names, spaced)
		return nil
	}
	wave := d.Add(t.name + "_wave")
	wave.Field("attach")
	t.wave(wave, names, spaced)
	switch {
	case !onTicks:
		each := t.perWave() * t.chance()
		for i := range births.Ticks {
			births.Ticks[i].Count /= each
		}
		births.Peak /= each
		(&script.Emitter{Document: d, Animation: animation, Groups: [][]script.Child{{{Name: wave.Name, Weight: 1}}}}).Write(births)
	case math.IsInf(waves, 1):
		animation.Line("repeat { %s  wait %s }", d.Inline(wave), ticks.Spell(""))
	default:
		animation.Line("repeat %d { %s  wait %s }", int(waves), d.Inline(wave), ticks.Spell(""))
	}
	return nil
}

// wave writes the commands that start one wave, which takes the named children in turn.
func (t *translator) wave(a *script.Animation, names []string, spaced bool) {
	rounds := int(min(t.perWave(), syntax.MaxOperand)) / len(names)
	if !spaced && t.chance() == 1 && len(names) == 1 && rounds > 1 {
		a.Line("emit %s, %d", names[0], rounds)
		return
	}
	if rounds > 1 {
		a.Line("repeat %d {", rounds)
	}
	for _, name := range names {
		commands := "emit " + name
		if spaced {
			commands += "  tilt 0,0," + script.Number(-float64(t.shape.Spacing))
		}
		if t.chance() < 1 {
			commands = "chance " + script.Number(t.chance()) + " { " + commands + " }"
		}
		a.Line("%s", commands)
	}
	if rounds > 1 {
		a.Line("}")
	}
}
