package texture

import (
	"bytes"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"sync"
	"testing"
)

// frames cuts a texture into all of its cells, used or not.
func frames(t *testing.T, name string) []*image.RGBA {
	t.Helper()
	img, ok := Builtin(name)
	if !ok {
		t.Fatalf("no texture %q", name)
	}
	sheet, _ := Layout(name)
	width, height := img.Rect.Dx()/sheet.Columns, img.Rect.Dy()/sheet.Rows
	if want := image.Rect(0, 0, width*sheet.Columns, height*sheet.Rows); img.Rect != want {
		t.Fatalf("%s covers %v, want %v", name, img.Rect, want)
	}
	cells := make([]*image.RGBA, sheet.Columns*sheet.Rows)
	for i := range cells {
		cells[i] = image.NewRGBA(image.Rect(0, 0, width, height))
		for y := range height {
			copy(cells[i].Pix[y*width*4:][:width*4], img.Pix[img.PixOffset(i%sheet.Columns*width, i/sheet.Columns*height+y):])
		}
	}
	return cells
}

// mean averages a measure over the texels of an image.
func mean(img *image.RGBA, measure func(x, y int, c color.RGBA) float64) float64 {
	sum := 0.0
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			sum += measure(x, y, img.RGBAAt(x, y))
		}
	}
	return sum / float64(img.Rect.Dx()*img.Rect.Dy())
}

func opacity(_, _ int, c color.RGBA) float64 { return float64(c.A) }

func difference(a, b *image.RGBA) float64 {
	return mean(a, func(x, y int, c color.RGBA) float64 {
		return math.Abs(float64(c.G) - float64(b.RGBAAt(x, y).G))
	})
}

func TestReleasedLayoutsNeverChange(t *testing.T) {
	released := map[Sheet][]string{
		{1, 1, 1}: {
			"glow", "spark", "streak", "twinkle", "flare", "ring", "shockwave", "swirl", "sigil",
			"square", "disc", "bubble", "star",
			"band", "plasma", "plume", "slash", "hex", "haze", "ripple", "crack", "splat", "noise", "cells",
			"threads", "twist", "veins", "fade", "belt", "orb", "ray", "blade",
		},
		{2, 2, 4}:  {"bolt", "mist", "blast", "flake", "tongue", "burst", "puff", "leaf"},
		{4, 2, 8}:  {"debris", "pixel_hit"},
		{4, 4, 16}: {"confetti"},
		{8, 4, 30}: {"smoke"},
		{8, 4, 32}: {"flame", "fireball"},
	}
	for want, names := range released {
		for _, name := range names {
			if got, _ := Layout(name); got != want {
				t.Errorf("Layout(%q) = %v, want %v", name, got, want)
			}
		}
	}
	listed := slices.Concat(slices.Collect(maps.Values(released))...)
	if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(slices.Values(Names()))) {
		t.Errorf("Names() = %v, want %v", Names(), listed)
	}
}

func TestUnknownName(t *testing.T) {
	for _, name := range []string{"", "Glow", "builtin:glow"} {
		img, found := Builtin(name)
		if _, laidOut := Layout(name); img != nil || found || laidOut {
			t.Errorf("%q was found", name)
		}
	}
}

func TestConcurrentCallersShareOneImage(t *testing.T) {
	fresh := define("smoke", Sheet{2, 1, 2}, 32, paintSmoke)
	images := make([]*image.RGBA, 8)
	var callers sync.WaitGroup
	for i := range images {
		callers.Go(func() { images[i] = fresh.image() })
	}
	callers.Wait()
	if distinct := len(slices.Compact(images)); distinct != 1 {
		t.Errorf("got %d images, want 1", distinct)
	}
}

func TestABegunImageIsTheOneThatIsPainted(t *testing.T) {
	b := define("begun", single, 8, paintSquare)
	square, _ := Builtin("square")
	if begun := b.begin(); b.image() != begun || !bytes.Equal(begun.Pix, square.Pix) {
		t.Error("it is another image, or isn't painted")
	}
}

func TestEveryCell(t *testing.T) {
	for _, name := range Names() {
		sheet, _ := Layout(name)
		coloured := slices.Contains([]string{"flame", "fireball", "blast", "pixel_hit", "haze", "ripple", "noise"}, name)
		tiles := slices.Contains([]string{"square", "hex", "noise", "cells", "threads", "twist", "veins"}, name)
		tilesAcross := tiles || slices.Contains([]string{"fade", "belt"}, name)
		tilesDown := tiles || slices.Contains([]string{"band", "plasma", "plume", "ray"}, name)
		cells := frames(t, name)
		for i, img := range cells {
			if drawn, used := mean(img, opacity) > 0, i < sheet.Frames; drawn != used {
				t.Errorf("%s frame %d: drawn is %v, want %v", name, i, drawn, used)
			}
			if i > 0 && i < sheet.Frames && difference(img, cells[i-1]) == 0 {
				t.Errorf("%s frame %d repeats the one before", name, i)
			}
			width, height := img.Rect.Dx(), img.Rect.Dy()
			for at := range width * height {
				x, y := at%width, at/width
				c := img.RGBAAt(x, y)
				onEdge := !tilesAcross && (x == 0 || x == width-1) || !tilesDown && (y == 0 || y == height-1)
				switch {
				case max(c.R, c.G, c.B) > c.A:
					t.Fatalf("%s frame %d: %v at %d,%d is not premultiplied", name, i, c, x, y)
				case onEdge && c.A != 0:
					t.Fatalf("%s frame %d: %v at %d,%d shows the quad's edge", name, i, c, x, y)
				case !coloured && (c.R != c.G || c.G != c.B):
					t.Fatalf("%s frame %d: %v at %d,%d is not grey", name, i, c, x, y)
				}
			}
		}
	}
}

func TestLoopsHaveNoJump(t *testing.T) {
	for _, name := range []string{"smoke", "flame", "confetti"} {
		sheet, _ := Layout(name)
		cells := frames(t, name)[:sheet.Frames]
		largest := 0.0
		for i := range len(cells) - 1 {
			largest = max(largest, difference(cells[i], cells[i+1]))
		}
		if seam := difference(cells[len(cells)-1], cells[0]); seam > 1.1*largest {
			t.Errorf("%s changes by %.1f as it loops, but by at most %.1f elsewhere", name, seam, largest)
		}
	}
}

// A blurred disc or teardrop equals its mirror image; turbulence does not.
func TestSmokeAndFireAreTurbulent(t *testing.T) {
	for _, name := range []string{"smoke", "mist", "flame", "fireball"} {
		img := frames(t, name)[3]
		lopsided := mean(img, func(x, y int, c color.RGBA) float64 {
			return math.Abs(float64(c.G) - float64(img.RGBAAt(img.Rect.Dx()-1-x, y).G))
		})
		if share := lopsided / mean(img, opacity); share < 0.12 {
			t.Errorf("%s differs from its mirror image by only %.0f%%", name, 100*share)
		}
	}
}

func TestFireballCoolsThenThins(t *testing.T) {
	cells := frames(t, "fireball")
	warmth := func(_, _ int, c color.RGBA) float64 { return float64(c.R) - float64(c.B) }
	if early, late := mean(cells[4], warmth), mean(cells[24], warmth); late > early/10 {
		t.Errorf("warmth goes from %.1f to %.1f, want soot", early, late)
	}
	if middle, last := mean(cells[16], opacity), mean(cells[31], opacity); last > middle/20 {
		t.Errorf("opacity goes from %.1f to %.1f, want almost nothing", middle, last)
	}
}

func TestPixelHitKeepsToItsPalette(t *testing.T) {
	img, _ := Builtin("pixel_hit")
	colours := map[color.RGBA]bool{}
	for at := range len(img.Pix) / 4 {
		c := img.RGBAAt(at%img.Rect.Dx(), at/img.Rect.Dx())
		if c.A != 0 && c.A != 255 {
			t.Fatalf("%v is translucent", c)
		}
		colours[c] = true
	}
	if len(colours) != 5 {
		t.Errorf("got %d colours, want four and transparent", len(colours))
	}
}

// step is the mean change in alpha and grey between two lines of texels.
func step(img *image.RGBA, from, to, along image.Point) float64 {
	sum, count := 0.0, 0.0
	for ; from.In(img.Rect); from, to = from.Add(along), to.Add(along) {
		a, b := img.RGBAAt(from.X, from.Y), img.RGBAAt(to.X, to.Y)
		sum, count = sum+math.Abs(float64(a.A)-float64(b.A))+math.Abs(float64(a.G)-float64(b.G)), count+1
	}
	return sum / count
}

func TestTilesHaveNoSeam(t *testing.T) {
	down, across := image.Pt(0, 1), image.Pt(1, 0)
	for _, c := range []struct {
		name      string
		direction image.Point
	}{
		{"band", down}, {"plasma", down}, {"plume", down}, {"hex", down}, {"hex", across},
		{"noise", down}, {"noise", across}, {"cells", down}, {"cells", across},
		{"threads", down}, {"threads", across}, {"twist", down}, {"twist", across}, {"veins", down}, {"veins", across},
	} {
		img := frames(t, c.name)[0]
		lines, along := img.Rect.Dx()*c.direction.X+img.Rect.Dy()*c.direction.Y, image.Pt(c.direction.Y, c.direction.X)
		between := func(a, b int) float64 { return step(img, c.direction.Mul(a), c.direction.Mul(b), along) }
		if seam, beside := between(lines-1, 0), max(between(0, 1), between(lines-2, lines-1)); seam > 1.3*beside {
			t.Errorf("%s changes by %.1f at its seam in direction %v, but by %.1f beside it", c.name, seam, c.direction, beside)
		}
	}
}

func TestSlashIsBrightestAtItsEdgeAndItsNewestEnd(t *testing.T) {
	img := frames(t, "slash")[0]
	edge, middle, hilt, tail := img.RGBAAt(240, 40).G, img.RGBAAt(150, 40).G, img.RGBAAt(30, 40).G, img.RGBAAt(240, 490).G
	if edge != 255 || middle < 40 || middle > 160 || hilt > 15 || tail > 15 {
		t.Errorf("the edge is %d, the middle %d, the hilt %d and the tail %d", edge, middle, hilt, tail)
	}
}

// shiftOf decodes a texel of a distortion map, weighted by its alpha.
func shiftOf(c color.RGBA) (right, up float64) {
	none := float64(c.A) * 128 / 255
	return (float64(c.R) - none) / 127, (float64(c.G) - none) / 127
}

func TestHazeSwirlsWithoutDrifting(t *testing.T) {
	img := frames(t, "haze")[0]
	right := mean(img, func(_, _ int, c color.RGBA) float64 { x, _ := shiftOf(c); return x })
	up := mean(img, func(_, _ int, c color.RGBA) float64 { _, y := shiftOf(c); return y })
	strength := mean(img, func(_, _ int, c color.RGBA) float64 { return math.Hypot(shiftOf(c)) })
	if drift := math.Hypot(right, up); strength < 0.1 || drift > strength/20 {
		t.Errorf("it shifts by %.3f and drifts by %.3f", strength, drift)
	}
}

func TestRippleShiftsAlongItsRadius(t *testing.T) {
	img := frames(t, "ripple")[0]
	for at, want := range map[image.Point][2]float64{
		{236, 128}: {0.95, 0}, {214, 128}: {-0.95, 0}, {128, 19}: {0, 0.95}, {128, 236}: {0, -0.95}, {128, 128}: {0, 0}, {180, 128}: {0, 0},
	} {
		if right, up := shiftOf(img.RGBAAt(at.X, at.Y)); math.Hypot(right-want[0], up-want[1]) > 0.05 {
			t.Errorf("the shift at %v is %.2f,%.2f, want %v", at, right, up, want)
		}
	}
}

func TestDecalsAreOpaqueInTheMiddle(t *testing.T) {
	if c := frames(t, "crack")[0].RGBAAt(256, 256); c.A != 255 || c.G > 20 {
		t.Errorf("the hole is %v, want nearly black", c)
	}
	if c := frames(t, "splat")[0].RGBAAt(256, 256); c.A != 255 || c.G < 200 {
		t.Errorf("the paint is %v, want nearly white", c)
	}
}

func TestNoiseWarpsEveryWayWithoutDrifting(t *testing.T) {
	img := frames(t, "noise")[0]
	var red, green, both, redSquared float64
	for i := 0; i < len(img.Pix); i += 4 {
		r, g := float64(img.Pix[i])-128, float64(img.Pix[i+1])-128
		red, green, both, redSquared = red+r, green+g, both+r*g, redSquared+r*r
	}
	n := float64(len(img.Pix) / 4)
	if math.Abs(red/n) > 8 || math.Abs(green/n) > 8 || math.Abs(both/redSquared) > 0.15 || math.Sqrt(redSquared/n) < 55 {
		t.Errorf("the means are %.1f and %.1f, the correlation is %.2f and the spread %.0f", red/n, green/n, both/redSquared, math.Sqrt(redSquared/n))
	}
}
