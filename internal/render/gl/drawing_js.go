//nolint:revive // OpenGL's reference describes these.
package gl

import "unsafe"

func GetIntegerv(name uint32, value *int32) {
	if name == TEXTURE_BINDING_2D {
		*value = int32(bound(TEXTURE_2D))
		return
	}
	*value = int32(number(call("getParameter", name)))
}

// GetFloatv supports only the parameters that have several values, such as VIEWPORT.
func GetFloatv(name uint32, first *float32) {
	if answer := call("getParameter", name); !answer.IsNull() {
		values := unsafe.Slice(first, answer.Length())
		for i := range values {
			values[i] = float32(answer.Index(i).Float())
		}
	}
}

func Enable(capability uint32) { call("enable", capability) }

func Disable(capability uint32) { call("disable", capability) }

func Viewport(x, y, width, height int32) { call("viewport", x, y, width, height) }

func DepthFunc(function uint32) { call("depthFunc", function) }

func DepthMask(writes bool) { call("depthMask", writes) }

func ColorMask(r, g, b, a bool) { call("colorMask", r, g, b, a) }

func BlendColor(r, g, b, a float32) { call("blendColor", r, g, b, a) }

func BlendFunc(source, destination uint32) { call("blendFunc", source, destination) }

// BlendFunci sets the function of every draw buffer, since WebGL can't set them separately.
func BlendFunci(_, source, destination uint32) { BlendFunc(source, destination) }

func BlendFuncSeparate(source, destination, sourceAlpha, destinationAlpha uint32) {
	call("blendFuncSeparate", source, destination, sourceAlpha, destinationAlpha)
}

// BlendEquationi sets the equation of every draw buffer, since WebGL can't set them separately.
func BlendEquationi(_, equation uint32) {
	if current.equation != equation {
		current.equation = equation
		call("blendEquation", equation)
	}
}

func Clear(mask uint32) { call("clear", mask) }

func ClearColor(r, g, b, a float32) { call("clearColor", r, g, b, a) }

func Finish() { call("finish") }

func DrawArrays(mode uint32, first, count int32) { call("drawArrays", mode, first, count) }

func DrawArraysInstanced(mode uint32, first, count, instances int32) {
	call("drawArraysInstanced", mode, first, count, instances)
}

func DrawElementsInstanced(mode uint32, count int32, component uint32, offset unsafe.Pointer, instances int32) {
	call("drawElementsInstanced", mode, count, component, uintptr(offset), instances)
}

func GenFramebuffers(n int32, names *uint32) { generate("createFramebuffer", n, names) }

func BindFramebuffer(target, name uint32) { call("bindFramebuffer", target, object(name)) }

func CheckFramebufferStatus(target uint32) uint32 {
	return uint32(number(call("checkFramebufferStatus", target)))
}

func FramebufferTexture2D(target, attachment, textureTarget, texture uint32, level int32) {
	call("framebufferTexture2D", target, attachment, textureTarget, object(texture), level)
}

func FramebufferRenderbuffer(target, attachment, bufferTarget, buffer uint32) {
	call("framebufferRenderbuffer", target, attachment, bufferTarget, object(buffer))
}

func BlitFramebuffer(x0, y0, x1, y1, toX0, toY0, toX1, toY1 int32, mask, filter uint32) {
	call("blitFramebuffer", x0, y0, x1, y1, toX0, toY0, toX1, toY1, mask, filter)
}

func GenRenderbuffers(n int32, names *uint32) { generate("createRenderbuffer", n, names) }

func BindRenderbuffer(target, name uint32) { call("bindRenderbuffer", target, object(name)) }

func RenderbufferStorageMultisample(target uint32, samples int32, format uint32, width, height int32) {
	call("renderbufferStorageMultisample", target, samples, format, width, height)
}

// MostSamples returns how many samples a renderbuffer of a format can have. For a floating-point format WebGL promises none.
func MostSamples(format uint32) int32 {
	counts := call("getInternalformatParameter", RENDERBUFFER, format, SAMPLES)
	if counts.IsNull() {
		return 0
	}
	return int32(number(counts.Index(0)))
}
