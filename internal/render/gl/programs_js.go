//nolint:revive // OpenGL's reference describes these.
package gl

import "syscall/js"

type uniformName struct {
	program uint32
	name    string
}

func CreateShader(kind uint32) uint32 { return create("createShader", kind) }

func CreateProgram() uint32 { return create("createProgram") }

func DeleteShader(name uint32) { destroy("deleteShader", name) }

func DeleteProgram(name uint32) { destroy("deleteProgram", name) }

func IsProgram(name uint32) bool { return exists(name) }

// callOn calls a WebGL method whose first argument must not be null. Some browsers return null for a new object once the context is lost.
func callOn(name uint32, method string, arguments ...any) js.Value {
	if object(name).IsNull() {
		return js.Null()
	}
	return call(method, append([]any{object(name)}, arguments...)...)
}

func ShaderSource(shader uint32, source string) { callOn(shader, "shaderSource", source) }

func CompileShader(shader uint32) { callOn(shader, "compileShader") }

func AttachShader(program, shader uint32) {
	if !object(shader).IsNull() {
		callOn(program, "attachShader", object(shader))
	}
}

func LinkProgram(program uint32) { callOn(program, "linkProgram") }

func GetProgramiv(program, name uint32, value *int32) {
	*value = int32(number(callOn(program, "getProgramParameter", name)))
}

func GetShaderiv(shader, name uint32, value *int32) {
	*value = int32(number(callOn(shader, "getShaderParameter", name)))
}

func GetShaderInfoLog(shader uint32) string { return text(callOn(shader, "getShaderInfoLog")) }

func GetProgramInfoLog(program uint32) string { return text(callOn(program, "getProgramInfoLog")) }

func text(answer js.Value) string {
	if answer.IsNull() {
		return ""
	}
	return answer.String()
}

func UseProgram(program uint32) {
	if current.program != program {
		current.program = program
		call("useProgram", object(program))
	}
}

// GetUniformLocation asks the browser only once for each name.
func GetUniformLocation(program uint32, name string) int32 {
	location, known := current.locations[uniformName{program, name}]
	if !known {
		location = -1
		if uniform := callOn(program, "getUniformLocation", name); !uniform.IsNull() {
			location, current.uniforms = int32(len(current.uniforms)), append(current.uniforms, uniform)
		}
		current.locations[uniformName{program, name}] = location
	}
	return location
}

func ProgramUniform1i(program uint32, location, value int32) {
	if location >= 0 {
		defer UseProgram(current.program)
		UseProgram(program)
		Uniform1i(location, value)
	}
}

func Uniform1i(location, value int32) {
	if location >= 0 {
		call("uniform1i", current.uniforms[location], value)
	}
}

func Uniform1f(location int32, value float32) {
	if location >= 0 {
		call("uniform1f", current.uniforms[location], value)
	}
}

func Uniform2f(location int32, x, y float32) {
	if location >= 0 {
		call("uniform2f", current.uniforms[location], x, y)
	}
}

func Uniform3f(location int32, x, y, z float32) {
	if location >= 0 {
		call("uniform3f", current.uniforms[location], x, y, z)
	}
}

func Uniform4f(location int32, x, y, z, w float32) {
	if location >= 0 {
		call("uniform4f", current.uniforms[location], x, y, z, w)
	}
}

func Uniform3fv(location, count int32, first *float32) {
	setVectors("uniform3fv", location, 3*count, first)
}

func Uniform4fv(location, count int32, first *float32) {
	setVectors("uniform4fv", location, 4*count, first)
}

func UniformMatrix3fv(location, count int32, transpose bool, first *float32) {
	setMatrices("uniformMatrix3fv", location, 9*count, transpose, first)
}

func UniformMatrix4fv(location, count int32, transpose bool, first *float32) {
	setMatrices("uniformMatrix4fv", location, 16*count, transpose, first)
}

// To WebGL a length of 0 means all of the buffer.
func setVectors(method string, location, floats int32, first *float32) {
	if location >= 0 && floats > 0 {
		call(method, current.uniforms[location], stageFloats(first, floats), 0, floats)
	}
}

func setMatrices(method string, location, floats int32, transpose bool, first *float32) {
	if location >= 0 && floats > 0 {
		call(method, current.uniforms[location], transpose, stageFloats(first, floats), 0, floats)
	}
}
