package load

import (
	"crypto/sha256"
	"image"
	"runtime"
	"sync"
	"weak"

	"github.com/anime/anime/internal/asset/mesh"
)

// A sharedSet maps the digest of a file's contents to a weak pointer to its decoded image or mesh. Loading an unchanged
// file again therefore skips decoding and returns the same pointer. Worlds and renderers identify an asset by its pointer,
// so they keep what they have made from it.
type sharedSet[T image.RGBA | mesh.Mesh] struct{ inUse sync.Map }

var (
	sharedImages sharedSet[image.RGBA]
	sharedMeshes sharedSet[mesh.Mesh]
)

// get returns the value that these contents were last decoded to, if it is still in memory. Otherwise it calls decode.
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
