// Package platform asks the window system, not OpenGL, which context is current.
// OpenGL has no name for a context, and on macOS any call to it without one crashes.
package platform

/*
#cgo darwin CFLAGS: -DGL_SILENCE_DEPRECATION
#cgo darwin LDFLAGS: -framework OpenGL
#cgo windows LDFLAGS: -lopengl32
#cgo linux LDFLAGS: -ldl

#include <stdint.h>

#if defined(__APPLE__)

#include <OpenGL/OpenGL.h>

static uintptr_t currentContext(void) { return (uintptr_t)CGLGetCurrentContext(); }

#elif defined(_WIN32)

#include <windows.h>

static uintptr_t currentContext(void) { return (uintptr_t)wglGetCurrentContext(); }

#else

#include <dlfcn.h>

// A library that the host hasn't loaded can't have a current context, so this code never links or loads one.
static uintptr_t ask(const char *library, const char *name) {
	void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
	if (!handle) {
		return 0;
	}
	void *(*get)(void) = (void *(*)(void))dlsym(handle, name);
	uintptr_t context = get ? (uintptr_t)get() : 0;
	dlclose(handle);
	return context;
}

static uintptr_t currentContext(void) {
	uintptr_t context = ask("libGL.so.1", "glXGetCurrentContext");
	if (!context) {
		context = ask("libEGL.so.1", "eglGetCurrentContext");
	}
	if (!context) {
		context = ask("libGLX.so.0", "glXGetCurrentContext");
	}
	return context;
}

#endif
*/
import "C"

// A Context is the window system's handle for an OpenGL context. A new context may reuse the handle of a destroyed one.
type Context uintptr

// CurrentContext returns the calling thread's context of CGL, WGL, GLX or EGL, or 0.
func CurrentContext() Context { return Context(C.currentContext()) }
