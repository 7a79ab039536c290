//go:build !js

//nolint:revive // OpenGL's reference describes these.
package gl

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func ActiveTexture(unit uint32) { gl.ActiveTexture(unit) }

func AttachShader(program, shader uint32) { gl.AttachShader(program, shader) }

func BindBuffer(target, name uint32) { gl.BindBuffer(target, name) }

func BindFramebuffer(target, name uint32) { gl.BindFramebuffer(target, name) }

func BindRenderbuffer(target, name uint32) { gl.BindRenderbuffer(target, name) }

func BindSampler(unit, name uint32) { gl.BindSampler(unit, name) }

func BindTexture(target, name uint32) { gl.BindTexture(target, name) }

func BindVertexArray(name uint32) { gl.BindVertexArray(name) }

func BlendColor(r, g, b, a float32) { gl.BlendColor(r, g, b, a) }

func BlendEquationi(buffer, equation uint32) { gl.BlendEquationi(buffer, equation) }

func BlendFunc(source, destination uint32) { gl.BlendFunc(source, destination) }

func BlendFunci(buffer, source, destination uint32) { gl.BlendFunci(buffer, source, destination) }

func BlendFuncSeparate(source, destination, sourceAlpha, destinationAlpha uint32) {
	gl.BlendFuncSeparate(source, destination, sourceAlpha, destinationAlpha)
}

func BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1 int32, mask, filter uint32) {
	gl.BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter)
}

func BufferData(target uint32, size int, data unsafe.Pointer, usage uint32) {
	gl.BufferData(target, size, data, usage)
}

func CheckFramebufferStatus(target uint32) uint32 { return gl.CheckFramebufferStatus(target) }

func Clear(mask uint32) { gl.Clear(mask) }

func ClearColor(r, g, b, a float32) { gl.ClearColor(r, g, b, a) }

func ColorMask(r, g, b, a bool) { gl.ColorMask(r, g, b, a) }

func CompileShader(shader uint32) { gl.CompileShader(shader) }

func CreateProgram() uint32 { return gl.CreateProgram() }

func CreateShader(kind uint32) uint32 { return gl.CreateShader(kind) }

func DeleteBuffers(n int32, names *uint32) { gl.DeleteBuffers(n, names) }

func DeleteProgram(name uint32) { gl.DeleteProgram(name) }

func DeleteSamplers(n int32, names *uint32) { gl.DeleteSamplers(n, names) }

func DeleteShader(name uint32) { gl.DeleteShader(name) }

func DeleteTextures(n int32, names *uint32) { gl.DeleteTextures(n, names) }

func DeleteVertexArrays(n int32, names *uint32) { gl.DeleteVertexArrays(n, names) }

func DepthFunc(function uint32) { gl.DepthFunc(function) }

func DepthMask(writes bool) { gl.DepthMask(writes) }

func Disable(capability uint32) { gl.Disable(capability) }

func DrawArrays(mode uint32, first, count int32) { gl.DrawArrays(mode, first, count) }

func DrawArraysInstanced(mode uint32, first, count, instances int32) {
	gl.DrawArraysInstanced(mode, first, count, instances)
}

func DrawElementsInstanced(mode uint32, count int32, component uint32, offset unsafe.Pointer, instances int32) {
	gl.DrawElementsInstanced(mode, count, component, offset, instances)
}

func Enable(capability uint32) { gl.Enable(capability) }

func EnableVertexAttribArray(index uint32) { gl.EnableVertexAttribArray(index) }

func Finish() { gl.Finish() }

func FramebufferRenderbuffer(target, attachment, bufferTarget, buffer uint32) {
	gl.FramebufferRenderbuffer(target, attachment, bufferTarget, buffer)
}

func FramebufferTexture2D(target, attachment, textureTarget, texture uint32, level int32) {
	gl.FramebufferTexture2D(target, attachment, textureTarget, texture, level)
}

func GenBuffers(n int32, names *uint32) { gl.GenBuffers(n, names) }

func GenFramebuffers(n int32, names *uint32) { gl.GenFramebuffers(n, names) }

func GenRenderbuffers(n int32, names *uint32) { gl.GenRenderbuffers(n, names) }

func GenSamplers(n int32, names *uint32) { gl.GenSamplers(n, names) }

func GenTextures(n int32, names *uint32) { gl.GenTextures(n, names) }

func GenVertexArrays(n int32, names *uint32) { gl.GenVertexArrays(n, names) }

func GetBufferParameteri64v(target, name uint32, value *int64) {
	gl.GetBufferParameteri64v(target, name, value)
}

func GetFloatv(name uint32, first *float32) { gl.GetFloatv(name, first) }

func GetIntegerv(name uint32, value *int32) { gl.GetIntegerv(name, value) }

func GetProgramiv(program, name uint32, value *int32) { gl.GetProgramiv(program, name, value) }

func GetShaderiv(shader, name uint32, value *int32) { gl.GetShaderiv(shader, name, value) }

func GetTexLevelParameteriv(target uint32, level int32, name uint32, value *int32) {
	gl.GetTexLevelParameteriv(target, level, name, value)
}

func IsProgram(name uint32) bool { return gl.IsProgram(name) }

func IsTexture(name uint32) bool { return gl.IsTexture(name) }

func IsVertexArray(name uint32) bool { return gl.IsVertexArray(name) }

func LinkProgram(program uint32) { gl.LinkProgram(program) }

func ProgramUniform1i(program uint32, location, value int32) {
	gl.ProgramUniform1i(program, location, value)
}

func ReadPixels(x, y, width, height int32, layout, component uint32, pixels unsafe.Pointer) {
	gl.ReadPixels(x, y, width, height, layout, component, pixels)
}

func RenderbufferStorageMultisample(target uint32, samples int32, format uint32, width, height int32) {
	gl.RenderbufferStorageMultisample(target, samples, format, width, height)
}

func SamplerParameteri(sampler, name uint32, value int32) { gl.SamplerParameteri(sampler, name, value) }

func TexImage2D(target uint32, level, format, width, height, border int32, layout, component uint32, pixels unsafe.Pointer) {
	gl.TexImage2D(target, level, format, width, height, border, layout, component, pixels)
}

func TexImage3D(target uint32, level, format, width, height, layers, border int32, layout, component uint32, pixels unsafe.Pointer) {
	gl.TexImage3D(target, level, format, width, height, layers, border, layout, component, pixels)
}

func TexParameteri(target, name uint32, value int32) { gl.TexParameteri(target, name, value) }

func TexSubImage2D(target uint32, level, x, y, width, height int32, layout, component uint32, pixels unsafe.Pointer) {
	gl.TexSubImage2D(target, level, x, y, width, height, layout, component, pixels)
}

func TexSubImage3D(target uint32, level, x, y, z, width, height, layers int32, layout, component uint32, pixels unsafe.Pointer) {
	gl.TexSubImage3D(target, level, x, y, z, width, height, layers, layout, component, pixels)
}

func Uniform1f(location int32, value float32) { gl.Uniform1f(location, value) }

func Uniform1i(location, value int32) { gl.Uniform1i(location, value) }

func Uniform2f(location int32, x, y float32) { gl.Uniform2f(location, x, y) }

func Uniform3f(location int32, x, y, z float32) { gl.Uniform3f(location, x, y, z) }

func Uniform3fv(location, count int32, first *float32) { gl.Uniform3fv(location, count, first) }

func Uniform4f(location int32, x, y, z, w float32) { gl.Uniform4f(location, x, y, z, w) }

func Uniform4fv(location, count int32, first *float32) { gl.Uniform4fv(location, count, first) }

func UniformMatrix3fv(location, count int32, transpose bool, first *float32) {
	gl.UniformMatrix3fv(location, count, transpose, first)
}

func UniformMatrix4fv(location, count int32, transpose bool, first *float32) {
	gl.UniformMatrix4fv(location, count, transpose, first)
}

func UseProgram(program uint32) { gl.UseProgram(program) }

func VertexAttribDivisor(index, divisor uint32) { gl.VertexAttribDivisor(index, divisor) }

func VertexAttribIPointerWithOffset(index uint32, size int32, component uint32, stride int32, offset uintptr) {
	gl.VertexAttribIPointerWithOffset(index, size, component, stride, offset)
}

func VertexAttribPointerWithOffset(index uint32, size int32, component uint32, normalized bool, stride int32, offset uintptr) {
	gl.VertexAttribPointerWithOffset(index, size, component, normalized, stride, offset)
}

func Viewport(x, y, width, height int32) { gl.Viewport(x, y, width, height) }
