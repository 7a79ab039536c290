package mesh

// maxElements bounds each of an OBJ file's lists. Some exporters write each corner of each triangle afresh.
const maxElements = 3 * MaxTriangles

// counts holds upper bounds on what an OBJ file contains, so that no list has to grow while the file is read.
type counts struct {
	positions, uvs, normals int
	triangles               int
	// corners counts the corners of all the faces, and widest those of the face that has the most.
	corners, widest int
	// smoothed says that there are smoothing groups.
	smoothed bool
}

func countElements(text string) (c counts) {
	s := scanner{text: text}
	for more := true; more; more = s.nextLine() {
		switch s.word() {
		case "v":
			c.positions = min(c.positions+1, maxElements)
		case "vt":
			c.uvs = min(c.uvs+1, maxElements)
		case "vn":
			c.normals = min(c.normals+1, maxElements)
		case "s":
			c.smoothed = true
		case "f", "fo":
			corners := 0
			for s.word() != "" {
				corners++
			}
			c.corners, c.widest = c.corners+corners, min(max(c.widest, corners), MaxTriangles+2)
			c.triangles = min(c.triangles+max(corners-2, 0), MaxTriangles)
		}
	}
	return c
}
