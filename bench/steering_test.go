package bench

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/systems"
)

// A variant is the fountain with one feature added. If the feature needs a collider or a system,
// prepare adds that to the world.
type variant struct {
	name string
	workload
	prepare func(*anime.World)
}

func variants(tb testing.TB) []variant {
	w := fountain(tb)
	adding := func(commands string) workload { return w.with(tb, "An W1", "An "+commands+" W1") }
	floor := func(w *anime.World) { w.SetCollider(collide.Plane(mgl32.Vec3{0, -1, 0}, mgl32.Vec3{0, 1, 0})) }
	picked := w.with(tb, "G0,-3,0 Z2,2 V-2,-2,-2", "G0,-2..-4$weight,0 Z1..3$1 V-1..-3$weight")
	picked.source += "param weight 0.5"
	rare := w.with(tb, "@drop,1666", "@drop,1649 @rare,17")
	rare.source += `anime rare { tex "builtin:smoke" texdev 8,4 n_anime 30 size 50 amb add
		script { Ar S-20..20,80..120,-20..20 (60 G0,-3,0 Z2,2 V-2,-2,-2 An W1) EE } }`
	return []variant{
		{"fountain", w, nil},
		{"spread", w.with(tb, "Z2,2 V-2,-2,-2", "~Z100..140 ~>C60,20,10,0"), nil},
		{"picked", picked, nil},
		{"pull", adding("!pull 1"), nil},
		{"reach", adding("!pull 1,0.5").with(tb, "Ar ", "Ar M0,9,0 "), nil},
		{"noise", adding("!noise 1,300,0.02"), nil},
		{"bounce", adding("!bounce 0.5,0.1"), floor},
		// Most of these sprites lie on the floor, and so hit it on every tick.
		{"resting", adding("!bounce 0.3,0.1").with(tb, "80..120", "8..12"), floor},
		{"rare", rare, func(w *anime.World) {
			w.AddSystemFor("rare", func(batch systems.Batch) {
				for i := range batch.Transforms {
					batch.Transforms[i].Speed[0] += 0.1
				}
			})
		}},
	}
}

func (v variant) inWorld(tb testing.TB, world *anime.World) scene {
	if v.prepare != nil {
		v.prepare(world)
	}
	return v.inEngine(tb, world)
}

func BenchmarkSteering(b *testing.B) { raceVariants(b, variants(b)) }

func raceVariants(b *testing.B, all []variant) {
	var contenders []contender
	for _, v := range all {
		contenders = append(contenders, v.inWorld(b, newWorld(1)).whole(v.name))
	}
	race(b, perSprite, contenders...)
}

func TestEveryVariantCarriesTheFountainsLoad(t *testing.T) {
	for _, v := range slices.Concat(variants(t), shapes(t), refinements(t)) {
		world := newWorld(1)
		v.inWorld(t, world)
		if drawn := world.Stats().Drawn; drawn < 99_000 || drawn > 100_000 {
			t.Errorf("%s draws %d sprites", v.name, drawn)
		}
	}
}

// streamers has as many sprites as the fountain, but as the trails of 1,666 moving emitters.
// Each emitter starts one sprite on every tick.
func streamers(tb testing.TB) workload {
	w := fountain(tb).with(tb, "(L @drop,1666 W1)", "@jet,1666").with(tb, "S-20..20,80..120,-20..20", "S-2..2,8..12,-2..2")
	w.source += "anime jet { script { !disc 3000 S30,0,0 (L Y2 @drop W1) } }"
	return w
}

func shapes(tb testing.TB) []variant {
	spinning := fountain(tb).with(tb, "Ar ", "Ar R0,3 ")
	return []variant{
		{"trails", streamers(tb), nil},
		{"ribbons", streamers(tb).with(tb, "amb add", "amb add facing ribbon"), nil},
		{"spinning", spinning, nil},
		{"meshes", spinning.with(tb, "amb add", `amb add mesh "builtin:rock"`), nil},
		{"rubble", spinning.with(tb, "amb add", `solid facing tumble mesh "builtin:rock"`), nil},
		{"crossfade", spinning.with(tb, "amb add", "amb add crossfade"), nil},
	}
}

func BenchmarkShapes(b *testing.B) { raceVariants(b, shapes(b)) }
