// Package gltest gives tests an OpenGL 4.1 context and off-screen targets to draw on.
// A test that can't have one fails; with no display, run it through scripts/headless.
package gltest

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// GLFW makes and destroys windows only on the main thread, and tests run on others.
func init() { runtime.LockOSThread() }

var mainThread = make(chan func())

// Main runs the tests. Call it from TestMain.
func Main(m *testing.M) {
	go func() { os.Exit(m.Run()) }()
	for call := range mainThread {
		call()
	}
}

func onMainThread(call func()) (err error) {
	done := make(chan struct{})
	mainThread <- func() {
		defer close(done)
		// With no display, the binding panics.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%v", cause)
			}
		}()
		call()
	}
	<-done
	return err
}

// A Hint is a setting for a window and its context.
type Hint struct {
	Name  glfw.Hint
	Value int
}

// Window makes a new context current on the test's goroutine until the test ends. It initialises none of go-gl's packages. A
// subtest runs on another goroutine, and so needs its own window. Each hint overrides one of the default GLFW hints.
func Window(t testing.TB, hints ...Hint) *glfw.Window {
	t.Helper()
	var window *glfw.Window
	err := onMainThread(func() {
		err := glfw.Init()
		if err == nil {
			glfw.DefaultWindowHints()
			glfw.WindowHint(glfw.ContextVersionMajor, 4)
			glfw.WindowHint(glfw.ContextVersionMinor, 1)
			glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
			glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
			glfw.WindowHint(glfw.Visible, glfw.False)
			for _, hint := range hints {
				glfw.WindowHint(hint.Name, hint.Value)
			}
			window, err = glfw.CreateWindow(64, 64, t.Name(), nil, nil)
		}
		if err != nil {
			panic(err)
		}
	})
	if window == nil {
		t.Fatalf("no OpenGL 4.1 context (with no display, use scripts/headless): %v", err)
	}
	runtime.LockOSThread()
	window.MakeContextCurrent()
	t.Cleanup(func() {
		glfw.DetachCurrentContext()
		runtime.UnlockOSThread()
		if err := onMainThread(window.Destroy); err != nil {
			t.Error(err)
		}
	})
	return window
}

// Context is [Window] with go-gl's v4.1-core initialised. The test fails if it leaves an OpenGL error.
func Context(t testing.TB, hints ...Hint) *glfw.Window {
	t.Helper()
	window := Window(t, hints...)
	if err := gl.Init(); err != nil {
		t.Fatalf("OpenGL lacks %v", err)
	}
	t.Cleanup(func() {
		window.MakeContextCurrent()
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("OpenGL error %#x", code)
		}
	})
	return window
}
