//go:build !(amd64 || arm64) || purego

package runs

// Available is false here: this platform has no vector code, so Write deals with no instances.
const Available = false

func write(*Run, *constants) int { return 0 }
