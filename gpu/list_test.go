package gpu

import (
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/raster"
)

var pictures = flag.String("pictures", "", "save what some tests draw in this `directory`")

func keep(t *testing.T, name string, img image.Image) {
	if *pictures == "" {
		return
	}
	file, err := os.Create(filepath.Join(*pictures, name+".png"))
	check(t, err)
	check(t, png.Encode(file, img))
	check(t, file.Close())
}

var neutral = [4]uint8{128, 128, 128, 128}

func sheetOf(img image.Image, columns int) material.Sheet {
	pixels := image.NewRGBA(img.Bounds())
	draw.Draw(pixels, pixels.Rect, img, image.Point{}, draw.Src)
	return material.Sheet{Image: pixels, Columns: columns, Rows: 1}
}

func plain(c color.Color) material.Sheet {
	sheet := sheetOf(blocks(1, 1, c), 1)
	sheet.Image.Set(0, 0, c) // which blocks would round, if it is premultiplied
	return sheet
}

func quartered() material.Sheet { return sheetOf(images["corners.png"], 1) }

// A list is a draw list that a test fills itself. Sprites that aren't plain quads must be added first.
type list struct {
	frame anime.Frame
	*drawlist.Contents
}

func newList(view anime.View) *list {
	l := new(list)
	l.Contents = contentsOf(&l.frame)
	l.Camera = drawlist.NewCamera(view.View, view.Projection)
	return l
}

func (l *list) addMaterial(sheet material.Sheet, m material.Material) uint16 {
	m.Sheet = len(l.Sheets)
	l.Sheets, l.Materials = append(l.Sheets, sheet), append(l.Materials, m)
	return uint16(len(l.Materials) - 1)
}

// sprite adds one, along the world's axes if it is oriented. The result is valid until the next.
func (l *list) sprite(materialIndex uint16, at mgl32.Vec3, width, height float32) *drawlist.Instance {
	in := drawlist.Instance{Position: at, Size: [2]float32{width, height}, Material: materialIndex, Color: neutral}
	if l.Materials[materialIndex].Oriented {
		in.SetIndex(len(l.Planes))
		l.Planes = append(l.Planes, drawlist.Plane{Right: mgl32.Vec4{1}, Up: mgl32.Vec4{0, 1}})
	}
	l.Instances = append(l.Instances, in)
	return &l.Instances[len(l.Instances)-1]
}

func (l *list) turnLast(turn mgl32.Mat4) {
	l.Planes[len(l.Planes)-1] = drawlist.Plane{Right: turn.Col(0), Up: turn.Col(1)}
}

// strip adds a ribbon whose Along runs from 0 to repeats, by distance.
func (l *list) strip(materialIndex uint16, width, repeats float32, points ...mgl32.Vec3) ([]drawlist.Instance, []drawlist.Knot) {
	separator, lengths := drawlist.Knot{Instance: drawlist.Separator}, []float32{0}
	for i := range len(points) - 1 {
		lengths = append(lengths, lengths[i]+points[i+1].Sub(points[i]).Len())
	}
	if len(l.Knots) == 0 {
		l.Knots = append(l.Knots, separator)
	}
	for i, point := range points {
		l.sprite(materialIndex, point, width, width).SetIndex(len(l.Knots))
		l.Knots = append(l.Knots, drawlist.Knot{Instance: uint32(len(l.Instances) - 1), Along: repeats * lengths[i] / max(slices.Max(lengths), 1e-9)})
	}
	l.Knots = append(l.Knots, separator)
	return l.Instances[len(l.Instances)-len(points):], l.Knots[len(l.Knots)-1-len(points):][:len(points)]
}

func align(knots []drawlist.Knot, side func(i int) mgl32.Vec3) {
	for i := range knots {
		direction := side(i)
		knots[i].SetSide(*affine.At(&direction))
	}
}

// done counts and sorts the sprites, as Collect would.
func (l *list) done() *anime.Frame {
	notPlainCount, covers := 0, false
	for i, in := range l.Instances {
		m := &l.Materials[in.Material]
		if m.NotPlainQuad() {
			notPlainCount = i + 1
		}
		if m.Blend.Combines() || m.Shading.HasShader {
			l.Subtracting = i + 1
		}
		covers = covers || m.Blend.Covers()
	}
	l.SetNotPlainCount(notPlainCount)
	l.Order = nil
	if covers {
		for i := range l.Instances {
			l.Order = append(l.Order, uint32(i))
		}
		depth := func(i uint32) float32 { return l.Camera.Depth.Dot(l.Instances[i].Position.Vec4(1)) }
		slices.SortStableFunc(l.Order, func(a, b uint32) int { return int(math.Round(float64(depth(b)-depth(a)) * 1e3)) })
	}
	return &l.frame
}

func inSoftware(frame *anime.Frame, size image.Rectangle) *image.RGBA {
	img := image.NewRGBA(size)
	draw.Draw(img, img.Rect, image.NewUniform(backdrop), image.Point{}, draw.Src)
	new(raster.Rasteriser).Draw(img, contentsOf(frame))
	return img
}

func expectPixels(t *testing.T, name string, img *image.RGBA, tolerance int, want map[image.Point]color.RGBA) {
	t.Helper()
	for at, c := range want {
		if got := img.RGBAAt(at.X, at.Y); gap(got, c) > tolerance {
			t.Errorf("%s, at %v: got %v, want %v", name, at, got, c)
		}
	}
}

// expect checks pixels as both OpenGL and the software rasteriser draw them.
func (s *rig) expect(t *testing.T, name string, l *list, tolerance int, want map[image.Point]color.RGBA) {
	t.Helper()
	got := s.show(l.done())
	expectPixels(t, name, got, tolerance, want)
	expectPixels(t, name+" in software", inSoftware(&l.frame, got.Rect), tolerance, want)
}

// lathe turns an outline of radii and heights, from the top down, about Y. Its normals point away from the origin.
func lathe(sides int, outline ...mgl32.Vec2) *mesh.Mesh {
	m := new(mesh.Mesh)
	for row, point := range outline {
		for side := range sides + 1 {
			position := mgl32.Rotate3DY(2 * math.Pi * float32(side%sides) / float32(sides)).Mul3x1(mgl32.Vec3{0, point.Y(), -point.X()})
			uv := mgl32.Vec2{float32(side) / float32(sides), float32(row) / float32(len(outline)-1)}
			m.Vertices, m.Radius = append(m.Vertices, mesh.Vertex{Position: position, Normal: position.Normalize(), UV: uv}), max(m.Radius, position.Len())
			if i, below := uint32(len(m.Vertices)-1), uint32(sides+1); row+1 < len(outline) && side < sides {
				m.Indices = append(m.Indices, i, i+below, i+1, i+1, i+below, i+below+1)
			}
		}
	}
	return m
}

func ball() *mesh.Mesh {
	var outline []mgl32.Vec2
	for i := range 13 {
		sin, cos := math.Sincos(math.Pi * float64(i) / 12)
		outline = append(outline, mgl32.Vec2{float32(sin / 2), float32(cos / 2)})
	}
	return lathe(24, outline...)
}

// card is a unit square that faces +Z, at that z, and whose image repeats so many times each way.
func card(z, repeats float32) *mesh.Mesh {
	m := &mesh.Mesh{Indices: []uint32{0, 2, 1, 1, 2, 3}, Radius: mgl32.Vec3{0.5, 0.5, z}.Len()}
	for i := range 4 {
		u, v := float32(i%2), float32(i/2)
		m.Vertices = append(m.Vertices, mesh.Vertex{Position: mgl32.Vec3{u - 0.5, 0.5 - v, z}, Normal: mgl32.Vec3{0, 0, 1}, UV: mgl32.Vec2{u, v}.Mul(repeats)})
	}
	return m
}
