package gpu

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

func BenchmarkQuad(b *testing.B) {
	benchmarkReading(b, func(frame *anime.Frame) {
		for i := range frame.Len() {
			frame.Quad(i)
		}
	})
}

func BenchmarkGeometry(b *testing.B) {
	var geometry anime.Geometry
	benchmarkReading(b, func(frame *anime.Frame) { frame.Geometry(&geometry, 0, frame.Len()) })
}

func BenchmarkGeometryInRanges(b *testing.B) {
	const size = 1024
	var geometry anime.Geometry
	benchmarkReading(b, func(frame *anime.Frame) {
		for first := 0; first < frame.Len(); first += size {
			frame.Geometry(&geometry, first, min(first+size, frame.Len()))
		}
	})
}

// benchmarkReading times what any other renderer starts with, on sprites at random depths.
func benchmarkReading(b *testing.B, read func(*anime.Frame)) {
	for _, kind := range []struct{ name, fields, script string }{
		{"still", "", ""},
		{"turned", "texdev 3,3", "Ar O0..360"},
	} {
		source := fmt.Sprintf(`anime a { tex "rgb.png" size 2 amb alpha %s script { %s W9 } }`, kind.fields, kind.script)
		effect, err := load(b, source).Effect("a")
		check(b, err)
		for _, sprites := range []int{7500, 150_000} {
			b.Run(fmt.Sprint(kind.name, "/", sprites), func(b *testing.B) {
				world, r := anime.NewWorld(anime.Config{MaxSprites: sprites}), rand.New(rand.NewPCG(1, 0))
				for range sprites {
					check(b, world.Spawn(effect, anime.SpawnOptions{Position: mgl32.Vec3{0, 0, r.Float32()}}).Err())
				}
				world.Step()
				frame := collect(world, front)
				if frame.Len() != sprites {
					b.Fatalf("%d sprites, want %d", frame.Len(), sprites)
				}
				for b.Loop() {
					read(frame)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*sprites), "ns/sprite")
			})
		}
	}
}
