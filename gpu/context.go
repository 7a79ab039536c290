package gpu

import (
	"errors"
	"fmt"
	"sync"

	"github.com/go-gl/gl/v4.1-core/gl"
)

var errNoContext = errors.New("gpu: no OpenGL context is current on this thread; " +
	"call runtime.LockOSThread, then make one current")

// The host may have initialised another of go-gl's packages, or none. Ours is initialised
// only once, because that writes pointers which a renderer on another thread may be using.
var bindings struct {
	sync.Mutex
	loaded bool
}

func checkContext() error {
	bindings.Lock()
	defer bindings.Unlock()
	if !bindings.loaded {
		if err := gl.Init(); err != nil {
			return fmt.Errorf("gpu: no OpenGL 4.1 context is current on this thread: %w is missing", err)
		}
		bindings.loaded = true
	}
	version := gl.GetString(gl.VERSION)
	if version == nil {
		return errNoContext
	}
	var major, minor int32
	gl.GetIntegerv(gl.MAJOR_VERSION, &major)
	gl.GetIntegerv(gl.MINOR_VERSION, &minor)
	if 10*major+minor < 41 {
		return fmt.Errorf("gpu: OpenGL 4.1 is needed, and this context has %s", gl.GoStr(version))
	}
	return nil
}
