package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// manageWindows starts a window manager, without which nothing can be minimised.
func (d *desktop) manageWindows() {
	manager := exec.CommandContext(d.Context(), "jwm", "-f", write(d.T, filepath.Join(d.TempDir(), "jwmrc"), "<JWM></JWM>"))
	manager.Env = append(os.Environ(), d.env...)
	check(d.T, manager.Start())
	d.Cleanup(func() { _ = manager.Wait() }) // the test's context has killed it
	d.await("a window manager", func() bool {
		property, _ := d.try("xprop", "-root", "_NET_SUPPORTING_WM_CHECK")
		return strings.Contains(property, "window id")
	})
}

// busyTime returns how much processor time the demo has had.
func (d *desktop) busyTime() time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", d.demo.Process.Pid))
	check(d.T, err)
	var user, system int // in hundredths of a second
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[13:15], " "), &user, &system)
	check(d.T, err)
	return time.Duration(user+system) * time.Second / 100
}

func TestAMinimizedDemoRestsAndComesBack(t *testing.T) {
	d := newDesktop(t)
	d.manageWindows()
	file := write(t, filepath.Join(t.TempDir(), "a.anime"), square("1", "128,0,0"))
	d.open("-bare", "-size", "640x480", file)
	d.awaitColor(red)
	d.xdotool("windowminimize", "--sync", d.window)
	// Drawing in software uses a whole core, so an idle second shows that the demo has stopped drawing.
	d.await("a second of rest", func() bool {
		before := d.busyTime()
		time.Sleep(time.Second)
		return d.busyTime()-before < time.Second/20
	})
	write(t, file, square("1", "0,128,0"))
	d.xdotool("windowactivate", d.window)
	d.awaitColor(green)
}
