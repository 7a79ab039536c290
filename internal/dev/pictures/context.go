package main

import (
	"errors"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// GLFW may only be called from the main thread.
func init() { runtime.LockOSThread() }

var errNoOpenGL = errors.New("there is no OpenGL 4.1 context to draw with; with no display, use scripts/headless")

// openContext makes a hidden window's context current.
func openContext() (err error) {
	// With no display, the binding panics.
	defer func() {
		if recover() != nil {
			err = errNoOpenGL
		}
	}()
	if err := glfw.Init(); err != nil {
		return errors.Join(errNoOpenGL, err)
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, err := glfw.CreateWindow(64, 64, "pictures", nil, nil)
	if window == nil {
		return errors.Join(errNoOpenGL, err)
	}
	window.MakeContextCurrent()
	return gl.Init()
}
