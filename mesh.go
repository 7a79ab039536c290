package anime

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/mesh"
)

// A Mesh is triangles of a game's own, for [World.BindMesh]. A sprite's width scales its X and Z, and its height its Y.
type Mesh struct {
	Positions []mgl32.Vec3
	// Normals and UVs are nil, or have one for each position. Without normals it is shaded smoothly.
	// A UV of 0,0 is the top left of the image, and without UVs all of it shows the image's centre.
	Normals []mgl32.Vec3
	UVs     []mgl32.Vec2
	// Indices has three for each triangle, anticlockwise from outside. If it is nil, the positions are triangles in order.
	Indices []uint32
}

// BindMesh sets the mesh of the animations whose mesh is number, live ones included. It copies m, and refuses one that is
// malformed or has over 1,048,576 vertices or triangles. A nil m unbinds the number. Sprites with no mesh run, but are not drawn.
func (w *World) BindMesh(number int, m *Mesh) error {
	var bound *mesh.Mesh
	if m != nil {
		var err error
		if bound, err = mesh.New(m.Positions, m.Normals, m.UVs, m.Indices); err != nil {
			return fmt.Errorf("anime: mesh %d: %w", number, err)
		}
	}
	w.inside().BindMesh(number, bound)
	return nil
}
