//go:build !js

package ebitenanime

import (
	"testing"

	"github.com/anime/anime/internal/dev/browsertest"
)

// WebGL refuses some draw calls that desktop drivers accept, so this package's other tests run in Chromium too.
func TestEverythingInABrowser(t *testing.T) { browsertest.Run(t, "-test.v") }
