package mesh

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func builtin(t *testing.T, name string) *Mesh {
	t.Helper()
	m, ok := Builtin(name)
	if !ok {
		t.Fatalf("no mesh %q", name)
	}
	return m
}

func TestBuiltinNames(t *testing.T) {
	if got, want := BuiltinNames(), []string{"cube", "rock", "sphere", "cone", "tube", "ring"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, name := range []string{"", "Cube", "builtin:cube"} {
		if m, found := Builtin(name); m != nil || found {
			t.Errorf("%q was found", name)
		}
	}
}

func TestConcurrentCallersShareOneMesh(t *testing.T) {
	meshes := make([]*Mesh, 8)
	var callers sync.WaitGroup
	for i := range meshes {
		callers.Go(func() { meshes[i], _ = Builtin("sphere") })
	}
	callers.Wait()
	if distinct := len(slices.Compact(meshes)); distinct != 1 {
		t.Errorf("got %d meshes, want 1", distinct)
	}
}

func TestBuiltinsFillTheUnitCube(t *testing.T) {
	for _, name := range BuiltinNames() {
		m := builtin(t, name)
		checkSound(t, m)
		for axis := range 3 {
			if m.Ring && axis == 1 {
				continue
			}
			var low, high float32
			for _, v := range m.Vertices {
				low, high = min(low, v.Position[axis]), max(high, v.Position[axis])
			}
			if low != -0.5 || high != 0.5 {
				t.Errorf("%s spans %v to %v on axis %d", name, low, high, axis)
			}
		}
	}
}

func TestBuiltinsAreClosedButForTheTubesEnds(t *testing.T) {
	for _, name := range []string{"cube", "rock", "sphere", "cone", "tube"} {
		edges := map[[2]mgl32.Vec3]int{}
		for _, triangle := range triangles(builtin(t, name)) {
			for i, v := range triangle {
				edges[[2]mgl32.Vec3{v.Position, triangle[(i+1)%3].Position}]++
			}
		}
		for edge, count := range edges {
			want := 1
			if name == "tube" && edge[0].Y() == edge[1].Y() {
				want = 0
			}
			if back := edges[[2]mgl32.Vec3{edge[1], edge[0]}]; count != 1 || back != want {
				t.Fatalf("%s: edge %v is used %d times one way and %d the other, want 1 and %d", name, edge, count, back, want)
			}
		}
	}
}

func TestBuiltinsFaceOutward(t *testing.T) {
	for name, want := range map[string]struct{ volume, agreement float32 }{
		"cube": {1, 0.9999}, "rock": {0.438, 0.9999}, "sphere": {math.Pi / 6, 0.99}, "cone": {math.Pi / 12, 0.99},
		"tube": {math.Pi / 6, 0.99}, // A cylinder, less the cone from the origin to each end.
	} {
		var volume float32
		for _, triangle := range triangles(builtin(t, name)) {
			facing := area(triangle)
			volume += facing.Dot(triangle[0].Position) / 3
			for _, v := range triangle {
				if !(facing.Dot(v.Position) > 0 && facing.Normalize().Dot(v.Normal) > want.agreement) {
					t.Fatalf("%s: %v faces %v", name, triangle, facing.Normalize())
				}
			}
		}
		if !mgl32.FloatEqualThreshold(volume, want.volume, 0.005) {
			t.Errorf("%s has volume %v, want %v", name, volume, want.volume)
		}
	}
}

// A triangle that spanned a seam would show the image mirrored.
func TestBuiltinsNeverMirrorTheImage(t *testing.T) {
	for _, name := range BuiltinNames() {
		for _, triangle := range triangles(builtin(t, name)) {
			a, b := triangle[1].UV.Sub(triangle[0].UV), triangle[2].UV.Sub(triangle[0].UV)
			if a.X()*b.Y() >= a.Y()*b.X() {
				t.Fatalf("%s: %v is mirrored", name, triangle)
			}
			for _, v := range triangle {
				if min(v.UV.X(), v.UV.Y()) < 0 || max(v.UV.X(), v.UV.Y()) > 1 {
					t.Fatalf("%s: %v is outside the image", name, v)
				}
			}
		}
	}
}

func TestImageStandsUprightTowardZ(t *testing.T) {
	for _, c := range []struct {
		name     string
		position mgl32.Vec3
		uv       mgl32.Vec2
	}{
		{"cube", mgl32.Vec3{-0.5, 0.5, 0.5}, mgl32.Vec2{0, 0}},
		{"sphere", mgl32.Vec3{0, 0, 0.5}, mgl32.Vec2{0.5, 0.5}},
		{"sphere", mgl32.Vec3{0.3536, 0.3536, 0}, mgl32.Vec2{0.75, 0.25}},
		{"cone", mgl32.Vec3{0, 0.25, 0.125}, mgl32.Vec2{0.5, 0.25}},
		{"tube", mgl32.Vec3{0, 0.5, -0.5}, mgl32.Vec2{0, 0}},
		{"tube", mgl32.Vec3{0, -0.5, -0.5}, mgl32.Vec2{1, 1}},
	} {
		if !slices.ContainsFunc(builtin(t, c.name).Vertices, func(v Vertex) bool { return near(v.Position, c.position) && v.UV == c.uv }) {
			t.Errorf("%s has no vertex at %v with UV %v", c.name, c.position, c.uv)
		}
	}
}

func TestBuiltinsHaveTheSameBitsEverywhere(t *testing.T) {
	for name, want := range map[string]struct {
		triangles int
		checksum  uint32
	}{
		"cube": {12, 0x8cc803d0}, "rock": {72, 0x3d774ad3}, "sphere": {3968, 0xf46a4ada},
		"cone": {512, 0x4d40b209}, "tube": {128, 0xebb21127},
	} {
		m, sum := builtin(t, name), crc32.NewIEEE()
		if err := binary.Write(sum, binary.LittleEndian, triangles(m)); err != nil {
			t.Fatal(err)
		}
		if len(m.Indices)/3 != want.triangles || sum.Sum32() != want.checksum {
			t.Errorf("%s has %d triangles and checksum %#x, want %d and %#x", name, len(m.Indices)/3, sum.Sum32(), want.triangles, want.checksum)
		}
	}
}
