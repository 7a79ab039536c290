package systems_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/collide"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const shifting = `
anime main { range 40 trail script { P0,2,0 (L Y9 @drop,2 @puff,9/0.3 @orb @chip @tail N1 F1 W1) } }
anime drop { tex "builtin:glow" size 1 script { B0.2 (30 G0,-0.05,0 K0.5 F1 W1) } }
anime puff { tex "builtin:glow" size 1 script { (20 !noise 0.01,3,0.02 W1) (9 ~P1,1,1 W1) } }
anime orb { tex "builtin:glow" size 1 attach script { (20 !pull 0.02 W1) } }
anime chip { tex "builtin:glow" size 1 script { (30 G0,-0.03,0 !land W1) W5 } }
anime tail { tex "builtin:glow" size 1 facing ribbon tile 2 script { W9 } }`

func TestAShiftChangesNothingButThePlace(t *testing.T) {
	for _, yDown := range []bool{false, true} {
		type game struct {
			*anime.World
			matrix, still  mgl32.Mat4
			target, origin mgl32.Vec3
		}
		var games [2]game
		for i := range games {
			g := &games[i]
			*g = game{World: anime.NewWorld(anime.Config{YDown: yDown}), matrix: enginetest.At(0, 0, 0), still: enginetest.At(3, 0, 0), target: enginetest.Along(5)}
			for _, options := range []anime.SpawnOptions{{}, {Matrix: &g.matrix, Target: &g.target}, {Matrix: &g.still}, {Position: enginetest.Along(60)}} {
				g.Spawn(enginetest.FirstEffect(t, shifting), options)
			}
		}
		plain, shifted := &games[0], &games[1]
		for frame := range 70 {
			for i := range games {
				g := &games[i]
				g.matrix[12] += 0.25
				if frame%20 == 0 {
					g.SetViewers(g.origin.Add(enginetest.Along(float32(frame) * 0.7)))
				}
				down := map[bool]float32{false: 1, true: -1}[yDown]
				g.SetCollider(collide.Plane(g.origin.Add(mgl32.Vec3{0, -0.31 * down, 0}), mgl32.Vec3{0, down, 0}))
				g.Update(enginetest.Tick * 3 / 4)
			}
			if frame%9 == 8 {
				offset := mgl32.Vec3{-4, 2, 1}
				shifted.Shift(offset)
				shifted.Shift(enginetest.Along(enginetest.NaN))
				shifted.origin, shifted.target = shifted.origin.Add(offset), shifted.target.Add(offset)
				shifted.matrix, shifted.still = enginetest.At(-4, 2, 1).Mul4(shifted.matrix), enginetest.At(-4, 2, 1).Mul4(shifted.still)
			}
			if shifted.Stats() != plain.Stats() {
				t.Fatalf("frame %d: %+v, want %+v", frame, shifted.Stats(), plain.Stats())
			}
			want := enginetest.State(plain.World)
			for i, s := range enginetest.State(shifted.World) {
				origin := shifted.origin
				if yDown {
					origin[1] = -origin[1]
				}
				enginetest.WantNear(t, s.Name, mgl32.Vec3(s.Position).Sub(origin), want[i].Position)
			}
			for i, l := range shifted.Lights() {
				enginetest.WantNear(t, "a light", l.Position.Sub(shifted.origin), plain.Lights()[i].Position)
			}
			for i, e := range shifted.Events() {
				enginetest.WantNear(t, "an event", e.Position.Sub(shifted.origin), plain.Events()[i].Position)
			}
		}
		if plain.Stats().Asleep != 0 || plain.Len() < 400 {
			t.Errorf("%+v", plain.Stats())
		}
	}
}
