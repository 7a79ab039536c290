//go:build !js

package swatches

import (
	"strconv"
	"testing"

	"github.com/anime/anime/internal/dev/browsertest"
)

// The playground draws with gpu's code on WebGL 2, whose shaders and limits aren't OpenGL's. The comparisons run in the browser.
func TestWebGLDrawsEverySwatchAsTheRasteriserDoes(t *testing.T) {
	if compared := string(browsertest.Run(t)["compared"]); compared != strconv.Itoa(len(All())) {
		t.Errorf("the browser compared %q of %d swatches", compared, len(All()))
	}
}
