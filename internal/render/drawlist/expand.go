package drawlist

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

// A Corner is one vertex of a quad. It must have the same fields as the root package's Corner, which documents them.
type Corner struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2
	Color    [4]uint8
}

// A Face is what a quad's four corners share. It must have the same fields as the root package's Face, which documents them.
type Face struct {
	Material, Frame, Next uint16
	Fade                  float32
}

// An Expander turns a draw list's instances into quads, many at a time.
type Expander struct {
	materials []quadMaterial
	anyExact  bool
}

// Use prepares a draw list's materials. Call it before Expand, and again whenever the materials change.
func (e *Expander) Use(materials []material.Material) {
	e.materials, e.anyExact = e.materials[:0], false
	for i := range materials {
		e.materials = append(e.materials, newQuadMaterial(&materials[i]))
		e.anyExact = e.anyExact || materials[i].ExactColor
	}
}

// Expand fills faces, and four times as many corners, with the quads from first on.
func (e *Expander) Expand(c *Contents, first int, faces []Face, corners []Corner) {
	job := spriteJob{instances: c.Instances, materials: e.materials, planes: c.Planes, right: c.Camera.Right.Vec4(0), up: c.Camera.Up.Vec4(0)}
	for len(faces) > 0 {
		job.faces, job.corners = faces, corners[:4*len(faces)]
		switch {
		case c.notPlainCount > 0:
			refs := c.Quads()[first:][:len(faces)]
			job.indexes, job.stride = &refs[0].Instance, unsafe.Sizeof(refs[0])
		case len(c.Order) > 0:
			order := c.Order[first:][:len(faces)]
			job.indexes, job.stride = &order[0], unsafe.Sizeof(order[0])
		default:
			job.instances = c.Instances[first:][:len(faces)]
		}
		done := expandSprites(&job)
		if e.anyExact {
			e.coarsen(faces[:done], corners)
		}
		if done < len(faces) {
			done += e.expandSegment(c, c.Quads()[first+done:first+len(faces)], faces[done:], corners[4*done:])
		}
		first, faces, corners = first+done, faces[done:], corners[4*done:]
	}
}

// coarsen converts the colours that expandSprites has copied from exact instances, since 128 means 1.0 in every Corner.
func (e *Expander) coarsen(faces []Face, corners []Corner) {
	for i := range faces {
		if e.materials[faces[i].Material].exact {
			c := (*[4]Corner)(corners[4*i:])
			color := Coarse(c[0].Color)
			c[0].Color, c[1].Color, c[2].Color, c[3].Color = color, color, color, color
		}
	}
}

// expandSegment writes the quads of the ribbon segment that refs starts with, or else a mesh's blank, and returns how many it wrote.
func (e *Expander) expandSegment(c *Contents, refs []QuadRef, faces []Face, corners []Corner) (count int) {
	var sections [Pieces + 1]Section
	in := &c.Instances[refs[0].Instance]
	if c.Materials[in.Material].Mesh != nil {
		faces[0] = Face{Material: in.Material}
		for i := range 4 {
			corners[i] = Corner{Position: in.Position}
		}
		return 1
	}
	c.Sections(in, &sections)
	for ; count < len(refs) && refs[count].Instance == refs[0].Instance; count++ {
		older, newer := c.Ends(&refs[count], &sections)
		newer.write((*[2]Corner)(corners[4*count:]))
		older.write((*[2]Corner)(corners[4*count+2:]))
		e.materials[in.Material].writeFace(&faces[count], in)
	}
	return count
}

func (s *Section) write(corners *[2]Corner) {
	color := [4]uint8{uint8(s.Color[0] + 0.5), uint8(s.Color[1] + 0.5), uint8(s.Color[2] + 0.5), uint8(s.Color[3] + 0.5)}
	corners[0], corners[1] = Corner{s.Left, mgl32.Vec2{0, 1 - s.Along}, color}, Corner{s.Right, mgl32.Vec2{1, 1 - s.Along}, color}
}
