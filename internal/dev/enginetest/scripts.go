package enginetest

import (
	"fmt"
	"regexp"
)

// EveryShape has each command that steers, and each way of drawing but a mesh's, which a quad leaves out.
const EveryShape = `param p 0.3
anime main { script { P0.3,1.1,0 (L Y7 F1 @puff,150 @orb,0..0.7$p @chip,90/0.002 @card,30 W1) } }
anime puff { tex 1 texdev 4,2 size 0.7 facing eye crossfade soft 0.3 pivot 0.2,-1
    script { !ball 2 (9..20$1 ~<C200,9..90,0,99 ~>!scale 1..3 !noise 0.01,1.3,0.02 D0.97 W1) (8 ~<>P1,2,3 ~Y40 ~H33 W3 An) } }
anime orb { tex 2 size 0.2 facing upright attach flat script { B0.3 (90 D0.9 !pull 0.01..0.03$0,0.1 !turn -9..9 !aim @tail @edge W1) (9 ~!toward 1 W1) } }
anime tail { tex 2 size 0.1 amb add facing ribbon tile 0.7 script { (9..30 ~Z0.1..0.2$p V0..-3$2 !noise 0.002,0.4 W1) } }
anime edge { tex 2 size 0.3 facing ribbon align script { W12 } }
anime chip { tex 2 size 0.1 facing tumble solid script { !disc 1 B0.1..0.3 R0,1..9 (40 G0,-0.011,0 !bounce 0.3..0.7$3,0.1 W1) } }
anime card { script { B0.4 (30 G0,-0.02,0 !land W1) @decal } }
anime decal { tex 1 size 0.3 facing ground align glow 2 script { R0..360 W20 } }`

// Busy uses chance, children, floors, lights and events, and never ends.
const Busy = `
anime main { script { (L @spark,1..3 F5..9 N1 W1..2) } }
anime spark { tex "builtin:glow" size 4 amb alpha
    script { B2..5,0..60 R0..360,-9..9 (20..40 G-0.1..0.1,-0.3,0 K0.5 V-2 W1) @dust,2 } }
anime dust { tex "builtin:smoke" texdev 8,4 size 2 tint inherit 0.5 script { Ar (9 Z1 An Mr W1) } }`

// TrailOf returns an emitter whose children last one tick.
func TrailOf(script string) string {
	return `anime main { trail script { ` + script + ` } } anime d { script { W1 } }`
}

// Trailing lays four long-lived dots along its way on each tick.
const Trailing = `
anime main { trail script { (L @dot,4 W1) } }
anime dot { tex "builtin:glow" size 1 script { W1000 } }`

// Runner is an effect that can be told from another version of it by its size.
func Runner(size int) string {
	return fmt.Sprintf(`anime a { tex "builtin:glow" size %d script { S1,0,0 (L F1 W1) } }`, size)
}

// Edited is text with a change to every animation that makes no difference but that Reload restarts it.
func Edited(text string) string { return opening.ReplaceAllString(text, "$0 range 9 ") }

var opening = regexp.MustCompile(`anime\s+\w+\s*\{`)
