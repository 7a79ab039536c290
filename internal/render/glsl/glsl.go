// Package glsl builds OpenGL programs.
package glsl

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/anime/anime/internal/render/gl"
	"github.com/anime/anime/internal/render/shaders"
)

// Header returns what starts a shader on this platform.
func Header() string {
	if runtime.GOOS == "js" {
		return shaders.WebGL2
	}
	return shaders.OpenGL41
}

// Link compiles and links a program from two shaders.
func Link(vertexSource, fragmentSource string) (uint32, error) {
	program := gl.CreateProgram()
	vertex, fragment := attach(program, gl.VERTEX_SHADER, vertexSource), attach(program, gl.FRAGMENT_SHADER, fragmentSource)
	// They last as long as the program.
	defer gl.DeleteShader(vertex)
	defer gl.DeleteShader(fragment)
	gl.LinkProgram(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		defer gl.DeleteProgram(program)
		return 0, fmt.Errorf("the driver refused the shaders: %s", strings.TrimSpace(whyRefused(program, vertex, fragment)))
	}
	return program, nil
}

// whyRefused returns the messages of the first step that failed. After a shader has failed to compile, the linker says only that it has.
func whyRefused(program uint32, shaders ...uint32) string {
	for _, shader := range shaders {
		var compiled int32
		if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled); compiled == gl.FALSE {
			return gl.GetShaderInfoLog(shader)
		}
	}
	return gl.GetProgramInfoLog(program)
}

// Uniform returns the location of one of a program's uniforms.
func Uniform(program uint32, name string) int32 { return gl.GetUniformLocation(program, name) }

func attach(program, kind uint32, source string) uint32 {
	shader := gl.CreateShader(kind)
	gl.ShaderSource(shader, source)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return shader
}
