package gpu

import (
	_ "embed"
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/anime/anime/internal/drawlist"
)

var (
	//go:embed sprite.vert
	vertexSource string
	//go:embed sprite.frag
	fragmentSource string
)

// The texture units that the shaders read.
const (
	pagesUnit = iota
	sheetsUnit
	planesUnit
	unitCount
)

// A program is the linked shaders and the places of their uniforms.
type program struct {
	id                        uint32
	viewProjection, right, up int32
}

func newProgram() (program, error) {
	id := gl.CreateProgram()
	attach(id, gl.VERTEX_SHADER, vertexSource)
	attach(id, gl.FRAGMENT_SHADER, fragmentSource)
	gl.LinkProgram(id)
	var linked int32
	if gl.GetProgramiv(id, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		defer gl.DeleteProgram(id)
		return program{}, fmt.Errorf("gpu: the driver refused the shaders: %s", logsOf(id))
	}
	uniform := func(name string) int32 { return gl.GetUniformLocation(id, gl.Str(name+"\x00")) }
	gl.ProgramUniform1i(id, uniform("pages"), pagesUnit)
	gl.ProgramUniform1i(id, uniform("sheets"), sheetsUnit)
	gl.ProgramUniform1i(id, uniform("planes"), planesUnit)
	return program{id, uniform("viewProjection"), uniform("cameraRight"), uniform("cameraUp")}, nil
}

func attach(program, kind uint32, source string) {
	shader := gl.CreateShader(kind)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	gl.DeleteShader(shader) // it lasts as long as the program
}

func logsOf(program uint32) string {
	var (
		shaders [2]uint32
		text    [2048]byte
		length  int32
		logs    string
	)
	gl.GetAttachedShaders(program, int32(len(shaders)), nil, &shaders[0])
	for _, shader := range shaders {
		gl.GetShaderInfoLog(shader, int32(len(text)), &length, &text[0])
		logs += string(text[:length])
	}
	gl.GetProgramInfoLog(program, int32(len(text)), &length, &text[0])
	return logs + string(text[:length])
}

func (p program) use(camera *drawlist.Camera) {
	gl.UseProgram(p.id)
	gl.UniformMatrix4fv(p.viewProjection, 1, false, &camera.ViewProjection[0])
	gl.Uniform3f(p.right, camera.Right.X(), camera.Right.Y(), camera.Right.Z())
	gl.Uniform3f(p.up, camera.Up.X(), camera.Up.Y(), camera.Up.Z())
}
