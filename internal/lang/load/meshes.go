package load

import (
	"errors"
	"fmt"
	"strings"

	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/lang/syntax"
)

// maxMeshBytes bounds the files of all of a library's meshes together.
const maxMeshBytes = 4 * mesh.MaxFileSize

// A meshSet parses each mesh of a library once.
type meshSet struct {
	parsed map[*assetFile]decoded[mesh.Mesh]
	bytes  int
}

func builtinMesh(name string) (*mesh.Mesh, error) {
	m, known := mesh.Builtin(name)
	if !known {
		return nil, unknownBuiltin("mesh", name, mesh.BuiltinNames())
	}
	return m, nil
}

func unknownBuiltin(what, name string, names []string) error {
	hint := syntax.Hint(name, names)
	if hint == "" {
		hint = "; there are " + strings.Join(names, ", ")
	}
	return fmt.Errorf("unknown built-in %s %s%s", what, syntax.Quote(name), hint)
}

// get returns the mesh in a file. name is how the mesh field spells the file, for messages.
func (s *meshSet) get(file *assetFile, name string) (*mesh.Mesh, error) {
	m, err := once(s.parsed, file, s.parse)
	var fault *mesh.Error
	switch {
	case errors.As(err, &fault):
		return nil, fmt.Errorf("mesh %s:%w", strings.Trim(syntax.Quote(name), `"`), err)
	case err != nil:
		return nil, fmt.Errorf("mesh %s: %w", syntax.Quote(name), err)
	}
	return m, nil
}

func (s *meshSet) parse(file *assetFile) (*mesh.Mesh, error) {
	data := file.data
	if len(data) > mesh.MaxFileSize {
		return nil, tooLarge(mesh.MaxFileSize)
	}
	if s.bytes += len(data); s.bytes > maxMeshBytes {
		return nil, fmt.Errorf("with it the library's meshes would take over %d MiB", maxMeshBytes>>20)
	}
	return sharedMeshes.get(data, parseOBJ)
}

func parseOBJ(data []byte) (*mesh.Mesh, error) {
	text, err := syntax.Decode(data)
	if err != nil {
		return nil, err
	}
	return mesh.ParseOBJ(text)
}
