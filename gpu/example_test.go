package gpu_test

import (
	"log"
	"runtime"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/gpu"
)

// GLFW and OpenGL must stay on the main thread.
func init() { runtime.LockOSThread() }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A whole program: a campfire in a window.
func Example() {
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(600, 600, "campfire", nil, nil)
	check(err)
	window.MakeContextCurrent()

	renderer, err := gpu.NewRenderer()
	check(err)
	defer renderer.Close()
	library, err := effects.Load()
	check(err)
	campfire, err := library.Effect("campfire")
	check(err)
	world := anime.NewWorld(anime.Config{})
	world.Spawn(campfire, anime.SpawnOptions{})

	view := anime.View{View: mgl32.LookAt(0, 1.5, 4, 0, 1, 0, 0, 1, 0), Projection: mgl32.Perspective(0.8, 1, 0.1, 100)}
	var frame anime.Frame
	for last := time.Now(); !window.ShouldClose(); glfw.PollEvents() {
		dt := time.Since(last)
		last = last.Add(dt)
		gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
		world.Update(dt)
		world.Collect(&frame, view)
		check(renderer.Draw(&frame))
		window.SwapBuffers()
	}
}
