package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var green, blue = color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}

func TestKeys(t *testing.T) {
	d := newDesktop(t)
	d.open("-size", "320x240")
	for _, step := range [][2]string{
		{"Right", "grenade"}, {"Left Left", "pixel_hit"}, {"Right", "portal"},
		{"space r", "portal, paused, tick 0"}, {"period period period", "portal, paused, tick 3"}, {"comma", "portal, paused, tick 2"},
		{"space s", "portal, 1/4 speed"}, {"s f", "portal, 1/16 speed, first person"}, {"s f", "portal"},
		{"b", "portal, LDR"}, {"b", "portal"},
	} {
		d.xdotool(append([]string{"key"}, strings.Fields(step[0])...)...)
		d.awaitTitle(step[1])
	}
	d.xdotool("key", "Escape")
	check(t, d.demo.Wait())
}

func TestLetterKeysFollowTheLayout(t *testing.T) {
	// X's codes for the keys that are S, semicolon and F on a US keyboard, and Y, which is F in Dvorak.
	const s, semicolon, f, y = "39", "47", "41", "29"
	for layout, keys := range map[string][]string{
		"us":                 {"ctrl+" + s, "alt+" + s, "super+" + s, semicolon, s, f},
		"us -variant dvorak": {s, s, f, semicolon, y},
		"ru":                 {s, f},
	} {
		t.Run(layout, func(t *testing.T) {
			d := newDesktop(t)
			// The first key that xdotool sends puts the server's default layout back.
			d.xdotool("key", "shift")
			_, err := d.try("setxkbmap", strings.Fields(layout)...)
			check(t, err)
			d.open("-size", "160x120", write(t, filepath.Join(t.TempDir(), "a.anime"), square("1", "128")))
			d.xdotool(append([]string{"key"}, keys...)...)
			d.awaitTitle("square, 1/4 speed, first person")
		})
	}
}

func TestOpeningOnAFileWithErrors(t *testing.T) {
	d := newDesktop(t)
	file := write(t, filepath.Join(t.TempDir(), "my.anime"), "anime square {\n script { Q }\n}")
	d.open("-size", "800x480", file)
	d.awaitColor(alarmText)
	d.xdotool("key", "Right", "Left", "r", "c", "Down", "period", "comma", "space", "mousemove", "600", "200", "click", "1", "key", "b")
	d.awaitTitle("nothing to play, LDR, error")
	write(t, file, square("1", "0,128,0"))
	d.awaitColor(green)
	d.awaitTitle("square, LDR")
}

func TestLiveEditing(t *testing.T) {
	d, folder := newDesktop(t), t.TempDir()
	file := write(t, filepath.Join(folder, "my.anime"), square("1", "128,0,0"))
	d.open("-size", "800x480", file)
	d.awaitColor(red)

	write(t, file, square("1", "0,128,0"))
	d.awaitColor(green)

	write(t, file, "anime square {\n script { Q }\n}")
	d.awaitTitle("square, error")
	d.awaitColor(alarmText)
	d.awaitColor(green)

	// Many editors save by renaming, and this one names an image that is yet to be made.
	check(t, os.Rename(write(t, file+"~", strings.Replace(square("1", "128"), "builtin:square", "art/dot.png", 1)), file))
	check(t, os.Mkdir(filepath.Join(folder, "art"), 0o700))
	for _, c := range []color.RGBA{blue, red} {
		var encoded bytes.Buffer
		check(t, png.Encode(&encoded, image.NewPaletted(image.Rect(0, 0, 4, 4), color.Palette{c})))
		write(t, filepath.Join(folder, "art", "dot.png"), encoded.String())
		d.awaitColor(c)
		d.awaitTitle("square")
	}
}

func TestMouseAndResize(t *testing.T) {
	d := newDesktop(t)
	d.open("-bare", "-size", "400x300", write(t, filepath.Join(t.TempDir(), "a.anime"), square("1", "128,0,0")))
	first := d.awaitColor(red)
	d.xdotool("windowsize", d.window, "800", "600")
	d.await("the square twice as large", func() bool { return d.extent(red).Dy() >= 2*first.Dy()-2 })
	d.xdotool("mousemove", "700", "300", "click", "--repeat", "12", "--delay", "1", "5")
	d.await("the square zoomed out", func() bool { return d.extent(red).Dy() < first.Dy()/2 })
	d.xdotool("click", "1")
	d.await("a square under the pointer", func() bool { return d.screen().RGBAAt(700, 300) == red })
}

func TestTextDoublesAtHiDPI(t *testing.T) {
	height := func(dpi string) int {
		d := newDesktop(t)
		_, err := d.try("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: "+dpi)
		check(t, err)
		// The picture is so small that the effect's name is the only text in the brightest ink.
		d.open("-size", "200x40", write(t, filepath.Join(t.TempDir(), "a.anime"), "anime HH { script { (L W1) } }"))
		return d.awaitColor(bright).Dy()
	}
	if usual, doubled := height("96"), height("192"); usual < 15 || doubled < 2*usual-3 || doubled > 2*usual+3 {
		t.Errorf("the title is %d pixels high at 96 dpi and %d at 192", usual, doubled)
	}
}

func TestDraggingASliderAndTheTarget(t *testing.T) {
	const source = `param heat 0 anime a { tex "builtin:square" size 1 script { (L C0..128$heat,0,128..0$heat !toward 1 W1) } }`
	d, file := newDesktop(t), write(t, filepath.Join(t.TempDir(), "a.anime"), source)
	drag := func(from, to image.Point) {
		d.xdotool("mousemove", fmt.Sprint(from.X), fmt.Sprint(from.Y), "mousedown", "1", "mousemove", fmt.Sprint(to.X), fmt.Sprint(to.Y), "mouseup", "1")
	}
	middle := func(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }
	d.open("-size", "700x500", "-target", "3,0,0", file)
	d.awaitColor(blue)
	// The parameter's slider is the first, above the sun's and the fog's.
	grooves := d.awaitColor(groove)
	drag(image.Pt(middle(grooves).X, grooves.Min.Y), image.Pt(699, 40))
	d.awaitColor(red)

	// The marker's colour is also in the heading, so it is found by the square that it lies on.
	drag(middle(d.awaitColor(red)), image.Pt(300, 280))
	d.await("the square under the pointer", func() bool {
		return middle(d.extent(red)).In(image.Rect(297, 277, 303, 283))
	})

	write(t, file, strings.Replace(source, "C0..128$heat,0,", "C0,0..128$heat,", 1))
	if at := middle(d.awaitColor(green)); !at.In(image.Rect(297, 277, 303, 283)) {
		t.Errorf("after a save the square is at %v", at)
	}
}

func TestSavingAMeshReloadsIt(t *testing.T) {
	d, folder := newDesktop(t), t.TempDir()
	sheet := func(halfWidth string) {
		write(t, filepath.Join(folder, "sheet.obj"), strings.ReplaceAll("v -X -1 0\nv X -1 0\nv X 1 0\nv -X 1 0\nf 1 2 3 4\n", "X", halfWidth))
	}
	sheet("0.25")
	d.open("-bare", "-size", "320x240", write(t, filepath.Join(folder, "a.anime"), `anime a { mesh "sheet.obj" size 1 script { C128,0,0 (L W1) } }`))
	narrow := d.awaitColor(red)
	sheet("0.75")
	d.await("the mesh three times as wide", func() bool { return d.extent(red).Dx() > narrow.Dx()*5/2 })
}
