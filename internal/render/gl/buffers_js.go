//nolint:revive // OpenGL's reference describes these.
package gl

import "unsafe"

func GenBuffers(n int32, names *uint32) { generate("createBuffer", n, names) }

func DeleteBuffers(n int32, names *uint32) { destroyAll("deleteBuffer", n, names) }

func BindBuffer(target, name uint32) { call("bindBuffer", target, object(name)) }

func BufferData(target uint32, size int, data unsafe.Pointer, usage uint32) {
	// When WebGL is given a typed array, it takes a length of 0 to mean the whole array.
	if size == 0 {
		call("bufferData", target, 0, usage)
		return
	}
	call("bufferData", target, copyToStaging(data, size, UNSIGNED_BYTE), usage, 0, size)
}

func GetBufferParameteri64v(target, name uint32, value *int64) {
	*value = int64(number(call("getBufferParameter", target, name)))
}

func GenVertexArrays(n int32, names *uint32) { generate("createVertexArray", n, names) }

func DeleteVertexArrays(n int32, names *uint32) { destroyAll("deleteVertexArray", n, names) }

func IsVertexArray(name uint32) bool { return exists(name) }

func BindVertexArray(name uint32) { call("bindVertexArray", object(name)) }

func EnableVertexAttribArray(index uint32) { call("enableVertexAttribArray", index) }

func VertexAttribDivisor(index, divisor uint32) { call("vertexAttribDivisor", index, divisor) }

func VertexAttribPointerWithOffset(index uint32, size int32, component uint32, normalized bool, stride int32, offset uintptr) {
	call("vertexAttribPointer", index, size, component, normalized, stride, offset)
}

func VertexAttribIPointerWithOffset(index uint32, size int32, component uint32, stride int32, offset uintptr) {
	call("vertexAttribIPointer", index, size, component, stride, offset)
}
