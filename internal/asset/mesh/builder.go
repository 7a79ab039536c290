package mesh

import (
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

var (
	errTooManyVertices  = fmt.Errorf("the mesh has more than %d vertices, counting a corner once for each normal and UV that it has", MaxVertices)
	errTooManyTriangles = fmt.Errorf("the mesh has more than %d triangles", MaxTriangles)
	errTooIntricate     = errors.New("the concave faces have too many corners to triangulate; export with triangulated faces")
)

// A corner is one corner of a face.
type corner struct {
	position affine.Vec
	// normal has length 1, or is zero to have it worked out.
	normal affine.Vec
	uv     mgl32.Vec2
	// point identifies the corner's position. Faces are joined where their corners have the same point.
	point int32
}

// flat is the smoothing group of faces that are shaded each by its own normal.
const flat = 0

// A joint is a point together with a smoothing group. The group's faces that meet at that point share one normal.
type joint struct {
	point int32
	group uint64
}

// A vertexKey identifies a vertex. It holds bits rather than floats, because floats hash several times slower.
type vertexKey struct {
	bits   [8]uint32
	smooth uint32
}

// A builder makes a mesh of polygons, storing equal vertices once.
type builder struct {
	vertices []Vertex
	indices  []uint32
	known    index

	// joints and smooth have an element for each joint, from 1 on.
	joints      []joint
	knownJoints index
	smooth      []smoothNormal
	// smoothOf gives, for each vertex, the index of the joint whose normal it takes, or 0 if it has a normal of its own.
	smoothOf []uint32

	clipper earClipper
	points  []affine.Vec
	face    []uint32
}

var seed = maphash.MakeSeed()

func newBuilder(c counts) *builder {
	// Each corner adds at most one vertex and one joint, and building stops at the first vertex over the limit.
	vertices, joints := min(c.corners, MaxVertices+1), 0
	if c.smoothed {
		joints = vertices
	}
	return &builder{
		vertices: make([]Vertex, 0, vertices), smoothOf: make([]uint32, 0, vertices), known: newIndex(vertices),
		joints: make([]joint, 1, 1+joints), smooth: make([]smoothNormal, 1, 1+joints), knownJoints: newIndex(joints),
		indices: make([]uint32, 0, 3*c.triangles), points: make([]affine.Vec, 0, c.widest), face: make([]uint32, 0, c.widest),
	}
}

// room is the most corners that the next face may have.
func (b *builder) room() int { return MaxTriangles - len(b.indices)/3 + 2 }

// addFace adds a polygon. It must have at least three corners, and no more than room returns.
func (b *builder) addFace(corners []corner, group uint64) error {
	b.points, b.face = b.points[:0], b.face[:0]
	for _, c := range corners {
		b.points = append(b.points, c.position)
	}
	normal := faceNormal(b.points)
	triangles, ok := b.clipper.triangulate(b.points, normal)
	if !ok {
		return errTooIntricate
	}
	for i, c := range corners {
		var smooth uint32
		switch {
		case c.normal != affine.Vec{}:
		case group == flat:
			c.normal = firstDirection(normal)
		default:
			smooth = b.jointIndex(joint{c.point, group})
			b.smooth[smooth].add(normal, b.points, i)
		}
		b.face = append(b.face, b.vertexIndex(c, smooth))
		if len(b.vertices) > MaxVertices {
			return errTooManyVertices
		}
	}
	for _, t := range triangles {
		b.indices = append(b.indices, b.face[t[0]], b.face[t[1]], b.face[t[2]])
	}
	return nil
}

func (b *builder) jointIndex(j joint) uint32 {
	index, seen := b.knownJoints.place(maphash.Comparable(seed, j), len(b.joints), func(i uint32) bool { return b.joints[i] == j })
	if !seen {
		b.joints, b.smooth = append(b.joints, j), append(b.smooth, smoothNormal{})
	}
	return index
}

func (b *builder) vertexIndex(c corner, smooth uint32) uint32 {
	key := vertexKey{smooth: smooth}
	for i, x := range [...]float32{c.position.X, c.position.Y, c.position.Z, c.normal.X, c.normal.Y, c.normal.Z, c.uv[0], c.uv[1]} {
		if x != 0 { // -0 is 0.
			key.bits[i] = math.Float32bits(x)
		}
	}
	v := Vertex{c.position.Array(), c.normal.Array(), c.uv}
	index, seen := b.known.place(maphash.Comparable(seed, key), len(b.vertices), func(i uint32) bool { return b.vertices[i] == v && b.smoothOf[i] == smooth })
	if !seen {
		b.vertices = append(b.vertices, v)
		b.smoothOf = append(b.smoothOf, smooth)
	}
	return index
}

func (b *builder) mesh() *Mesh {
	for i, smooth := range b.smoothOf {
		if smooth != 0 {
			b.vertices[i].Normal = b.smooth[smooth].unit().Array()
		}
	}
	if len(b.vertices) < cap(b.vertices)*3/4 {
		b.vertices = slices.Clone(b.vertices)
	}
	return assemble(b.vertices, b.indices)
}
