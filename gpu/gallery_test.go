package gpu

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
)

const galleryWidth, galleryHeight = 1280, 720

// galleries returns copies of the gallery on a 3 m grid, eight effects to a row, three seconds in. An effect that ends starts again.
func galleries(t testing.TB, copies int) (*anime.World, anime.View) {
	library, err := effects.Load()
	check(t, err)
	world, names := anime.NewWorld(anime.Config{}), effects.Names()
	handles := make([]anime.Handle, copies*len(names))
	for range 181 {
		for i, handle := range handles {
			if !handle.Alive() {
				effect, err := library.Effect(names[i%len(names)])
				check(t, err)
				handles[i] = world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{float32(i%8) - 3.5, 0, -float32(i / 8)}.Mul(3)})
			}
		}
		world.Step()
	}
	return world, anime.View{
		View:       mgl32.LookAtV(mgl32.Vec3{0, 3, 8}, mgl32.Vec3{0, 1.5, -4}, mgl32.Vec3{0, 1, 0}),
		Projection: mgl32.Perspective(mgl32.DegToRad(60), float32(galleryWidth)/galleryHeight, 0.1, 200),
	}
}

// Most of the gallery's fragments are of round puffs that fill their frames, and an octagon leaves about three quarters of those.
func TestTrimmingSavesAQuarterOfTheGallerysFragments(t *testing.T) {
	s, frame := newRig(t, galleryWidth, galleryHeight), collect(galleries(t, 1))
	want, all := s.untrimmed().fragments(frame, Options{})
	got, kept := s.fragments(frame, Options{})
	keep(t, "gallery", got)
	// Other vertices round differently, which changes a few pixels slightly.
	if slightly, clearly := differing(got, want, 0), differing(got, want, 4); slightly > 1000 || clearly > 10 || float64(kept) > 0.76*float64(all) {
		t.Errorf("%d fragments of %d are left; %d pixels differ, and %d by more than 4", kept, all, slightly, clearly)
	}
}

// Each blended mesh splits the sorted sprites, so one effect with many of those can double the count.
func TestTheGalleryTakesUnderThreeDrawCallsAnEffect(t *testing.T) {
	s, frame := newRig(t, galleryWidth, galleryHeight), collect(galleries(t, 1))
	defer skipShading()()
	s.draw(frame)
	if calls := s.renderer.Stats().DrawCalls; calls >= 3*len(effects.Names()) {
		t.Errorf("%d draw calls", calls)
	}
}

// BenchmarkGalleryFragments counts the fragments that the gallery fills, by an occlusion query.
func BenchmarkGalleryFragments(b *testing.B) {
	s, frame := newRig(b, galleryWidth, galleryHeight), collect(galleries(b, 1))
	_, all := s.untrimmed().fragments(frame, Options{})
	var kept uint32
	for b.Loop() {
		_, kept = s.fragments(frame, Options{})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(all), "untrimmed")
	b.ReportMetric(float64(kept), "trimmed")
	b.ReportMetric(float64(kept)/float64(all), "ratio")
}

// BenchmarkGallery times Draw with the driver told to skip the shading, which is what a real GPU leaves to the processor.
// Each Draw follows a Collect, as it does in a game, and the ways take turns.
func BenchmarkGallery(b *testing.B) {
	for _, copies := range []int{1, 10} {
		b.Run(fmt.Sprint(copies), func(b *testing.B) {
			s := newRig(b, galleryWidth, galleryHeight)
			world, view := galleries(b, copies)
			frame, times := collect(world, view), map[string][]time.Duration{}
			defer skipShading()()
			s.draw(frame)
			timed := func(name string, work func()) {
				began := time.Now()
				work()
				times[name] = append(times[name], time.Since(began))
			}
			for b.Loop() {
				for name, options := range map[string]Options{"Draw": {}, "ResetState": {ResetState: true}} {
					timed("Collect", func() { world.Collect(frame, view) })
					timed(name, func() { check(b, s.renderer.DrawWith(frame, options)) })
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(contentsOf(frame).Instances)), "sprites")
			b.ReportMetric(float64(s.renderer.Stats().DrawCalls), "calls")
			for name, all := range times {
				slices.Sort(all)
				b.ReportMetric(float64(all[len(all)/2])/1e3, name+"-µs")
			}
		})
	}
}
