package mesh

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	squareCorners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
	square        = squareCorners + "f 1 2 3 4\n"
)

// spellings all mean the same as square.
var spellings = map[string]string{
	"no last newline":   strings.TrimSpace(square),
	"stray returns":     strings.ReplaceAll(square, "\n", "\r\n"),
	"tabs and indents":  " " + strings.NewReplacer(" ", "\t ", "\n", " \n\n\t").Replace(square),
	"comments":          "# C:\\models\\\n" + strings.ReplaceAll(square, "\n", "# é \\\n"),
	"continuations":     "g a \\\n b\n" + squareCorners + "l 1 2\\\n3\nf 1 \\\n2\\ \r\n3 4 \\",
	"path":              "mtllib C:\\models\\\n" + square,
	"negative indices":  "v 9 9 9\n" + squareCorners + "f -4 -3 -2 -1\nv 8 8 8\n",
	"exponents":         "v -0 0e0 +0.\nv 1E0 .0 1e-99\nv 10e-1 0.1e+001 0\nv 0 1 0\nf 1 2 3 4",
	"weights":           strings.ReplaceAll(squareCorners, "\n", " 1\n") + "f 1 2 3 4",
	"colours":           strings.ReplaceAll(squareCorners, "\n", " 0.5 0.25 1\n") + "f 1 2 3 4",
	"colours and alpha": strings.ReplaceAll(squareCorners, "\n", " 255 0 0 255\n") + "f 1 2 3 4",
	"triangles":         squareCorners + "f 1 2 3\nf 1 3 4",
	"repeated vertices": squareCorners + squareCorners + "f 1 2 3\nf 5 7 8",
	"empty slots":       squareCorners + "f 1// 2/ 3// 4//",
	"normals":           squareCorners + "vn -0 0 4\nvn 0 0 0\nf 1//1 2//-2 3//2 4//2",
	"UVs":               squareCorners + "vt 0.5 0.5\nvt 0.5 0.5 0\nvn 0 0 1\nf 1/1 2/2 3/1/1 4/-1/-1",
	"ignored":           "mtllib my model.mtl\no Würfel 1\ng\nusemtl (null)\ns off\n" + square + "l 1 2\np 1\ncstype bezier\nend",
	"end mark":          square + "\x1a\x00",
}

var broken = []struct{ text, want string }{
	{"", "1:1: the file has no faces"},
	{squareCorners + "l 1 2", "1:1: the file has no faces"},
	{"v 0 1,5 0", `1:5: "1,5" has a comma`},
	{"vn 0 -nan(ind) 0", `1:6: "-nan(ind)" is NaN`},
	{"v 0 0 NaN", `1:7: "NaN" is NaN`},
	{"v inf 0 0", `1:3: "inf" is too large`},
	{"v 0 2e9 0", `1:5: "2e9" is too large`},
	{"vt 1e999", `1:4: "1e999" is too large`},
	{"v 0 \\\n −1 0", `2:2: "−1" is not a number`},
	{"v " + strings.Repeat("é", 99), `1:3: "` + strings.Repeat("é", 32) + `…" is not a number`},
	{"v 0 0\nv 0 0 0", `1:6: a number is missing from "v x y z"`},
	{"vn 0 0 1 1", `1:10: there are too many numbers for "vn x y z"`},
	{"s smooth", `1:3: "smooth" is not a smoothing group`},
	{"# é\n V 0 0 0", `2:2: "V" is not an OBJ statement`},
	{squareCorners + "f 1 2", "5:1: a face needs at least 3 corners, and this has 2"},
	{squareCorners + "f 0 1 2", `5:3: vertex index "0" is not allowed; OBJ counts from 1`},
	{squareCorners + "f 1 2 5", `5:7: vertex index "5" is out of range; the file has 4 before this face`},
	{squareCorners + "f 1 2 -5", `5:7: vertex index "-5" is out of range`},
	{squareCorners + "f -99999999999999999999", `5:3: vertex index "-99999999999999999999" is out of range`},
	{squareCorners + "f 1.0 2 3", `5:3: vertex index "1.0" is not a whole number`},
	{squareCorners + "f 1/1/1", `5:5: texture coordinate index "1" is out of range; the file has 0`},
	{squareCorners + "f 1//12", `5:6: normal index "12" is out of range`},
	{squareCorners + "f 1/é/1/1", `5:3: "1/é/1/1" is not a corner`},
	{"glTF\x02\x00\x00\x00\x94\x06", "1:1: this is a binary file, such as a GLB, FBX, STL, .blend or zip file; export the model as Wavefront OBJ"},
	{"{\n\"asset\": {}}", `1:1: "{" is not an OBJ statement, such as v, vt, vn or f; if the file is in another format, export the model as Wavefront OBJ`},
	{"Kaydara FBX Binary  \x00\x1a\x00\xe8\x1c", "1:1: this is a binary file"},
	{"; FBX 7.4.0 project file", `1:1: ";" is not an OBJ statement`},
	{"solid cube\nfacet normal 0 0 1", `1:1: "solid" is not an OBJ statement`},
	{"Exported from Blender\x00\x00\x0c", "1:1: this is a binary file"},
	{"version https://git-lfs.github.com/spec/v1\n", "1:1: this is a Git LFS pointer"},
	{"# Blender MTL File\n\nnewmtl Stone", "3:1: this is a material library"},
}

func parse(t *testing.T, text string) *Mesh {
	t.Helper()
	m, err := ParseOBJ(text)
	if err != nil {
		t.Fatal(err)
	}
	checkSound(t, m)
	return m
}

func checkRefused(t *testing.T, text, want string) {
	t.Helper()
	m, err := ParseOBJ(text)
	if positioned := new(Error); m != nil || !errors.As(err, &positioned) || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%.60q: got error %v, want %s", text, err, want)
	}
}

func TestSpellingsOfASquare(t *testing.T) {
	want := &Mesh{Indices: []uint32{0, 1, 2, 0, 2, 3}, Radius: 1.4142135}
	for _, position := range []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}} {
		want.Vertices = append(want.Vertices, Vertex{position, mgl32.Vec3{0, 0, 1}, mgl32.Vec2{0.5, 0.5}})
	}
	for name, text := range spellings {
		t.Run(name, func(t *testing.T) {
			if got := parse(t, text); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestCornersKeepTheirNormalsAndFlipTheirUVs(t *testing.T) {
	got := parse(t, squareCorners+"vt 0.25\nvt 1 0.75\nvt 2 -1 0\nvn 1 0 0\nvn 0 -2 0\nf 1/3/2 2/2/1 3/1/2").Vertices
	want := []Vertex{
		{mgl32.Vec3{0, 0, 0}, mgl32.Vec3{0, -1, 0}, mgl32.Vec2{2, 2}},
		{mgl32.Vec3{1, 0, 0}, mgl32.Vec3{1, 0, 0}, mgl32.Vec2{1, 0.25}},
		{mgl32.Vec3{1, 1, 0}, mgl32.Vec3{0, -1, 0}, mgl32.Vec2{0.25, 1}},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSmoothingGroups(t *testing.T) {
	// Two faces at a right angle, with a UV seam between them.
	const fold = squareCorners + "v 0 0 3\nvt 0 0\n%s\nf 1 2 3 4\n%s\nf 1/1 4/1 5/1"
	sharp, smooth := [2]mgl32.Vec3{{0, 0, 1}, {1, 0, 0}}, [2]mgl32.Vec3{{0.7071, 0, 0.7071}, {0.7071, 0, 0.7071}}
	for groups, want := range map[[2]string][2]mgl32.Vec3{
		{"", ""}: sharp, {"s 0", ""}: sharp, {"s 1", "s 2"}: sharp, {"s 1", "s off"}: sharp,
		{"s 1", ""}: smooth, {"s on", ""}: smooth, {"s 2147483648", "s 2147483648"}: smooth,
	} {
		all := triangles(parse(t, fmt.Sprintf(fold, groups[0], groups[1])))
		if a, b := all[0][0].Normal, all[2][0].Normal; !near(a, want[0]) || !near(b, want[1]) {
			t.Errorf("%q: the normals at the origin are %v and %v, want %v", groups, a, b, want)
		}
	}
}

func TestBrokenFiles(t *testing.T) {
	for _, c := range broken {
		checkRefused(t, c.text, c.want)
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	if got, want := *errorAt("é\n日本 x", len("é\n日本 "), "why"), (Error{2, 4, "why"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFileLimits(t *testing.T) {
	padded := square + "#" + strings.Repeat(" ", MaxFileSize-len(square))
	checkRefused(t, padded, "1:1: the file is larger than 64 MiB")
	if got := len(parse(t, padded[:MaxFileSize]).Indices); got != 6 {
		t.Errorf("the largest file gives %d indices, want 6", got)
	}
	checkRefused(t, strings.Repeat("vt 0\n", 3*MaxTriangles+1), "3145729:1: the file lists more than 3145728 texture coordinates")
	checkRefused(t, square+"f"+strings.Repeat(" 1", MaxTriangles+1), "6:1: the mesh has more than 1048576 triangles")
}

func TestVertexLimit(t *testing.T) {
	// Each smoothing group has its own vertices.
	var text strings.Builder
	text.WriteString(squareCorners)
	const faces = MaxVertices/4 + 1
	for group := range faces {
		fmt.Fprintf(&text, "s %d\nf 1 2 3 4\n", group+1)
	}
	checkRefused(t, text.String(), fmt.Sprintf("%d:1: the mesh has more than 1048576 vertices", 4+2*faces))
}

func TestTriangulationIsBounded(t *testing.T) {
	saw := func(corners int) string {
		var vertices, face strings.Builder
		for i := range corners {
			fmt.Fprintf(&vertices, "v %d %d 0\n", -i, 1+i%2)
			fmt.Fprintf(&face, " %d", i+1)
		}
		return fmt.Sprintf("%sv %d 0 0\nv 0 0 0\nf%s -2 -1", &vertices, -corners, &face)
	}
	if got := len(parse(t, saw(5000)).Indices) / 3; got != 5000 {
		t.Errorf("got %d triangles, want 5000", got)
	}
	checkRefused(t, saw(100_000), "100003:1: the concave faces have too many corners")
}

func FuzzParseOBJ(f *testing.F) {
	for _, text := range spellings {
		f.Add(text)
	}
	for _, c := range broken {
		f.Add(c.text)
	}
	f.Add(squareCorners + "v 1e9 -1e9 1e-30\ns 1\nf 1 3 2 4 5 1 2\nf 3 2 1\nf 1 2 3")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := ParseOBJ(text)
		if err == nil {
			checkSound(t, m)
			return
		}
		var e *Error
		lines := strings.Split(text, "\n")
		if m != nil || !errors.As(err, &e) || e.Cause == "" || len(e.Cause) > 500 ||
			e.Line < 1 || e.Line > len(lines) || e.Column < 1 || e.Column > utf8.RuneCountInString(lines[e.Line-1])+1 {
			t.Fatalf("%v is not a short error at a place in the file", err)
		}
	})
}
