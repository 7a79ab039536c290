//go:build !js

package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime/gpu/internal/platform"
)

var errNoContext = errors.New("gpu: no OpenGL context is current on this thread; " +
	"call runtime.LockOSThread, then make one current")

// The game may have initialised another of go-gl's packages, or none, so we initialise ours. We do that
// only once, because it writes function pointers that a renderer on another thread may be using.
var bindings struct {
	sync.Mutex
	loaded bool
}

// A context identifies the OpenGL context that a renderer belongs to, and says which features it has beyond 4.1 core.
type context struct {
	handle                     platform.Context
	compatibility, clipControl bool
}

func currentContext() (context, error) {
	c := context{handle: platform.CurrentContext()}
	// On macOS, calling OpenGL without a context crashes. On other systems it is safe, so we go on to ask
	// OpenGL itself, in case the context is of a kind that the platform package doesn't know.
	if c.handle == 0 && runtime.GOOS == "darwin" {
		return c, errNoContext
	}
	if err := loadBindings(); err != nil {
		return c, err
	}
	name := gl.GetString(gl.VERSION)
	if name == nil {
		return c, errNoContext
	}
	version := 10*integer(gl.MAJOR_VERSION) + integer(gl.MINOR_VERSION)
	if version < 41 {
		return c, fmt.Errorf("gpu: OpenGL 4.1 is needed, and this context has %s", gl.GoStr(name))
	}
	c.compatibility = integer(gl.CONTEXT_PROFILE_MASK)&gl.CONTEXT_COMPATIBILITY_PROFILE_BIT != 0 &&
		integer(gl.CONTEXT_FLAGS)&gl.CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT == 0
	c.clipControl = version >= 45 || hasExtension("GL_ARB_clip_control")
	return c, nil
}

func loadBindings() error {
	bindings.Lock()
	defer bindings.Unlock()
	if !bindings.loaded {
		if err := gl.Init(); err != nil {
			return fmt.Errorf("gpu: no OpenGL 4.1 context is current on this thread: %w is missing", err)
		}
		bindings.loaded = true
	}
	return nil
}

func (c context) isCurrent() bool { return platform.CurrentContext() == c.handle }

func hasExtension(name string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}
