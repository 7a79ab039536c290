package bench

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/anime/anime"
)

// particleShapes are the children of a generated library. All have block ops, as most of the gallery's do.
// Each child has a COLOR, a LIFE and a NUMBER of its own, so that no two compile to the same code.
var particleShapes = []string{
	"amb add script { B0.01..0.03 COLOR (LIFE G0,-0.001,0 ~ZNUMBER ~V0,-128 W1) }",
	"amb add script { B0.01..0.03 COLOR (LIFE D0.95 ~!scale NUMBER ~C0,0 W1) }",
	"amb add facing velocity stretch 2 script { B0.02..0.08 COLOR (LIFE D0.92 G0,-0.0015,0 ~<C90,60,NUMBER,0 W1) }",
	"script { R0..360,1 S0,0.01,0 COLOR,0 (5 ~V0,100 W1) (LIFE ~ZNUMBER ~V0,-100 W1) }",
	"amb add script { !ball 0.2 B0.01 COLOR (LIFE D0.98 !noise 0.0006,NUMBER,0.02 ~<V0,-128 W1) }",
	"amb add script { !disc 0.3 S0,0.01,0 COLOR (4 ~ZNUMBER W1) (LIFE ~!scale 0 W1) }",
	"script { B0.02,0..40 COLOR (LIFE G0,-0.001,0 ~>ZNUMBER ~<V0,-128 W1) }",
	"amb add script { O0.3 COLOR (LIFE ~<M0,NUMBER,0 ~C10,10,10,0 W1) }",
}

// smallEffects generates a library of emitters that each keep 5 to 30 sprites alive, and returns them in its order.
// Every child has the fields that are given.
func smallEffects(tb testing.TB, count int, fields string) []*anime.Effect {
	tb.Helper()
	var source strings.Builder
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("emitter", i)
		child := strings.NewReplacer(
			"COLOR", fmt.Sprintf("C%d,%d,%d", i*37%255, i*101%255, i*59%255),
			"LIFE", strconv.Itoa(20+i*17%41),
			"NUMBER", fmt.Sprintf("%.3f", 0.5+float64(i*13%997)/997),
		).Replace(particleShapes[i%len(particleShapes)])
		fmt.Fprintf(&source, "anime %s { script { (L @child%d W%d) } }\n", names[i], i, 2+i%3)
		fmt.Fprintf(&source, "anime child%d { tex \"builtin:glow\" size 0.1 %s %s }\n", i, fields, child)
	}
	library, err := anime.Load(workload{source: source.String()}.files(), "w.anime")
	if err != nil {
		tb.Fatal(err)
	}
	return lookUp(tb, library, names)
}

// libraryLevels play 300 of a library's 2,000 effects: ten copies of its first, ten of its last, and one of its last.
func libraryLevels(tb testing.TB) (first, last, sparse level) {
	all := smallEffects(tb, 2000, "")
	return newLevel(all[:300], 10), newLevel(all[1700:], 10), newLevel(all[1700:], 1)
}

// BenchmarkLibrary shows whether a script's cost depends on its place in a big library, or on how few sprites run it.
func BenchmarkLibrary(b *testing.B) {
	first, last, sparse := libraryLevels(b)
	raceLevels(b, namedLevel{"first", first}, namedLevel{"last", last}, namedLevel{"sparse", sparse})
}

// ownerLevels play 200 small effects, on each kind of owner.
func ownerLevels(tb testing.TB, copies int) []namedLevel {
	l := newLevel(smallEffects(tb, 200, ""), copies)
	return []namedLevel{
		{"still", l}, {"moving", l.on(movingOwners)}, {"turning", l.on(turningOwners)},
		{"attached", newLevel(smallEffects(tb, 200, "attach"), copies).on(movingOwners)},
	}
}

// BenchmarkOwners shows what it costs 5,000 small effects to follow their owners.
func BenchmarkOwners(b *testing.B) { raceLevels(b, ownerLevels(b, 25)...) }

func TestSmallEffectsCarryTheSameLoadEverywhere(t *testing.T) {
	const perEffect = 16
	first, last, sparse := libraryLevels(t)
	for _, l := range append(ownerLevels(t, 2), namedLevel{"first", first}, namedLevel{"last", last}, namedLevel{"sparse", sparse}) {
		wantLoad(t, l.name, l.level, float64(perEffect*l.count))
	}
}
