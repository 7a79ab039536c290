package show

import (
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/studio/stage"
)

const (
	// The timeline of an effect that doesn't end has a length in this range.
	shortestLoop, longestTimeline = 10 * stage.TickRate, 60 * stage.TickRate
)

// A Measurement holds the sprite counts of one run of an effect.
type Measurement struct {
	// Counts has the live sprites after each tick from 0.
	Counts []int `json:"counts"`
	Length int   `json:"length"`
	// Loop is the tick that playing jumps back to if the effect outlasts the timeline. The effect has settled by then. It is 0 for
	// an effect that ends.
	Loop int `json:"loop"`
	// Outlasts says that the effect was still alive after the last tick that was counted.
	Outlasts bool `json:"outlasts"`
}

// Measure runs the effect to its end, or to the end of the timeline. If the deadline comes first, Counts is left short.
func (c *LoadedScene) Measure(deadline time.Time) Measurement {
	info := c.effect.Info()
	measurement := Measurement{Counts: []int{0}}
	settled := int(min(max(stage.Settles(c.effect), 1), longestTimeline/4))
	if info.MaxLife == anime.Forever {
		seconds := (2*settled + stage.TickRate - 1) / stage.TickRate
		measurement.Length = max(seconds*stage.TickRate, shortestLoop)
	} else {
		measurement.Length = int(min(info.MaxLife+1, longestTimeline))
	}
	var player stage.Player
	for player.Start(c.take()); player.Tick < measurement.Length && time.Now().Before(deadline); {
		player.Seek(player.Tick + 1)
		if measurement.Counts = append(measurement.Counts, player.World.Len()); player.Over() {
			measurement.Length = player.Tick
			return measurement
		}
	}
	measurement.Outlasts = true
	if info.MaxLife >= int64(measurement.Length) {
		measurement.Loop = settled
	}
	return measurement
}
