package raster_test

import (
	"testing"

	"github.com/anime/anime/internal/dev/swatches"
)

func TestEachFeatureHasThePixelsThatWereWorkedOut(t *testing.T) {
	for _, s := range swatches.All() {
		if s.GLSL != "" {
			continue
		}
		frame, err := s.Frame()
		if err == nil {
			err = s.Check(swatches.InSoftware(frame))
		}
		if err != nil {
			t.Errorf("%s: %v", s.Name, err)
		}
	}
}
