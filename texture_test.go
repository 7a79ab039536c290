package anime_test

import (
	"image"
	"testing"
	"testing/fstest"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/dev/enginetest"
)

func TestAnImageTooSmallForASheetIsAnErrorInEveryOrder(t *testing.T) {
	const cause = `frame 1 at 16,0,16,8 of "dust" is outside texture 1, which is 20×8`
	library, err := anime.Load(fstest.MapFS{
		"a.anime": {Data: []byte(`anime puff { script { wait 3  emit dust } } anime dust { sheet "a.json" tex 1 size 8 script { wait 5 } }`)},
		"a.json":  {Data: []byte(`{"frames": [{"frame": {"x": 0, "y": 0, "w": 16, "h": 8}}, {"frame": {"x": 16, "y": 0, "w": 16, "h": 8}}], "meta": {"image": "a.png"}}`)},
	}, "a.anime")
	enginetest.Must(t, err)
	puff, err := library.Effect("puff")
	enginetest.Must(t, err)
	small, whole := image.NewRGBA(image.Rect(0, 0, 20, 8)), image.NewRGBA(image.Rect(0, 0, 32, 8))
	// A Loan is how ebitenanime binds an image.
	for name, img := range map[string]image.Image{"copied": small, "lent": material.Loan{Image: small}} {
		t.Run(name, func(t *testing.T) {
			w := anime.NewWorld(anime.Config{})
			enginetest.Must(t, w.BindTexture(1, img))
			enginetest.WantCause(t, w.Spawn(puff, anime.SpawnOptions{}).Err(), cause)
			enginetest.WantCause(t, w.Reload(library), cause)

			enginetest.Must(t, w.BindTexture(1, whole))
			handle := w.Spawn(puff, anime.SpawnOptions{})
			for handle.Alive() {
				enginetest.WantCause(t, w.BindTexture(1, img), cause)
				w.Step()
			}
			enginetest.Must(t, w.BindTexture(1, img))
			enginetest.WantCause(t, w.Spawn(puff, anime.SpawnOptions{}).Err(), cause)
		})
	}
}
