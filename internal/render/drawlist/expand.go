package drawlist

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
)

// Corner is the root package's Corner.
type Corner struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2
	Color    [4]uint8
}

// Face is the root package's Face.
type Face struct {
	Material, Frame, Next uint16
	Fade                  float32
}

// An Expander spells instances out as quads, many at a time.
type Expander struct{ looks []look }

// Use must be called before Expand, and again whenever the materials are others.
func (e *Expander) Use(materials []material.Material) {
	e.looks = e.looks[:0]
	for i := range materials {
		e.looks = append(e.looks, newLook(&materials[i]))
	}
}

// Expand fills faces, and four times as many corners, with the quads from first on.
func (e *Expander) Expand(c *Contents, first int, faces []Face, corners []Corner) {
	job := spriteJob{instances: c.Instances, looks: e.looks, planes: c.Planes, right: c.Camera.Right.Vec4(0), up: c.Camera.Up.Vec4(0)}
	for len(faces) > 0 {
		job.faces, job.corners = faces, corners[:4*len(faces)]
		switch {
		case c.special > 0:
			refs := c.Quads()[first:][:len(faces)]
			job.indexes, job.stride = &refs[0].Instance, unsafe.Sizeof(refs[0])
		case len(c.Order) > 0:
			order := c.Order[first:][:len(faces)]
			job.indexes, job.stride = &order[0], unsafe.Sizeof(order[0])
		default:
			job.instances = c.Instances[first:][:len(faces)]
		}
		done := expandSprites(&job)
		if done < len(faces) {
			done += e.expandStretch(c, c.Quads()[first+done:first+len(faces)], faces[done:], corners[4*done:])
		}
		first, faces, corners = first+done, faces[done:], corners[4*done:]
	}
}

// expandStretch writes those of refs, from the first, that are of one ribbon's sprite, and returns how many.
func (e *Expander) expandStretch(c *Contents, refs []QuadRef, faces []Face, corners []Corner) (count int) {
	var sections [Pieces + 1]Section
	in := &c.Instances[refs[0].Instance]
	c.Stretch(in, &sections)
	for ; count < len(refs) && refs[count].Instance == refs[0].Instance; count++ {
		older, newer := c.Ends(refs[count], &sections)
		newer.write((*[2]Corner)(corners[4*count:]))
		older.write((*[2]Corner)(corners[4*count+2:]))
		e.looks[in.Material].writeFace(&faces[count], in)
	}
	return count
}

func (s *Section) write(corners *[2]Corner) {
	color := [4]uint8{uint8(s.Color[0] + 0.5), uint8(s.Color[1] + 0.5), uint8(s.Color[2] + 0.5), uint8(s.Color[3] + 0.5)}
	corners[0], corners[1] = Corner{s.Left, mgl32.Vec2{0, 1 - s.Along}, color}, Corner{s.Right, mgl32.Vec2{1, 1 - s.Along}, color}
}
