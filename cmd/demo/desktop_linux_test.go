package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A desktop is an X server of the test's own, so that no other test's window takes the keys.
type desktop struct {
	*testing.T
	env []string
	// screenFile is where the server keeps its pixels, as an XWD picture.
	screenFile string
	window     string
	demo       *exec.Cmd
}

func newDesktop(t *testing.T) *desktop {
	folder := t.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-fbdir", folder, "-noreset", "-nolisten", "tcp")
	ready, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		check(t, server.Process.Signal(os.Interrupt))
		check(t, server.Wait())
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	check(t, err)
	return &desktop{T: t, env: []string{"DISPLAY=:" + strings.TrimSpace(number)}, screenFile: filepath.Join(folder, "Xvfb_screen0")}
}

// try runs one of X's tools, and returns what it printed.
func (d *desktop) try(tool string, args ...string) (string, error) {
	cmd := exec.Command(tool, args...)
	cmd.Env = append(os.Environ(), d.env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s %v: %w: %s", tool, args, err, output)
	}
	return strings.TrimSpace(string(output)), nil
}

func (d *desktop) xdotool(args ...string) string {
	d.Helper()
	output, err := d.try("xdotool", args...)
	check(d.T, err)
	return output
}

// open starts the demo, with its window at the screen's corner and taking the keys.
func (d *desktop) open(args ...string) {
	d.Helper()
	d.demo = demo(d.T, d.env, args...)
	check(d.T, d.demo.Start())
	d.Cleanup(func() { _ = d.demo.Wait() }) // the test's context has killed it, if it was still open
	d.await("a window", func() bool {
		d.window, _ = d.try("xdotool", "search", "--onlyvisible", "--name", " - anime$")
		return d.window != ""
	})
	d.xdotool("windowmove", d.window, "0", "0", "windowfocus", "--sync", d.window)
}

// await polls for as long as the slowest machine could need.
func (d *desktop) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("never saw %s", what)
		}
	}
}

func (d *desktop) awaitTitle(title string) {
	d.Helper()
	d.await("the title "+title, func() bool { return d.xdotool("getwindowname", d.window) == title+" - anime" })
}

func (d *desktop) screen() *image.RGBA {
	data, err := os.ReadFile(d.screenFile)
	check(d.T, err)
	field := func(n int) int { return int(binary.BigEndian.Uint32(data[4*n:])) }
	headerSize, width, height, colors := field(0), field(4), field(5), field(19)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i, pixels := 0, data[headerSize+12*colors:]; i < len(picture.Pix); i += 4 {
		picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2], picture.Pix[i+3] = pixels[i+2], pixels[i+1], pixels[i], 255
	}
	return picture
}

// extent returns the box around the screen's pixels of exactly that colour.
func (d *desktop) extent(c color.RGBA) (box image.Rectangle) {
	screen := d.screen()
	for y := range screen.Rect.Dy() {
		for x := range screen.Rect.Dx() {
			if screen.RGBAAt(x, y) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// awaitColor returns the extent of a colour, once it is on screen and holds still.
func (d *desktop) awaitColor(c color.RGBA) (box image.Rectangle) {
	d.Helper()
	d.await(fmt.Sprint("the colour ", c), func() bool {
		before := box
		box = d.extent(c)
		return !box.Empty() && box == before
	})
	return box
}
