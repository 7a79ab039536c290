package main

// travelKernels move a sprite by more than its script's speed says: at a pace, with the wind, or with its leader.
func travelKernels() []*kernel {
	return []*kernel{
		define("Pace", "writes the speed times each row's pace.", func(k *kernel) {
			out, speed, pace := k.scratch("out"), k.columns("speed"), k.columns("pace")
			for axis := range 3 {
				out.set(axis, bounded(speed.float(axis).times(pace.float(0))))
			}
		}),
		define("Drift", "adds each row's share of the wind to its position and its motion.", func(k *kernel) {
			position, motion, shares, wind := k.scratch("position"), k.scratch("motion"), k.columns("share"), k.table("wind")
			for axis, whole := range wind.uniformVec(0) {
				by := whole.times(shares.float(0))
				position.set(axis, position.float(axis).plus(by))
				motion.set(axis, motion.float(axis).plus(by))
			}
		}),
		define("Carry", "moves each row by as much as its leader is from its anchor, and takes the anchor there. It adds the leader's motion to\n"+
			"its own. A leader is a position with a stamp, and then a motion. One without the given stamp has gone.", func(k *kernel) {
			position, motion, anchor, places := k.columns("position"), k.columns("motion"), k.columns("anchor"), k.columns("indices")
			leaders, mask, stamp := k.wideTable("leaders", 2), k.whole("mask"), k.whole("stamp")
			leader := leaders.gatherLanes(places, mask, 0)
			on := leader[3].bits().equal(stamp)
			for axis := range 3 {
				was := anchor.float(axis)
				now := on.choose(leader[axis], was)
				position.set(axis, position.float(axis).plus(now.minus(was)))
				anchor.set(axis, now)
			}
			for axis, moved := range leaders.gatherLanes(places, mask, 1) {
				if axis < 3 {
					addIf(on, motion, axis, moved)
				}
			}
		}),
	}
}
