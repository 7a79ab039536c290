package stage

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

const (
	placeholderCell, placeholderSheet = 64, 1024
	// placeholderPixels bounds the memory of one effect's placeholders. Past it, a texture stays unbound.
	placeholderPixels = 1 << 26
)

// Placeholders stand in for the numbered textures and meshes that a game would bind.
type Placeholders struct {
	textures map[int]*image.RGBA
	meshes   map[int]bool
}

// placeholdersFor makes the placeholders for family, which is an effect and its descendants. It needs the whole library too,
// because a world accepts an image only if it holds every rect that the library cuts from it.
func placeholdersFor(family, library []*syntax.Animation) Placeholders {
	p := Placeholders{map[int]*image.RGBA{}, map[int]bool{}}
	users, masks := map[int][]*syntax.Animation{}, map[int]bool{}
	for _, a := range family {
		if a.Texture.Kind == syntax.NumberedAsset {
			users[a.Texture.Number] = append(users[a.Texture.Number], a)
		}
		if mask := a.Shading.Mask.Texture; mask.Kind == syntax.NumberedAsset {
			masks[mask.Number] = true
		}
		if a.Mesh.Kind == syntax.NumberedAsset {
			p.meshes[a.Mesh.Number] = true
		}
	}
	for number := range masks {
		// A mask is a whole image, so it gets a single tile, unless some sprite has frames in that image.
		if users[number] == nil {
			users[number] = []*syntax.Animation{{Columns: 1, Rows: 1}}
		}
	}
	cuts := map[int]image.Rectangle{}
	for _, a := range library {
		if a.Texture.Kind == syntax.NumberedAsset {
			cuts[a.Texture.Number] = cuts[a.Texture.Number].Union(rectOf(a))
		}
	}
	spare := placeholderPixels
	for _, number := range slices.Sorted(maps.Keys(users)) {
		size := sheetSize(users[number], cuts[number].Max)
		if max(size.X, size.Y) > load.MaxImageSide || size.X*size.Y > spare {
			continue
		}
		spare -= size.X * size.Y
		p.textures[number] = image.NewRGBA(image.Rectangle{Max: size})
		drawSheets(p.textures[number], users[number])
	}
	return p
}

// rectOf returns the part of its image that an animation takes its frames from. It is empty if that is the whole image.
func rectOf(a *syntax.Animation) (rect image.Rectangle) {
	if a.Packing != nil {
		for _, frame := range a.Packing.Frames {
			rect = rect.Union(frame.Area)
		}
		return rect
	}
	return image.Rect(0, 0, a.Rect[2], a.Rect[3]).Add(image.Pt(a.Rect[0], a.Rect[1]))
}

// sheetSize grows a size until it has room for the cells of the animations that take the whole image.
func sheetSize(users []*syntax.Animation, size image.Point) image.Point {
	for _, a := range users {
		if rectOf(a).Empty() {
			cell := min(placeholderCell, placeholderSheet/max(a.Columns, a.Rows))
			size = image.Pt(max(size.X, cell*a.Columns), max(size.Y, cell*a.Rows))
		}
	}
	return size
}

// drawSheets draws a tile for each frame of each animation.
func drawSheets(img *image.RGBA, users []*syntax.Animation) {
	type layout struct {
		area          image.Rectangle
		columns, rows int
	}
	drawn := map[layout]bool{}
	for _, a := range users {
		if a.Packing != nil {
			for _, frame := range a.Packing.Frames {
				if l := (layout{frame.Area, 1, 1}); !drawn[l] {
					drawn[l] = true
					drawTile(img, frame.Area)
				}
			}
			continue
		}
		l := layout{rectOf(a), a.Columns, a.Rows}
		if l.area.Empty() {
			l.area = img.Rect
		}
		if drawn[l] {
			continue
		}
		drawn[l] = true
		corner := func(column, row int) image.Point {
			return l.area.Min.Add(image.Pt(column*l.area.Dx()/l.columns, row*l.area.Dy()/l.rows))
		}
		for i := range l.columns * l.rows {
			column, row := i%l.columns, i/l.columns
			drawTile(img, image.Rectangle{corner(column, row), corner(column+1, row+1)})
		}
	}
}

// drawTile draws a framed chequer. It is white, so that the script's colours show, and thin, so that piles of it do.
func drawTile(img *image.RGBA, tile image.Rectangle) {
	inside := tile.Inset(max(1, min(tile.Dx(), tile.Dy())/16))
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		for x := tile.Min.X; x < tile.Max.X; x++ {
			level := uint8(255)
			if image.Pt(x, y).In(inside) {
				level = [2]uint8{120, 30}[(4*(x-tile.Min.X)/tile.Dx()+4*(y-tile.Min.Y)/tile.Dy())%2]
			}
			img.SetRGBA(x, y, color.RGBA{level, level, level, level})
		}
	}
}

// Names returns the textures and meshes that the placeholders stand in for, such as "tex 1".
func (p Placeholders) Names() (names []string) {
	for _, number := range slices.Sorted(maps.Keys(p.textures)) {
		names = append(names, fmt.Sprint("tex ", number))
	}
	for _, number := range slices.Sorted(maps.Keys(p.meshes)) {
		names = append(names, fmt.Sprint("mesh ", number))
	}
	return names
}

// bind gives the placeholders to a world. That can't fail, because the sizes have been checked and the world is new.
func (p Placeholders) bind(world *anime.World) {
	for number, img := range p.textures {
		_ = world.BindTexture(number, img)
	}
	for number := range p.meshes {
		_ = world.BindMesh(number, cube())
	}
}

func cube() *anime.Mesh {
	builtin, _ := mesh.Builtin("cube")
	m := &anime.Mesh{Indices: builtin.Indices}
	for _, v := range builtin.Vertices {
		m.Positions, m.Normals, m.UVs = append(m.Positions, v.Position), append(m.Normals, v.Normal), append(m.UVs, v.UV)
	}
	return m
}
