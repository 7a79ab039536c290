package watch

import (
	"image"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/alloctest"
)

// save writes a.anime, and waits until the watcher has loaded it.
func (g *game) save(text string) {
	g.write("a.anime", text)
	time.Sleep(time.Second)
}

func (g *game) apply(wantChanged bool, worlds ...*anime.World) {
	g.Helper()
	if changed, err := g.library.Apply(worlds...); changed != wantChanged || err != nil {
		g.Fatalf("Apply gives %v and %v, want %v and no error", changed, err, wantChanged)
	}
}

func (g *game) snapshot(world *anime.World) *anime.Snapshot {
	g.Helper()
	snapshot := new(anime.Snapshot)
	g.check(world.Save(snapshot))
	return snapshot
}

func TestApplyPutsBackWhatRestoreUndid(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		one, other := started(g.effect("a")), started(g.effect("a"))
		var snapshots []*anime.Snapshot
		for size := 2; size <= 3; size++ {
			snapshots = append(snapshots, g.snapshot(one))
			g.save(dot("a", size))
			g.apply(true, one, other)
		}
		for i, snapshot := range snapshots {
			g.check(one.Restore(snapshot))
			g.wantSize(one, float32(i+1))
			g.apply(false, other, one)
			g.wantSize(one, 3)
			g.wantSize(other, 3)
		}
	}, "a.anime", dot("a", 1))
}

func TestAWorldThatMissedASaveCatchesUp(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		late := started(g.effect("a"))
		g.save(dot("a", 2))
		g.apply(true, g.world)
		g.apply(false, late)
		g.wantSize(late, 2)
	}, "a.anime", dot("a", 1))
}

func TestARemovedEffectGetsItsLastGoodVersionBack(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		world := started(g.effect("a"))
		before := g.snapshot(world)
		g.save(dot("a", 2))
		g.apply(true, world)
		g.save(dot("b", 3))
		g.want(1, "no longer defined")
		g.save(dot("b", 4))
		g.apply(true, world)
		g.check(world.Restore(before))
		g.apply(false, world)
		g.wantSize(world, 2)

		g.save(dot("a", 5))
		g.apply(true, world)
		if len(g.library.retired) != 0 {
			g.Fatalf("%d old versions are still held", len(g.library.retired))
		}
	}, "a.anime", dot("a", 1))
}

func TestEachWatcherOfAWorldPutsItsOwnBack(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		second, err := Load(os.DirFS(g.folder), "b.anime")
		g.check(err)
		defer second.Close()
		world := started(g.effect("a"))
		before := g.snapshot(world)
		g.write("b.anime", dot("b", 2))
		g.save(dot("a", 2))
		for range 2 {
			_, err = second.Apply(world)
			g.check(err)
			_, err = g.library.Apply(world)
			g.check(err)
			g.wantSize(world, 2)
			g.check(world.Restore(before))
		}
	}, "a.anime", dot("a", 1), "b.anime", dot("b", 1))
}

func TestAWorldThatRefusesToCatchUpSaysSoOnce(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		g.save(dot("a", 2) + "anime b { tex 1 rect 0,0,8,8 size 1 script { W1 } }")
		g.apply(true)
		g.check(g.world.BindTexture(1, image.NewGray(image.Rect(0, 0, 4, 4))))
		g.want(0, "rect")
	}, "a.anime", dot("a", 1))
}

// The game rolls back three ticks on every frame, and saves each tick again as it replays it.
func TestRollbackOnEveryFrameSettlesOnTheNewVersion(t *testing.T) {
	play(t, func(g *game) {
		g.load("a.anime")
		world := started(g.effect("a"))
		var snapshots [4]anime.Snapshot
		g.check(world.Save(&snapshots[0]))
		oldest := 0
		frame := func() {
			g.check(world.Restore(&snapshots[oldest%len(snapshots)]))
			_, err := g.library.Apply(world)
			g.check(err)
			for tick := oldest + 1; tick < oldest+len(snapshots); tick++ {
				world.Step()
				g.check(world.Save(&snapshots[tick%len(snapshots)]))
			}
			oldest++
		}
		frame()
		g.save(strings.Replace(dot("a", 2), "(L", "W5 N1 (L", 1))
		events := 0
		for range 20 {
			frame()
			events += len(world.Events())
		}
		// An effect that restarted on every frame would never get as far as its event.
		if events != 1 {
			g.Fatalf("got %d events, want 1", events)
		}
		g.library.Close()
		if n := alloctest.Count(func() func() { return frame }); n != 0 {
			g.Fatalf("a frame allocates %d times", n)
		}
		g.wantSize(world, 2)
	}, "a.anime", dot("a", 1))
}
