package show

import (
	"cmp"
	"fmt"
	"image"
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
	Yaw    float32    `json:"yaw"`
	Pitch  float32    `json:"pitch"`
	Zoom   float32    `json:"zoom"`
	Offset mgl32.Vec3 `json:"offset"`
}

func (c *Camera) orResting() (camera stage.Camera) {
	if camera.Reset(); c != nil {
		camera.Yaw, camera.Pitch, camera.Zoom, camera.Offset = c.Yaw, c.Pitch, c.Zoom, c.Offset
	}
	return camera
}

// A Request asks for the next picture, and says what the user has done since the last.
type Request struct {
	Setup         Setup
	Width, Height int
	Quality       float64
	Camera        *Camera
	Orbit, Pan    mgl32.Vec2
	Zoom          float64
	Paused        bool
	Milliseconds  float64
	Seek          *int
	// Afresh forgets what the user did during play, so that the seek plays with the present setup from the start.
	Afresh  bool
	Signals []string
	Drag    *mgl32.Vec2
}

// A Target is where the target is, in the world and in the picture.
type Target struct {
	Place mgl32.Vec3 `json:"place"`
	Point mgl32.Vec2 `json:"point"`
	// Visible is false if the target is out of view. Point is then on the edge that lies toward it.
	Visible bool `json:"visible"`
}

// Status is what the web page is told with each picture.
type Status struct {
	Tick      int     `json:"tick"`
	Behind    bool    `json:"behind"`
	Over      bool    `json:"over"`
	Live      int     `json:"live"`
	Parts     []int   `json:"parts"`
	Flat      bool    `json:"flat"`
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
	parts     []string
	census    census
	// steering is what the user has set last. It is not what the effect plays with after a seek into its history.
	steering Steering
	// signals have been given, and wait for a seek to end.
	signals []string
	// While seeking, wanted is the tick to reach. Unless exact is set, the playback settles for the tick that it reaches in one
	// time slice.
	wanted         int
	seeking, exact bool
	// loss says how the playground's limits have cut the effect short. It is kept through a replay, so that the user has time to
	// read it.
	loss string
}

// Play starts a scene, to be shown at a tick. It gets there with the signals that an earlier playback was given.
// If it is to show exactly that tick with the same setup, it also follows the steering that was played.
func Play(loaded *LoadedScene, earlier *Playback, tick int, exact bool) *Playback {
	p := &Playback{loaded: loaded, parts: loaded.parts(), steering: loaded.Setup.Steering, wanted: tick, seeking: true, exact: exact}
	if !exact {
		// Nothing is drawn before its first tick.
		p.wanted = max(tick, 1)
	}
	played := historyOf(p.steering)
	if earlier != nil && tick > 0 {
		if played = earlier.seeker.history; !exact || !earlier.steering.equal(p.steering) {
			played = played.throughout(p.steering)
		}
	}
	p.seeker.start(loaded, played)
	return p
}

// Next advances the effect, and returns the picture to draw. The picture is nil while a seek has yet to reach its tick.
func (p *Playback) Next(r Request) (*Picture, Status) {
	began := time.Now()
	camera := r.Camera.orResting()
	camera.Orbit(r.Orbit)
	camera.ZoomIn(r.Zoom)
	size := image.Pt(r.Width, r.Height)
	camera.Pan(p.loaded.subject, camera.View(p.loaded.subject, size, image.Rectangle{Max: size}), r.Pan)
	view := camera.View(p.loaded.subject, size, image.Rectangle{Max: size})
	if r.Drag != nil {
		place := stage.Slide(p.loaded.subject, view, p.seeker.TargetNow(), *r.Drag)
		r.Setup.Target = &place
	}
	p.move(r, began.Add(slice))

	status := Status{
		Tick: p.seeker.Tick, Behind: p.seeking, Over: p.seeker.Over(), Live: p.seeker.World.Len(),
		Simulated: time.Since(began).Seconds() * 1000, Camera: Camera{camera.Yaw, camera.Pitch, camera.Zoom, camera.Offset},
		Flat: p.loaded.subject.Flat,
	}
	if p.loaded.subject.Seeks() {
		place := p.seeker.TargetNow()
		_, visible := stage.Locate(view, place)
		status.Target = &Target{place, stage.Pin(view, place), visible}
	}
	if p.seeking {
		return nil, status
	}
	status.Parts = p.census.take(p.seeker.World, p.parts, r.Paused || status.Over)
	picture, cost := p.collector.collect(p.loaded, r.Setup, p.seeker.World, view)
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
	changed := !p.steering.equal(r.Setup.Steering)
	if p.steering = r.Setup.Steering; changed {
		p.loss = ""
	}
	switch {
	case r.Afresh && (changed || len(p.seeker.history) > 1 || len(p.seeker.history[0].signals) > 0):
		p.seeker.start(p.loaded, historyOf(p.steering))
	case changed && r.Paused:
		// A paused effect shows what the change would have made of this moment.
		if !p.seeking {
			p.wanted, p.seeking, p.exact = p.seeker.Tick, true, true
		}
		p.seeker.start(p.loaded, p.seeker.history.throughout(p.steering))
	case changed:
		p.seeker.record(p.steering, nil)
	}
	if r.Seek != nil {
		p.wanted, p.seeking, p.exact = *r.Seek, true, true
	}
	if p.seeking {
		p.seeking = !p.seeker.seek(p.wanted, deadline) && p.exact
	} else if !r.Paused && !p.seeker.Over() {
		p.seeker.advance(min(time.Duration(r.Milliseconds*1e6), longestFrame), deadline)
	}
	if p.signals = append(p.signals, r.Signals...); len(p.signals) > 0 && !p.seeking {
		p.seeker.record(p.steering, p.signals)
		p.signals = nil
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
