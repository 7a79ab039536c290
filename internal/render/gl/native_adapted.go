//go:build !js

//nolint:revive // OpenGL's reference describes these.
package gl

import "github.com/go-gl/gl/v4.1-core/gl"

func ShaderSource(shader uint32, source string) {
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
}

func GetUniformLocation(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func GetShaderInfoLog(shader uint32) string { return infoLog(gl.GetShaderInfoLog, shader) }

func GetProgramInfoLog(program uint32) string { return infoLog(gl.GetProgramInfoLog, program) }

func infoLog(get func(name uint32, size int32, length *int32, text *uint8), name uint32) string {
	var (
		text   [2048]byte
		length int32
	)
	get(name, int32(len(text)), &length, &text[0])
	return string(text[:length])
}

// MostSamples returns how many samples a renderbuffer can have. The limit is the same for every format but the integer ones.
func MostSamples(uint32) (samples int32) {
	gl.GetIntegerv(gl.MAX_SAMPLES, &samples)
	return samples
}
