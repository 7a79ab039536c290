package load

import (
	"image"
	"runtime"
	"sync"
	"weak"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/digest"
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
	key := digest.Of(file)
	if known, ok := s.inUse.Load(key); ok {
		if value := known.(weak.Pointer[T]).Value(); value != nil {
			return value, nil
		}
	}
	value, err := decode(file)
	if err == nil {
		pointer := weak.Make(value)
		s.inUse.Store(key, pointer)
		runtime.AddCleanup(value, func(key digest.Digest) { s.inUse.CompareAndDelete(key, pointer) }, key)
	}
	return value, err
}
