package load

import (
	"crypto/sha256"
	"image"
	"runtime"
	"sync"
	"weak"

	"github.com/anime/anime/internal/asset/mesh"
)

// A sharedSet has a weak pointer to what each file was decoded to, by the file's digest. A world and a renderer know
// an image or a mesh by its pointer, so loading a file again costs them nothing, and an editor no decoding.
type sharedSet[T image.RGBA | mesh.Mesh] struct{ inUse sync.Map }

var (
	sharedImages sharedSet[image.RGBA]
	sharedMeshes sharedSet[mesh.Mesh]
)

// get returns what a file was last decoded to, if something still holds it, and otherwise what decode makes.
func (s *sharedSet[T]) get(file []byte, decode func([]byte) (*T, error)) (*T, error) {
	digest := sha256.Sum256(file)
	if known, ok := s.inUse.Load(digest); ok {
		if value := known.(weak.Pointer[T]).Value(); value != nil {
			return value, nil
		}
	}
	value, err := decode(file)
	if err == nil {
		pointer := weak.Make(value)
		s.inUse.Store(digest, pointer)
		runtime.AddCleanup(value, func(digest [sha256.Size]byte) { s.inUse.CompareAndDelete(digest, pointer) }, digest)
	}
	return value, err
}
