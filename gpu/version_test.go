package gpu

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/anime/anime/internal/dev/gltest"
)

// go-gl compiles calls from every version, but it refuses to start only without one from 4.1 core.
// That makes its loader the list, as generated from the Khronos registry.
func inVersion41(function string) bool {
	err := gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		if name == "gl"+function {
			return nil
		}
		return glfw.GetProcAddress("glFinish")
	})
	return err != nil && err.Error() == "gl"+function
}

func TestOnlyVersion41IsCalled(t *testing.T) {
	gltest.Context(t)
	defer func() { check(t, gl.Init()) }()
	for _, later := range []string{"DrawArraysInstancedBaseInstance", "TexStorage3D", "BufferStorage", "NamedBufferData", "DebugMessageCallback"} {
		if inVersion41(later) {
			t.Fatalf("the list has %s, which came after 4.1", later)
		}
	}
	functions := calledFunctions(t)
	for _, function := range functions {
		if !inVersion41(function) {
			t.Errorf("the renderer calls gl%s", function)
		}
	}
	if !slices.Contains(functions, "DrawArraysInstanced") {
		t.Error("the search found no draw call")
	}
}

// calledFunctions returns the OpenGL functions that the renderer's source calls.
func calledFunctions(t *testing.T) (functions []string) {
	files, err := filepath.Glob("*.go")
	check(t, err)
	helpers := []string{"Init", "Ptr", "Str", "Strs", "GoStr"}
	for _, file := range append(files, "../internal/render/gl/native.go", "../internal/render/gl/native_adapted.go") {
		if strings.HasSuffix(file, "_test.go") || strings.HasSuffix(file, "_js.go") {
			continue
		}
		source, err := os.ReadFile(file)
		check(t, err)
		for _, match := range regexp.MustCompile(`\bgl\.([A-Z]\w*[a-z]\w*)`).FindAllSubmatch(source, -1) {
			if function := strings.TrimSuffix(string(match[1]), "WithOffset"); !slices.Contains(helpers, function) && !slices.Contains(functions, function) {
				functions = append(functions, function)
			}
		}
	}
	return functions
}
