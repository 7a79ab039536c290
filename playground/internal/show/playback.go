package show

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/studio/stage"
)

const (
	// slice is how long one call may spend on ticks.
	slice = 20 * time.Millisecond
	// longestFrame is the most that one picture plays.
	longestFrame = 100 * time.Millisecond
)

// A Camera is the part of a stage.Camera that the web page keeps.
type Camera struct {
	Yaw   float32 `json:"yaw"`
	Pitch float32 `json:"pitch"`
	Zoom  float32 `json:"zoom"`
}

func (c *Camera) orResting() (camera stage.Camera) {
	if camera.Reset(); c != nil {
		camera.Yaw, camera.Pitch, camera.Zoom = c.Yaw, c.Pitch, c.Zoom
	}
	return camera
}

// A Request asks for the next picture, and says what the user has done since the last.
type Request struct {
	Setup         Setup
	Width, Height int
	Quality       float64
	Camera        *Camera
	Orbit         mgl32.Vec2
	Zoom          float64
	Paused        bool
	Milliseconds  float64
	Seek          *int
	Drag          *mgl32.Vec2
}

// A Target is where the target is, in the world and in the picture.
type Target struct {
	Place mgl32.Vec3 `json:"place"`
	Point mgl32.Vec2 `json:"point"`
}

// Status is what the web page is told with each picture.
type Status struct {
	Tick      int     `json:"tick"`
	Behind    bool    `json:"behind"`
	Over      bool    `json:"over"`
	Live      int     `json:"live"`
	Simulated float64 `json:"simulated"`
	Camera    Camera  `json:"camera"`
	Target    *Target `json:"target"`
	Warning   string  `json:"warning"`
	Lost      bool    `json:"lost"`
}

// A Playback is the effect on the stage.
type Playback struct {
	loaded    *LoadedScene
	seeker    seeker
	collector collector
	// While seeking, wanted is the tick to reach. Unless exact is set, the playback settles for the tick that it reaches in one
	// time slice.
	wanted         int
	seeking, exact bool
	// loss says how the playground's limits have cut the effect short. It is kept through a replay, so that the user has time to
	// read it.
	loss string
}

// Play starts a scene, to be shown at a tick.
func Play(loaded *LoadedScene, tick int, exact bool) *Playback {
	p := &Playback{loaded: loaded, wanted: tick, seeking: true, exact: exact}
	if !exact {
		// Nothing is drawn before its first tick.
		p.wanted = max(tick, 1)
	}
	p.seeker.start(loaded.take())
	return p
}

// Next advances the effect, and returns the picture to draw. The picture is nil while a seek has yet to reach its tick.
func (p *Playback) Next(r Request) (*Picture, Status) {
	began := time.Now()
	camera := r.Camera.orResting()
	camera.Orbit(r.Orbit)
	camera.ZoomIn(r.Zoom)
	size := image.Pt(r.Width, r.Height)
	view := camera.View(p.loaded.subject, size, image.Rectangle{Max: size})
	if r.Drag != nil {
		place := stage.Slide(p.loaded.subject, view, p.seeker.TargetNow(), *r.Drag)
		r.Setup.Target = &place
	}
	p.move(r, began.Add(slice))

	status := Status{
		Tick: p.seeker.Tick, Behind: p.seeking, Over: p.seeker.Over(), Live: p.seeker.World.Len(),
		Simulated: time.Since(began).Seconds() * 1000, Camera: Camera{camera.Yaw, camera.Pitch, camera.Zoom},
	}
	if p.loaded.subject.Seeks() {
		point, _ := stage.Locate(view, p.seeker.TargetNow())
		status.Target = &Target{p.seeker.TargetNow(), point}
	}
	if p.seeking {
		return nil, status
	}
	picture, cost := p.collector.collect(p.loaded, p.seeker.World, view)
	picture.Size, status.Warning = fit(size, r.Quality, cost)
	if p.seeker.World.Stats().Dropped > 0 {
		p.loss = fmt.Sprintf("The playground has room for %d sprites, so some were dropped.", limits.MaxSprites)
	}
	if err := ending(p.seeker.Handle); err != nil {
		p.loss = fmt.Sprintf("The effect was ended: %v.", err)
	}
	status.Warning = cmp.Or(p.loss, status.Warning)
	return picture, status
}

func (p *Playback) move(r Request, deadline time.Time) {
	now, wanted := p.seeker.First, r.Setup.settings()
	sameTarget := now.Target == wanted.Target || now.Target != nil && wanted.Target != nil && *now.Target == *wanted.Target
	if !sameTarget || !maps.Equal(now.Params, wanted.Params) {
		p.seeker.steer(wanted)
		p.loss = ""
		// A paused effect shows what the change would have made of this moment.
		if r.Paused && !p.seeking {
			p.wanted, p.seeking, p.exact = p.seeker.Tick, true, true
		}
	}
	if r.Seek != nil {
		p.wanted, p.seeking, p.exact = *r.Seek, true, true
	}
	if p.seeking {
		p.seeking = !p.seeker.seek(p.wanted, deadline) && p.exact
	} else if !r.Paused && !p.seeker.Over() {
		p.seeker.advance(min(time.Duration(r.Milliseconds*1e6), longestFrame), deadline)
	}
}

// fit returns the size to draw at, which is smaller than the quality asks for if the sprites would take too long to fill.
func fit(size image.Point, quality float64, cost cost) (_ image.Point, warning string) {
	scale := quality
	if room := math.Sqrt(mostFilled / (cost.layers * float64(size.X*size.Y))); room < 1 {
		if scale *= room; room < 0.75 {
			warning = "The sprites cover the picture so many times over that it is drawn coarsely."
		}
	}
	if cost.refusal != nil {
		warning = fmt.Sprintf("The sprites aren't drawn: %v.", cost.refusal)
	}
	return image.Pt(max(int(float64(size.X)*scale), 1), max(int(float64(size.Y)*scale), 1)), warning
}
