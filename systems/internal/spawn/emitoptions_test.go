package spawn_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/enginetest"
)

const (
	emitHost = "anime host { script { forever { } } }"
	shard    = "tex 1 texdev 4,2 size 2 v 64 pre_script { s_anim 1 } script { move 0,1,0 push 0,1,0 wait 9 } }"
)

func TestEmitWithStartsASpriteAsAsked(t *testing.T) {
	matrix := enginetest.At(5, 5, 5).Mul4(mgl32.HomogRotate3DZ(1)).Mul4(mgl32.Scale3D(2, 2, 2))
	for _, attach := range []string{"", "attach "} {
		w, h := enginetest.Play(t, emitHost, anime.SpawnOptions{Matrix: &matrix}, 1)
		enginetest.Must(t, h.EmitWith(enginetest.FirstEffect(t, "anime shard { "+attach+shard), anime.EmitOptions{
			Position: mgl32.Vec3{1, 2, 3}, Normal: mgl32.Vec3{0, 0, 9}, Speed: mgl32.Vec3{7, 0, 0}, Color: color.NRGBA{R: 255, G: 51, A: 102}, Frame: 6, Scale: 3,
		}))
		// The options are saved with the sprite that is waiting to start.
		var saved anime.Snapshot
		enginetest.Must(t, w.Save(&saved))
		w.Step()
		enginetest.Must(t, w.Restore(&saved))
		w.Step()
		s := enginetest.Only(t, w, "shard")
		enginetest.WantNear(t, attach+"speed", s.Speed, mgl32.Vec3{7, 0, 6})
		enginetest.WantNear(t, attach+"position", s.Position, mgl32.Vec3{8, 2, 15})
		if !enginetest.Within(s.Size[:], []float32{12, 12}, 1e-3) || !enginetest.Within(s.Color[:], []float32{128, 25.6, 0, 51.2}, 1e-3) || s.Frame != 6 {
			t.Errorf("%sgot %+v", attach, s)
		}
	}
}

func TestEmitWithZeroValuesIsEmit(t *testing.T) {
	child := enginetest.FirstEffect(t, "anime shard { "+shard)
	plain, h := enginetest.Play(t, emitHost, anime.SpawnOptions{Seed: 1}, 1)
	enginetest.Must(t, h.Emit(child, enginetest.Along(4), mgl32.Vec3{}))
	with, h := enginetest.Play(t, emitHost, anime.SpawnOptions{Seed: 1}, 1)
	enginetest.Must(t, h.EmitWith(child, anime.EmitOptions{Position: enginetest.Along(4)}))
	plain.Step()
	with.Step()
	if got, want := enginetest.Only(t, with, "shard"), enginetest.Only(t, plain, "shard"); got != want || got.Frame != 1 || got.Color[0] != 64 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEmitWithRefusesWhatCannotStart(t *testing.T) {
	w, h := enginetest.Play(t, emitHost, anime.SpawnOptions{}, 1)
	child := enginetest.FirstEffect(t, "anime shard { "+shard)
	enginetest.WantCause(t, h.EmitWith(nil, anime.EmitOptions{}), "nil")
	enginetest.WantCause(t, h.EmitWith(child, anime.EmitOptions{Speed: enginetest.Along(enginetest.NaN)}), "finite")
	enginetest.WantCause(t, h.EmitWith(child, anime.EmitOptions{Scale: enginetest.NaN}), "finite")
	for _, frame := range []int{-1, 8, 1 << 30} {
		enginetest.WantCause(t, h.EmitWith(child, anime.EmitOptions{Frame: frame}), "frame")
	}
	if w.Step(); w.Len() != 1 {
		t.Errorf("there are %d sprites", w.Len())
	}
}
