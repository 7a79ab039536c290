package contact

import "github.com/anime/anime/internal/sim/sweep"

// longestPause is how many ticks a solid may stand between two changes that still count as one motion. A game may move it only
// on physics ticks of its own, or call Step several times a frame.
const longestPause = 4

// A pace measures a solid's velocity, which is what a sprite rebounds from. How far sprites are pushed doesn't depend on it.
type pace struct {
	// last is the pose at the last change, and rate is that change divided by the interval, in ticks, since the one before.
	last, rate sweep.Pose
	interval   float64
	// idle is the number of ticks since the last change.
	idle float64
	// velocity is as much of rate as the change before bears out. So a solid that is put somewhere else flings nothing.
	velocity sweep.Pose
	// halting says that the solid stands still in some updates.
	halting bool
}

func paceAt(pose *sweep.Pose) pace { return pace{last: *pose} }

// measure takes the pose at the end of an update that lasts for a number of ticks.
func (p *pace) measure(pose *sweep.Pose, ticks float64) {
	if *pose != p.last {
		interval := p.idle + ticks
		rate := pose.Sub(p.last).Scaled(1 / interval)
		var share float64
		if square := rate.Dot(rate); square > 0 {
			share = min(max(rate.Dot(p.rate)/square, 0), 1)
		}
		*p = pace{last: *pose, rate: rate, interval: interval, velocity: rate.Scaled(share), halting: p.idle > 0}
		return
	}
	if p.interval == 0 {
		return
	}
	if p.idle += ticks; p.idle > longestPause {
		*p = paceAt(pose)
	} else if !p.halting || p.idle > 2*p.interval {
		p.velocity = sweep.Pose{}
	}
}

// expected returns the pose that the next change will bring, if it is like the last.
func (p *pace) expected() sweep.Pose { return p.last.Along(p.rate, p.interval) }

func (p *pace) resting(pose *sweep.Pose) bool { return p.interval == 0 && p.last == *pose }
