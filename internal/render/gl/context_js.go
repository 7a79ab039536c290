package gl

import (
	"syscall/js"
	"unsafe"
)

// A Context is a WebGL 2 context, with the integer names that stand for its objects as they do in OpenGL.
// All of its objects are destroyed when it is lost, so a restored context needs a new Context.
type Context struct {
	webgl js.Value

	objects  map[uint32]js.Value
	lastName uint32 // a name is never used twice
	images   map[uint32]textureImage
	// uniforms are indexed by location.
	uniforms  []js.Value
	locations map[uniformName]int32

	program, unit, equation uint32
	textures                map[binding]uint32

	staging staging
}

var current *Context

// NewContext wraps a WebGL2RenderingContext whose state is still the default.
func NewContext(webgl js.Value) *Context {
	// On a browser that offers this extension, flat varyings are slow unless they come from a triangle's first vertex.
	// Ours are the same at every vertex, so the picture doesn't change.
	if extension := webgl.Call("getExtension", "WEBGL_provoking_vertex"); extension.Truthy() {
		extension.Call("provokingVertexWEBGL", extension.Get("FIRST_VERTEX_CONVENTION_WEBGL"))
	}
	return &Context{
		webgl: webgl, objects: map[uint32]js.Value{}, images: map[uint32]textureImage{},
		locations: map[uniformName]int32{}, textures: map[binding]uint32{}, unit: TEXTURE0, equation: FUNC_ADD,
	}
}

// MakeCurrent directs the package's functions to the context.
func (c *Context) MakeCurrent() { current = c }

// Current returns the context that was last made current, or nil.
func Current() *Context { return current }

// Extension enables a WebGL extension, and reports whether the browser has it.
func (c *Context) Extension(name string) bool { return c.webgl.Call("getExtension", name).Truthy() }

func call(method string, arguments ...any) js.Value { return current.webgl.Call(method, arguments...) }

func create(method string, arguments ...any) uint32 {
	current.lastName++
	current.objects[current.lastName] = call(method, arguments...)
	return current.lastName
}

// object returns the WebGL object that has a name. It returns null for 0, and for a deleted name.
func object(name uint32) js.Value {
	if value, ok := current.objects[name]; ok {
		return value
	}
	return js.Null()
}

func exists(name uint32) bool {
	_, ok := current.objects[name]
	return ok
}

func destroy(method string, name uint32) {
	if exists(name) {
		call(method, object(name))
		delete(current.objects, name)
	}
}

// number converts the result of a WebGL query, which is null once the context is lost.
func number(answer js.Value) int {
	if !answer.Truthy() {
		return 0
	}
	if answer.Type() == js.TypeBoolean {
		return 1
	}
	return answer.Int()
}

func generate(method string, n int32, first *uint32) {
	names := unsafe.Slice(first, n)
	for i := range names {
		names[i] = create(method)
	}
}

func destroyAll(method string, n int32, first *uint32) {
	for _, name := range unsafe.Slice(first, n) {
		destroy(method, name)
	}
}
