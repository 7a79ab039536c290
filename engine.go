package anime

import (
	"unsafe"

	"github.com/anime/anime/systems"
)

// An opaqueEngine is a *systems.Engine whose type the linker can't see, which keeps a game smaller.
//
// Ebitengine uses text/template, which calls methods by name. The linker then keeps every exported method of every type
// that reflection could reach from the game's own struct. Through a plain pointer, that would be the whole engine.
type opaqueEngine unsafe.Pointer

func (w *World) inside() *systems.Engine { return (*systems.Engine)(w.engine) }

func (h Handle) inside() *systems.Engine { return (*systems.Engine)(h.engine) }
