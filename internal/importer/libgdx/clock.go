package libgdx

import (
	"math"
	"slices"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
)

const millisecondsPerTick = 1000.0 / script.TicksPerSecond

// track returns the value as a sum of its two draws.
func (v Value) track() value.Track { return v.along(v.Timeline.At) }

func (v Value) along(timeline value.Curve) value.Track {
	low := value.Curve(func(t float64) float64 { return 1 - timeline(t) })
	if v.Relative {
		low = value.Constant(1)
	}
	return value.Track{{Draw: v.Low, Weight: low}, {Draw: v.High, Weight: timeline}}
}

// A moment is one tick of an emitter's clock.
type moment struct {
	// progress is the share of the duration that has passed.
	progress float64
	// demand is how many particles the emission asks for.
	demand float64
	paused bool
}

// clock runs the emitter's timers as libGDX does, in whole milliseconds, with each draw at its mean. It returns the ticks of
// the first cycle and, for a continuous emitter, those of a cycle like all the later ones.
func (e *Emitter) clock() (first, later []moment) {
	duration := max(e.Duration.Low.Mean(), 0)
	delay := int(math.Ceil(min(e.Delay.Low.Mean()/millisecondsPerTick, 1<<16) - 1e-3))
	ticks := max(int(math.Ceil(duration/millisecondsPerTick-1e-3)), 1)
	paused := slices.Repeat([]moment{{paused: true}}, max(delay, 0))

	progress := func(tick int) float64 { return min(float64(tick+1)*millisecondsPerTick/max(duration, 1e-9), 2) }
	if e.Continuous {
		// A cycle ends with the tick on which the timer restarts. It can't be exactly as long as the original's, so the timer
		// is scaled to end on the tick before that.
		ticks = max(int(math.Round(duration/millisecondsPerTick))+1, 1)
		progress = func(tick int) float64 { return float64((tick+1)%ticks) / max(float64(ticks-1), 0.5) }
	}

	// The remainder that is carried between ticks changes the rate, so later cycles are averaged over a good many ticks.
	cycles := 1
	if e.Continuous {
		cycles = 2 + 600/ticks
	}
	rate := e.Emission.track()
	demands := make([]float64, cycles*ticks)
	var carried float64
	since := 0
	for i := range demands {
		carried += math.Floor(float64(i+1)*millisecondsPerTick+1e-6) - math.Floor(float64(i)*millisecondsPerTick+1e-6)
		perSecond := rate.At(progress(i % ticks)).Mean()
		interval := 1000 / perSecond
		if perSecond <= 0 {
			since = i + 1
			continue
		}
		if carried < interval {
			continue
		}
		count := math.Floor(carried / interval)
		carried = math.Trunc(math.Mod(math.Trunc(carried-count*interval), interval))
		script.LeadUpTo(demands[since:i+1], count)
		since = i + 1
	}
	if e.Continuous && since < len(demands) {
		for j := since; j < len(demands); j++ {
			demands[j] = max(rate.At(progress(j%ticks)).Mean(), 0) / script.TicksPerSecond
		}
	}

	first, later = slices.Clone(paused), slices.Clone(paused)
	for tick := range ticks {
		mean := 0.0
		for cycle := 1; cycle < cycles; cycle++ {
			mean += demands[cycle*ticks+tick] / float64(cycles-1)
		}
		if e.Continuous && rate.Flat() {
			demands[tick] = mean
		}
		first = append(first, moment{progress: progress(tick), demand: demands[tick]})
		later = append(later, moment{progress: progress(tick), demand: mean})
	}
	if e.Continuous && rate.Flat() {
		level(later[len(paused):])
		level(first[len(paused):])
	}
	// One particle is born whatever the rate.
	first[len(paused)].demand++
	return first, later
}

// level gives each moment the mean demand.
func level(moments []moment) {
	mean := 0.0
	for _, m := range moments {
		mean += m.demand / float64(len(moments))
	}
	for i := range moments {
		moments[i].demand = mean
	}
}
