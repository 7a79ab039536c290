//go:build (amd64 || arm64) && !purego

package runs

// Available is true here: this platform has vector code for Write.
const Available = true

// write uses SSE2 or NEON, which every amd64 or arm64 processor has.
//
//go:noescape
func write(r *Run, c *constants) int
