package main

import (
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// GLFW may only be called from the main thread.
func init() { runtime.LockOSThread() }

var (
	errNoDisplay = errors.New("there is no display to open a window on; " +
		"to save a picture without one, run: xvfb-run -a demo -screenshot out.png")
	errNoOpenGL = errors.New("the demo needs OpenGL 4.1, which this display doesn't offer; " +
		"update the graphics driver, or install Mesa (libgl1-mesa-dri on Debian)")
)

// openWindow returns a window whose context is current. glfw.Terminate closes it.
func openWindow(size image.Point, visible bool) (*glfw.Window, error) {
	if err := startGLFW(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, err := glfw.CreateWindow(size.X, size.Y, "anime", nil, nil)
	if window == nil {
		// The binding logs a platform error and returns none, so err may be nil.
		return nil, errors.Join(errNoOpenGL, err)
	}
	window.MakeContextCurrent()
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("%w: it lacks %w", errNoOpenGL, err)
	}
	if visible {
		glfw.SwapInterval(1)
		window.Show()
	}
	return window, nil
}

func startGLFW() (err error) {
	// With no display, glfw.Init only logs the cause, and it is the next call that panics.
	defer func() {
		if recover() != nil {
			err = errNoDisplay
		}
	}()
	if err := glfw.Init(); err != nil {
		return errors.Join(errNoDisplay, err)
	}
	glfw.DefaultWindowHints()
	return nil
}
