package glrecord

/*
#include <stdint.h>

enum { mostFunctions = 256, mostCalls = 1 << 14 };

// Linux passes a function's integers and its floats in separate registers, so a hook with
// more of each than any OpenGL function takes can forward a call without knowing its signature.
#define PARAMETERS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f, \
	uintptr_t g, uintptr_t h, uintptr_t i, uintptr_t j, uintptr_t k, double x, double y, double z, double w
typedef uintptr_t (*function)(PARAMETERS);

static function originals[mostFunctions];
static struct call { int function; uint32_t first, second; } calls[mostCalls];
static int callCount;

#define HOOK(n) static uintptr_t hook##n(PARAMETERS) { \
	if (callCount < mostCalls) calls[callCount++] = (struct call){0x##n, a, b}; \
	return originals[0x##n](a, b, c, d, e, f, g, h, i, j, k, x, y, z, w); \
}
#define ADDRESS(n) hook##n,
#define SIXTEEN(m, n) m(n##0) m(n##1) m(n##2) m(n##3) m(n##4) m(n##5) m(n##6) m(n##7) \
	m(n##8) m(n##9) m(n##a) m(n##b) m(n##c) m(n##d) m(n##e) m(n##f)
#define ALL(m) SIXTEEN(m, 0) SIXTEEN(m, 1) SIXTEEN(m, 2) SIXTEEN(m, 3) SIXTEEN(m, 4) SIXTEEN(m, 5) SIXTEEN(m, 6) SIXTEEN(m, 7) \
	SIXTEEN(m, 8) SIXTEEN(m, 9) SIXTEEN(m, a) SIXTEEN(m, b) SIXTEEN(m, c) SIXTEEN(m, d) SIXTEEN(m, e) SIXTEEN(m, f)

ALL(HOOK)
static const function hooks[mostFunctions] = {ALL(ADDRESS)};

static void *hook(int index, void *original) {
	originals[index] = (function)original;
	return (void *)hooks[index];
}

static int takeCount(void) {
	int count = callCount;
	callCount = 0;
	return count;
}

static struct call callAt(int index) { return calls[index]; }
*/
import "C"

import (
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// A Call is a function's name, without "gl", and its first two integer arguments. Any that the function lacks are meaningless.
type Call struct {
	Name          string
	First, Second uint32
}

// IsQuery reports whether the call asks the driver for something.
func (c Call) IsQuery() bool {
	return strings.HasPrefix(c.Name, "Get") || strings.HasPrefix(c.Name, "Is")
}

// During runs work in the current context, and returns its calls to the named functions.
func During(t testing.TB, names []string, work func()) []Call {
	t.Helper()
	if len(names) > C.mostFunctions {
		t.Fatalf("%d functions are too many to record", len(names))
	}
	err := gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		if i := slices.Index(names, strings.TrimPrefix(name, "gl")); i >= 0 {
			return C.hook(C.int(i), glfw.GetProcAddress(name))
		}
		return glfw.GetProcAddress(name)
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { C.takeCount() })
	work()
	if err := gl.Init(); err != nil {
		t.Fatal(err)
	}
	calls := make([]Call, C.takeCount())
	if len(calls) == C.mostCalls {
		t.Fatal("there are too many calls to record")
	}
	for i := range calls {
		call := C.callAt(C.int(i))
		calls[i] = Call{names[call.function], uint32(call.first), uint32(call.second)}
	}
	return calls
}
