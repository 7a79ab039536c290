//nolint:revive // OpenGL's reference describes these.
package gl

import (
	"syscall/js"
	"unsafe"
)

type binding struct{ unit, target uint32 }

// A textureImage describes a texture's first level, which WebGL can't be asked about.
type textureImage struct{ format, width, height int32 }

func bound(target uint32) uint32 { return current.textures[binding{current.unit, target}] }

func GenTextures(n int32, names *uint32) { generate("createTexture", n, names) }

func IsTexture(name uint32) bool { return exists(name) }

func DeleteTextures(n int32, names *uint32) {
	for _, name := range unsafe.Slice(names, n) {
		destroy("deleteTexture", name)
		delete(current.images, name)
	}
}

func ActiveTexture(unit uint32) {
	if current.unit != unit {
		current.unit = unit
		call("activeTexture", unit)
	}
}

func BindTexture(target, name uint32) {
	if bound(target) != name {
		current.textures[binding{current.unit, target}] = name
		call("bindTexture", target, object(name))
	}
}

func TexParameteri(target, name uint32, value int32) { call("texParameteri", target, name, value) }

// TexImage2D only allocates level 0, and uploads no pixels.
func TexImage2D(target uint32, level, format, width, height, border int32, layout, component uint32, _ unsafe.Pointer) {
	if recordImage(target, textureImage{format, width, height}, 1) {
		call("texImage2D", target, level, format, width, height, border, layout, component, nil)
	}
}

// TexImage3D only allocates level 0, and uploads no pixels.
func TexImage3D(target uint32, level, format, width, height, layers, border int32, layout, component uint32, _ unsafe.Pointer) {
	if recordImage(target, textureImage{format, width, height}, layers) {
		call("texImage3D", target, level, format, width, height, layers, border, layout, component, nil)
	}
}

// recordImage notes the size and format of the bound texture's new image, unless the size is past the driver's limits.
func recordImage(target uint32, image textureImage, layers int32) bool {
	limit := func(name uint32) int32 { return int32(number(call("getParameter", name))) }
	if max(image.width, image.height) > limit(MAX_TEXTURE_SIZE) || layers > limit(MAX_ARRAY_TEXTURE_LAYERS) {
		return false
	}
	current.images[bound(target)] = image
	return true
}

func GetTexLevelParameteriv(target uint32, _ int32, name uint32, value *int32) {
	switch image := current.images[bound(target)]; name {
	case TEXTURE_WIDTH:
		*value = image.width
	case TEXTURE_HEIGHT:
		*value = image.height
	case TEXTURE_INTERNAL_FORMAT:
		*value = image.format
	}
}

func TexSubImage2D(target uint32, level, x, y, width, height int32, layout, component uint32, pixels unsafe.Pointer) {
	call("texSubImage2D", target, level, x, y, width, height, layout, component, copyPixelsToStaging(pixels, width*height, layout, component), 0)
}

func TexSubImage3D(target uint32, level, x, y, z, width, height, layers int32, layout, component uint32, pixels unsafe.Pointer) {
	call("texSubImage3D", target, level, x, y, z, width, height, layers, layout, component, copyPixelsToStaging(pixels, width*height*layers, layout, component), 0)
}

// ReadPixels reads RGBA in UNSIGNED_BYTE, which is all that WebGL promises.
func ReadPixels(x, y, width, height int32, layout, component uint32, pixels unsafe.Pointer) {
	into := unsafe.Slice((*byte)(pixels), 4*int(width)*int(height))
	current.staging.reserve(len(into))
	call("readPixels", x, y, width, height, layout, component, current.staging.bytes, 0)
	js.CopyBytesToGo(into, current.staging.bytes)
}

func GenSamplers(n int32, names *uint32) { generate("createSampler", n, names) }

func DeleteSamplers(n int32, names *uint32) { destroyAll("deleteSampler", n, names) }

func BindSampler(unit, name uint32) { call("bindSampler", unit, object(name)) }

func SamplerParameteri(sampler, name uint32, value int32) {
	call("samplerParameteri", object(sampler), name, value)
}
