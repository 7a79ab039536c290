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

// EveryWord has curves, rates, followers, wind, each kind of block and parameter, and each command that has only a word. It
// listens for the signal "pop", and never ends by itself.
const EveryWord = `param breadth 2 in 0..5  param area 3,0.5,3  param team "#ff8040c0"
curve swell smooth { 0:0.2 0.3:1.3 1:0.1 }  curve ramp { 0:0 0.1:0.9 0.2:0.3 0.4:1 0.5:0.2 0.6:0.7 0.7:0.1 0.8:0.6 0.9:0.4 1:1 }
curve blink steps { 0:1 0.3:0.2 0.6:0.9 }  gradient cooling { 0:"#ffffff" 0.4:"#ff6020" 1:"#40000000" }
anime words { script { place 0.3,1.1,0 forever {
    orbit 7,0.2,1,0 light 1 emit ember, 7000/s emit flake, 900..1500/s$breadth emit pebble, 20 chance 0.4 { emit comet } } } }
anime ember { tex 1 texdev 4,2 size 0.3 amb add script { box $area throw 0.6..2/s color $team
    over 20..40 { push 0,0..4/s2$ramp,0 swirl 0.003 limit 0.05 scale along swell,ramp color along cooling ~frame 7 } } }
anime flake { tex 2 size 0.2 align wind 0.7 script { outline $breadth,1 throw 0.1 size 0.1..0.3 alpha 0.5
    over 12 { brake 0.004 speed along swell alpha along blink ~tilt 0..90,40,-70 }
    over 30 { ~>size 0.4,0.1 ~alpha 0.2 ~orbit 80,1,0,1 until pop { event 1 emit grit end } } } }
anime pebble { tex 2 size 0.1 radius 0.05 script { throw 0.1..0.3
    over 25 { push 0,-70/s2,0 bounce 0.5,0.1 { event 2 chance 0.3 { repeat 2 { tilt 0,0,20 emit grit } } } }
    over 15 { push 0,-70/s2,0 land { event 3 emit grit } } } }
anime comet { tex 2 size 0.2 script { throw 0.2 emit halo, 10 over 25 { drag 0.1/s pull 0.03,0.5 { event 4 } } } }
anime halo { tex 2 size 0.1 follow script { scatter 0.3 emit glint over 30 { orbit 9 } } }
anime glint { tex 2 size 0.1 follow attach script { wait 20 } }
anime grit { tex 2 size 0.05 script { throw 0.05,0..40 wait 5 } }`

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
