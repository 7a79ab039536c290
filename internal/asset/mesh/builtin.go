package mesh

import "sync"

// Scripts depend on these names and shapes: add to them, but never change one.
var builtins = []struct {
	name string
	mesh func() *Mesh
}{
	{"cube", once(cube)},
	{"rock", once(rock)},
	{"sphere", once(sphere)},
	{"cone", once(cone)},
	{"tube", once(tube)},
	{"ring", once(flatRing)},
}

// once isn't inlined, because each call would add copies of OnceValue's three closures to a game.
//
//go:noinline
func once(build func() *Mesh) func() *Mesh { return sync.OnceValue(build) }

// Builtin returns the named mesh, which spans -0.5 to 0.5 on every axis, but for the flat ring, and
// stands along Y. It is safe for concurrent use. Every caller gets the same
// mesh and must not change it.
func Builtin(name string) (*Mesh, bool) {
	for _, b := range builtins {
		if b.name == name {
			return b.mesh(), true
		}
	}
	return nil, false
}

// BuiltinNames lists the built-in meshes.
func BuiltinNames() []string {
	names := make([]string, len(builtins))
	for i, b := range builtins {
		names[i] = b.name
	}
	return names
}
