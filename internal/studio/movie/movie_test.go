package movie

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

var night = color.RGBA{21, 22, 33, 255}

// patchAt returns a square of graded colour on a flat background.
func patchAt(left, side int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 128, 64))
	draw.Draw(picture, picture.Rect, image.NewUniform(night), image.Point{}, draw.Src)
	for y := range side {
		for x := range side {
			picture.SetRGBA(left+x, y, color.RGBA{uint8(21 + 3*x), uint8(22 + 2*y), 34, 255})
		}
	}
	return picture
}

// watch returns the film and what a viewer sees of each of its pictures.
func watch(t *testing.T, pictures []*image.RGBA, interval time.Duration) (*gif.GIF, []*image.RGBA) {
	t.Helper()
	var file bytes.Buffer
	if err := WriteGIF(&file, pictures, interval); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	var seen []*image.RGBA
	screen := image.NewRGBA(pictures[0].Rect)
	for _, patch := range film.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		seen = append(seen, &image.RGBA{Pix: slices.Clone(screen.Pix), Stride: screen.Stride, Rect: screen.Rect})
	}
	return film, seen
}

func TestFewColoursAreExactAndOnlyChangesAreStored(t *testing.T) {
	pictures := []*image.RGBA{patchAt(0, 10), patchAt(20, 10), patchAt(20, 10), patchAt(0, 0)}
	film, seen := watch(t, pictures, 50*time.Millisecond)
	if !slices.Equal(film.Delay, []int{5, 10, 5}) || film.Image[1].Rect != image.Rect(0, 0, 30, 10) {
		t.Fatalf("delays %v, second patch %v", film.Delay, film.Image[1].Rect)
	}
	for i, source := range []int{0, 1, 3} {
		if !bytes.Equal(seen[i].Pix, pictures[source].Pix) {
			t.Errorf("picture %d differs", source)
		}
	}
}

func TestManyColoursAreCloseAndLeaveNoGhosts(t *testing.T) {
	pictures := []*image.RGBA{patchAt(0, 60), patchAt(3, 60), patchAt(64, 60)}
	_, seen := watch(t, pictures, 50*time.Millisecond)
	for i, picture := range pictures {
		for at := range 128 * 64 {
			got, want := rgbAt(seen[i], at%128, at/128), rgbAt(picture, at%128, at/128)
			if got.distance(want) > 12*12 || picture.RGBAAt(at%128, at/128) == night && got != want {
				t.Fatalf("picture %d, pixel %d: got %v, want %v", i, at, got, want)
			}
		}
	}
}

func TestTheFilmKeepsTime(t *testing.T) {
	var pictures []*image.RGBA
	for i := range 60 {
		pictures = append(pictures, patchAt(i, 2))
	}
	for interval, want := range map[time.Duration]int{time.Second / 30: 200, time.Second / 60: 100} {
		film, _ := watch(t, pictures, interval)
		total := 0
		for _, delay := range film.Delay {
			total += delay
		}
		if total != want || slices.Min(film.Delay) < shortestDelay {
			t.Errorf("at %v: delays %v add up to %d, want %d", interval, film.Delay, total, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for message, pictures := range map[string][]*image.RGBA{
		"no pictures": nil,
		"of one size": {patchAt(0, 0), image.NewRGBA(image.Rect(0, 0, 1, 1))},
	} {
		if err := WriteGIF(io.Discard, pictures, time.Second); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}
