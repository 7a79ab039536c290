package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/proptest"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/load"
)

// A generator writes libraries in which each animation starts only later ones.
type generator struct {
	t *rapid.T
	// uncertain admits ranges, landings and distances.
	uncertain bool
	// blocks admits those, and signals and rates. It needs uncertain.
	blocks bool
	// vast admits waits, loops and counts up to the language's limit, and favours endless births and early ends.
	// So its bounds meet zeros, infinities and numbers beyond any integer.
	vast bool
}

const animations = 3

func (g generator) number(lo, hi int) string {
	n := rapid.IntRange(lo, hi).Draw(g.t, "n")
	if g.uncertain && rapid.Bool().Draw(g.t, "range") {
		return fmt.Sprintf("%d..%d%s", n, rapid.IntRange(lo, hi).Draw(g.t, "to"), rapid.SampledFrom([]string{"", "", "$p", "$1"}).Draw(g.t, "pick"))
	}
	return fmt.Sprint(n)
}

// amount is number, for a wait or a count.
func (g generator) amount(lo, hi int) string {
	if g.vast && rapid.IntRange(0, 2).Draw(g.t, "vast") == 0 {
		return rapid.SampledFrom([]string{"100", "1..1000", "65535", "65536"}).Draw(g.t, "amount")
	}
	return g.number(lo, hi)
}

func (g generator) commands(index, depth int) string {
	var words []string
	for range rapid.IntRange(0, 4).Draw(g.t, "length") {
		switch kind := rapid.IntRange(0, 15).Draw(g.t, "kind"); {
		case g.blocks && kind >= 13:
			words = append(words, g.blockCommand(index, depth > 0))
		case g.blocks && kind == 6 && depth < 3 && index < animations-1:
			loop := rapid.SampledFrom([]string{"forever", "over 7"}).Draw(g.t, "loop")
			words = append(words, fmt.Sprintf("%s { emit a%d, %s/s }", loop, index+1, rapid.SampledFrom([]string{"6", "20", "24", "30", "70", "0..50"}).Draw(g.t, "rate")))
		case g.vast && kind == 4 && depth < 2 && index < animations-1:
			words = append(words, fmt.Sprintf("(%s (L @a%d W1))", g.amount(1, 4), index+1))
		case g.vast && kind == 5:
			words = append(words, "EE W1 N1")
		case kind < 4 && index < animations-1:
			child := rapid.IntRange(index+1, animations-1).Draw(g.t, "child")
			words = append(words, fmt.Sprintf("@a%d:%s,%s", child, g.number(0, 1), g.amount(0, 3)))
			if g.uncertain && rapid.IntRange(0, 5).Draw(g.t, "distance") == 5 {
				words[len(words)-1] += "/0.4"
			}
		case kind >= 7 && kind < 10 && depth < 3:
			words = append(words, "("+g.amount(1, 4)+" "+g.commands(index, depth+1)+")")
		case kind == 10 && depth < 3:
			words = append(words, "(L "+g.commands(index, depth+1)+" W"+g.amount(1, 4)+")")
		case kind == 11:
			words = append(words, rapid.SampledFrom([]string{"EE", "EL", "W2", "W7"}).Draw(g.t, "end"))
		case kind > 11 && g.uncertain:
			words = append(words, rapid.SampledFrom([]string{"K0", "G0,-1,0 K0", "M0,-1..1,0 K0", "S0,2,0", "Wr", "Wr4", "!land", "!pull 0,1", "!land W5"}).Draw(g.t, "floor"))
		default:
			words = append(words, "W"+g.amount(0, 6))
		}
	}
	return strings.Join(words, " ")
}

func (g generator) blockCommand(index int, inLoop bool) string {
	heads := []string{"chance 0.5", "chance 1", "bounce 1"}
	if inLoop {
		heads = append(heads, "land", "pull 0,1", "until go", "until halt", "chance 0.5 { land")
	}
	head := rapid.SampledFrom(heads).Draw(g.t, "head")
	block := rapid.SampledFrom([]string{"", "", "end", "chance 0.3 { end }", "repeat 3 { N1 }"}).Draw(g.t, "block")
	if index < animations-1 && rapid.IntRange(0, 3).Draw(g.t, "childless") < 3 {
		block = fmt.Sprintf("@a%d:%s,%s %s", index+1, g.number(0, 1), g.amount(0, 3), block)
	}
	if head == "bounce 1" {
		// Only a sprite that has a speed can rebound.
		head = "S-3,0,0 " + head
		block = "S-3,0,0 " + block
	}
	return head + " { " + block + " }" + strings.Repeat(" }", strings.Count(head, "{"))
}

func (g generator) effect() (*anime.Effect, string) {
	src := "param p 0.4\n"
	for i := range animations {
		src += fmt.Sprintf("anime a%d { script { %s } script { %s } }\n", i, g.commands(i, 0), g.commands(i, 0))
	}
	lib, err := anime.Load(fstest.MapFS{"f": {Data: []byte(src)}}, "f")
	if err != nil && (strings.Contains(err.Error(), "could go round") || strings.Contains(err.Error(), "too much work")) {
		g.t.Skip(err)
	} else if err != nil {
		g.t.Fatal(src, err)
	}
	effect, err := lib.Effect("a0")
	if err != nil {
		g.t.Fatal(err)
	}
	return effect, src
}

const budget = 20_000

// capricious is a world that stops moves at random.
type capricious struct{ *rand.Rand }

func (c capricious) Sweep(moves *collide.Moves) {
	for i := range moves.Len() {
		if from, to := moves.At(i); c.IntN(3) == 0 {
			moves.Hit(i, from, from.Sub(to))
		}
	}
}

// observe runs an effect, stopping it before the tick stopAt, and returns its life and its most live sprites.
// whole says that it ended and that no birth was dropped. One that passes the limit on work counts as Unbounded.
func observe(e *anime.Effect, config anime.Config, ticks, stopAt int64) (life, peak int64, whole bool) {
	world := anime.NewWorld(config)
	handle := world.NewAnime(nil, 0, e)
	whims := rand.New(rand.NewPCG(config.Seed, 0))
	world.SetCollider(capricious{whims})
	for peak = int64(world.Len()); life < ticks && world.Stats().Dropped == 0; life++ {
		if life == stopAt {
			handle.Stop()
		}
		// The sprites always move, so that any tick may end a loop.
		handle.Move(mgl32.Translate3D(float32(life), 0, 0))
		handle.SetTarget(mgl32.Vec3{float32(life), 0, float32(whims.IntN(3) * 9)})
		world.SetParam("p", float32(whims.IntN(5))/4)
		// A script need not listen for either.
		_ = handle.Signal([]string{"go", "halt", "", "", "", "", "", ""}[whims.IntN(1<<(config.Seed%4))])
		world.Step()
		if world.Stats().Overworked > 0 {
			return life, anime.Unbounded, false
		}
		if world.Len() == 0 {
			return life, peak, world.Stats().Dropped == 0
		}
		peak = max(peak, int64(world.Len()))
	}
	return life, peak, false
}

func TestNoRunBreaksTheBounds(t *testing.T) {
	proptest.Seed(t, 500)
	rapid.Check(t, func(t *rapid.T) {
		effect, src := generator{t: t, uncertain: true, blocks: rapid.IntRange(0, 2).Draw(t, "blocks") < 2}.effect()
		info := effect.Info()
		config := anime.Config{Seed: rapid.Uint64().Draw(t, "seed"), Workers: 1, MaxSprites: budget, MaxWork: max(info.MaxWork, 1)}
		life, peak, whole := observe(effect, config, 300, -1)
		if peak > info.MaxSprites || life > info.MaxLife || whole && life < info.MinLife {
			t.Fatalf("%slived %d ticks with up to %d sprites, against %+v", src, life, peak, info)
		}
		_, peak, _ = observe(effect, config, 300, rapid.Int64Range(0, 40).Draw(t, "stop"))
		if peak > info.MaxSpritesStopped {
			t.Fatalf("%sstopped, had up to %d sprites, against %+v", src, peak, info)
		}
	})
}

func TestVastScriptsHaveSoundBounds(t *testing.T) {
	proptest.Seed(t, 300)
	rapid.Check(t, func(t *rapid.T) {
		uncertain := rapid.Bool().Draw(t, "uncertain")
		effect, src := generator{t: t, uncertain: uncertain, blocks: uncertain, vast: true}.effect()
		animations, err := load.Files(fstest.MapFS{"f": {Data: []byte(src)}}, "f")
		if err != nil {
			t.Fatal(err)
		}
		for _, bound := range analysis.RawBounds(animations) {
			if !(bound >= 0) {
				t.Fatalf("%shas a bound of %v", src, bound)
			}
		}
		info := effect.Info()
		if info.MinLife < 0 || info.MaxLife < info.MinLife || info.MaxSprites < 1 || info.MaxSpritesStopped < info.MaxSprites || info.MaxWork < 0 {
			t.Fatalf("%shas the bounds %+v", src, info)
		}
		// Only the cheaper ones are run, to keep the test quick.
		if info.MaxWork > 200_000 {
			return
		}
		config := anime.Config{Workers: 1, MaxSprites: budget, MaxWork: max(info.MaxWork, 1)}
		if life, peak, whole := observe(effect, config, 20, -1); peak > info.MaxSprites || life > info.MaxLife || whole && life < info.MinLife {
			t.Fatalf("%slived %d ticks with up to %d sprites, against %+v", src, life, peak, info)
		}
	})
}

// The child b never lives a tick, so none of its endless births is alive at once. That 0 × ∞ must not hide the work of c.
func TestEndlessBirthsOfAChildThatDiesAtOnce(t *testing.T) {
	const src = `
anime a { script { @c,30 (2 (L @b W1)) } }
anime b { script { EE W1 N1 } }
anime c { script { W1 (L (500 (1000 Y1..2)) W1) } }`
	lib, err := anime.Load(fstest.MapFS{"f": {Data: []byte(src)}}, "f")
	if err != nil {
		t.Fatal(err)
	}
	effect, err := lib.Effect("a")
	if err != nil {
		t.Fatal(err)
	}
	if info := effect.Info(); info.MaxWork < 30_000_000 || info.MaxWork > 30_100_000 || info.MaxSprites != 31 {
		t.Errorf("got %+v, want 31 sprites and just over 30,000,000 commands", info)
	}
}

func TestBoundsAreExactWithoutChanceOrFloors(t *testing.T) {
	proptest.Seed(t, 200)
	rapid.Check(t, func(t *rapid.T) {
		effect, src := generator{t: t}.effect()
		info := effect.Info()
		config := anime.Config{Workers: 1, MaxSprites: budget}
		if info.MaxSprites == anime.Unbounded {
			_, early, _ := observe(effect, config, 500, -1)
			if life, late, _ := observe(effect, config, 1500, -1); late <= early && life == 1500 {
				t.Fatalf("%sis called unbounded, but stays at %d sprites", src, late)
			}
			return
		}
		if info.MaxSprites > budget/4 {
			t.Skip("births could be dropped")
		}
		life, peak, whole := observe(effect, config, min(info.MaxLife, 3000)+1, -1)
		if !whole && info.MaxLife > 3000 {
			life = info.MaxLife
		}
		if want := (anime.Info{MinLife: life, MaxLife: life, MaxSprites: peak, MaxSpritesStopped: info.MaxSpritesStopped, MaxWork: info.MaxWork}); info != want {
			t.Fatalf("%sgot %+v, but a run gave %+v", src, info, want)
		}
	})
}

func TestBoundsAreCloseOnTheWorkloads(t *testing.T) {
	for _, file := range []string{"fountain.anime", "jitter.anime", "crowd.anime"} {
		lib, err := anime.Load(os.DirFS("../../../bench/workloads"), file)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range lib.Names() {
			effect, err := lib.Effect(name)
			if err != nil {
				t.Fatal(err)
			}
			_, peak, _ := observe(effect, anime.Config{MaxSprites: 200_000}, 100, -1)
			if bound := effect.Info().MaxSprites; bound < peak || bound > 2*peak {
				t.Errorf("%s has up to %d sprites, and its bound is %d", name, peak, bound)
			}
		}
	}
}
