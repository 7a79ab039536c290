package mesh

const (
	// MaxVertices is the most vertices that a mesh may have. A corner that has
	// several normals or UVs counts once for each.
	MaxVertices = 1 << 20
	// MaxTriangles is the most triangles that a mesh may have.
	MaxTriangles = 1 << 20
	// MaxFileSize is the most bytes of text that ParseOBJ reads.
	MaxFileSize = 64 << 20

	// maxClipWork is how many corners may be looked at to triangulate all of a
	// mesh's faces: about a second's worth. A concave face takes quadratic time.
	maxClipWork = 1 << 27
)
