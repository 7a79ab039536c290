//go:build !js

package ebitenanime

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/dev/swatches"
)

func TestTheThreeRenderersDrawTheSamePictures(t *testing.T) {
	// This compares gpu with the rasteriser, and saves gpu's pictures.
	folder := t.TempDir()
	if output, err := exec.Command("go", "-C", "../..", "test", "./internal/dev/swatches", "-run", "OpenGL", "-pixels", folder).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	forEachSwatch(t, func(r *Renderer, s *swatches.Swatch, frame *anime.Frame) error {
		got := showSwatch(t, r, s, frame)
		pixels, err := os.ReadFile(filepath.Join(folder, s.Name))
		if err != nil {
			return err
		}
		if err := s.Compare(got, &image.RGBA{Pix: pixels, Stride: got.Stride, Rect: got.Rect}); err != nil {
			return fmt.Errorf("against gpu: %w", err)
		}
		return judge(s, got, frame)
	})
}
