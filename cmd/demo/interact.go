package main

import (
	"image"
	"log"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const (
	// meterPeriod is how often the figures on screen change.
	meterPeriod = 500 * time.Millisecond
	// restSeconds is the longest wait for input while nothing on screen moves.
	restSeconds = 0.05
)

// interact runs the window until it is closed.
func interact(s *studio, p *painter, window *glfw.Window) error {
	c := newControls(s, window)
	var title string
	last, settled := time.Now(), time.Time{}
	for !window.ShouldClose() {
		if saved := s.applySave(); saved && s.fault != nil {
			report(s.fault)
		} else if saved {
			log.Print("reloaded")
		}

		// Only on Windows does a minimised window lose its size.
		size := image.Pt(window.GetFramebufferSize())
		minimized := size.X == 0 || size.Y == 0 || window.GetAttrib(glfw.Iconified) == glfw.True
		now := time.Now()
		if !s.paused && !minimized {
			s.advance(now.Sub(last))
			s.meters.frame.add(now.Sub(last), 1)
		}
		last = now

		if !minimized {
			scale, _ := window.GetContentScale()
			if err := c.hud.fit(size, scale); err != nil {
				return err
			}
			if err := p.paintScene(s, c.hud.view(s), size); err != nil {
				return err
			}
			if now.Sub(settled) >= meterPeriod {
				s.meters.settle()
				settled = now
			}
			p.paintText(s, c.hud)
			p.Present()
			window.SwapBuffers()
		}
		if s.title() != title {
			title = s.title()
			window.SetTitle(title)
		}

		if s.paused || s.waiting() || minimized {
			glfw.WaitEventsTimeout(restSeconds)
		} else {
			glfw.PollEvents()
		}
	}
	return nil
}
