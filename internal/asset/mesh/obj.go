package mesh

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/affine"
)

const exportAdvice = "export the model as Wavefront OBJ"

// ParseOBJ reads the faces of a Wavefront OBJ file, from all of its objects, as
// one mesh at the file's own size and origin. Lines end in \n. A face without
// normals is flat, or smooth with the rest of its smoothing group. Materials,
// vertex colours, lines, points and curves are ignored. Any error is an *Error.
func ParseOBJ(text string) (*Mesh, error) {
	// Some exporters end the file with a NUL or a Ctrl-Z.
	p := objParser{scanner: scanner{text: strings.TrimRight(text, "\x00\x1a")}}
	switch start := p.text[:min(len(p.text), 1024)]; {
	case strings.HasPrefix(start, "version https://git-lfs"):
		return nil, p.fail("this is a Git LFS pointer; run git lfs pull to get the model")
	case strings.Contains(start, "\x00"):
		return nil, p.fail("this is a binary file, such as a GLB, FBX, STL, .blend or zip file; " + exportAdvice)
	}
	if len(text) > MaxFileSize {
		return nil, p.fail(fmt.Sprintf("the file is larger than %d MiB", MaxFileSize>>20))
	}
	c := countElements(p.text)
	p.positions, p.uvs, p.normals = make([]affine.Vec, 0, c.positions), make([]affine.Vec, 0, c.uvs), make([]affine.Vec, 0, c.normals)
	p.builder, p.corners = newBuilder(c), make([]corner, 0, c.widest)
	for more := true; more; more = p.nextLine() {
		if err := p.statement(); err != nil {
			return nil, err
		}
	}
	if len(p.builder.indices) == 0 {
		return nil, errorAt(text, 0, `the file has no faces ("f" lines); points, lines and curves aren't drawn`)
	}
	return p.builder.mesh(), nil
}

type objParser struct {
	scanner
	builder                 *builder
	positions, uvs, normals []affine.Vec
	group                   uint64
	corners                 []corner
}

func (p *objParser) statement() error {
	switch keyword := p.word(); keyword {
	case "":
	case "v":
		// A weight or a colour may follow.
		return p.element(&p.positions, "vertices", 3, 7, `"v x y z"`)
	case "vt":
		return p.element(&p.uvs, "texture coordinates", 1, 3, `"vt u v"`)
	case "vn":
		return p.element(&p.normals, "normals", 3, 3, `"vn x y z"`)
	case "f", "fo":
		return p.face()
	case "s":
		return p.smoothingGroup()
	case "o", "g", "usemtl", "mtllib", "usemap", "maplib", "shadow_obj", "trace_obj":
		p.skipNames()
	case "l", "p", "vp", "vc", "vw", "mg", "lod", "bevel", "c_interp", "d_interp", "ctech", "stech",
		"cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp", "end", "con":
		p.skipWords()
	case "newmtl":
		return p.fail("this is a material library (.mtl); name the .obj file that goes with it")
	default:
		cause := quote(keyword) + " is not an OBJ statement, such as v, vt, vn or f"
		if len(p.positions) == 0 {
			cause += "; if the file is in another format, " + exportAdvice
		}
		return p.fail(cause)
	}
	return nil
}

func (p *objParser) element(list *[]affine.Vec, plural string, least, most int, form string) error {
	if len(*list) == maxElements {
		return p.fail(fmt.Sprintf("the file lists more than %d %s", maxElements, plural))
	}
	v, err := p.numbers(least, most, form)
	*list = append(*list, v)
	return err
}

func (p *objParser) smoothingGroup() error {
	switch word := p.word(); strings.ToLower(word) {
	case "", "off", "null":
		p.group = flat
	case "on":
		p.group = 1
	default:
		group, err := strconv.ParseUint(word, 10, 64)
		if err != nil {
			return p.fail(quote(word) + ` is not a smoothing group; write a number or "off"`)
		}
		p.group = group
	}
	return nil
}

func (p *objParser) face() error {
	start := p.start
	p.corners = p.corners[:0]
	for word := p.word(); word != ""; word = p.word() {
		if len(p.corners) == p.builder.room() {
			return errorAt(p.text, start, errTooManyTriangles.Error())
		}
		c, err := p.corner(word)
		if err != nil {
			return err
		}
		p.corners = append(p.corners, c)
	}
	if len(p.corners) < 3 {
		return errorAt(p.text, start, fmt.Sprintf("a face needs at least 3 corners, and this has %d", len(p.corners)))
	}
	if err := p.builder.addFace(p.corners, p.group); err != nil {
		return errorAt(p.text, start, err.Error())
	}
	return nil
}

func (p *objParser) corner(word string) (corner, error) {
	position, rest, _ := strings.Cut(word, "/")
	uv, normal, _ := strings.Cut(rest, "/")
	if position == "" || strings.Contains(normal, "/") {
		return corner{}, p.fail(quote(word) + " is not a corner; write v, v/vt, v//vn or v/vt/vn")
	}
	point, err := p.index(position, p.start, len(p.positions), "vertex")
	if err != nil {
		return corner{}, err
	}
	c := corner{position: p.positions[point], uv: imageCentre, point: int32(point)}
	if uv != "" {
		i, err := p.index(uv, p.at-len(rest), len(p.uvs), "texture coordinate")
		if err != nil {
			return corner{}, err
		}
		// OBJ's v runs upward.
		c.uv = mgl32.Vec2{p.uvs[i].X, 1 - p.uvs[i].Y}
	}
	if normal != "" {
		i, err := p.index(normal, p.at-len(normal), len(p.normals), "normal")
		if err != nil {
			return corner{}, err
		}
		c.normal = p.normals[i].Unit()
	}
	return c, nil
}

// index converts an OBJ index, which is the word at offset, to a position among the count elements read so far. OBJ counts
// from 1, or back from the last element if the index is negative.
func (p *objParser) index(word string, offset, count int, kind string) (int, error) {
	i, err := strconv.Atoi(word)
	var cause string
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		cause = "is not a whole number"
	case i == 0:
		cause = "is not allowed; OBJ counts from 1"
	case i > count || i < -count:
		cause = fmt.Sprintf("is out of range; the file has %d before this face", count)
	case i < 0:
		return count + i, nil
	default:
		return i - 1, nil
	}
	return 0, errorAt(p.text, offset, fmt.Sprintf("%s index %s %s", kind, quote(word), cause))
}
