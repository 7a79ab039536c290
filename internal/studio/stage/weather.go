package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
)

// Weather is the light and the fog of a stage. The zero Weather is a clear dusk.
type Weather struct {
	Backdrop Backdrop
	// Sun goes from 0, for the backdrop's own light, to 1, for full sunshine.
	// Fog goes from 0, for none, to 1, which just hides the far side of the subject.
	Sun, Fog float32
}

// share limits a control to its range. A NaN counts as 0.
func share(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// Palette returns the stage's colours in this weather.
func (w Weather) Palette() Palette {
	p, sun := palettes[w.Backdrop], share(w.Sun)
	brighten := func(color *mgl32.Vec3, to mgl32.Vec3) { *color = color.Add(to.Sub(*color).Mul(sun)) }
	brighten(&p.Ambient, noon.Ambient)
	brighten(&p.Sun, noon.Sun)
	if !w.Backdrop.Bare() {
		brighten(&p.Horizon, noon.Horizon)
		brighten(&p.Zenith, noon.Zenith)
		brighten(&p.Fog, noon.Fog)
		p.Stone += (noon.Stone - p.Stone) * sun
	}
	return p
}

// The fog begins fogLead of the subject's radii before its centre. At its thickest, it is complete one radius behind the centre.
const fogLead = 2

// Lighting returns the Lighting for a view of a subject. The effect's own lights, from World.Lights, are its lamps.
//
// The fog is placed round the subject, so it takes as much of it however far away the camera is.
func (w Weather) Lighting(s Subject, view anime.View, lights []anime.Light) *anime.Lighting {
	p := w.Palette()
	l := &anime.Lighting{Ambient: p.Ambient, Sun: p.Sun, SunDirection: mgl32.Vec3{-0.48, 0.72, 0.5}, Lights: lights, FogColor: p.Fog}
	switch {
	case w.Backdrop.Bare():
		l.SunDirection = mgl32.Vec3{0.36, 0.8, 0.48}
	case s.Flat:
		// The sun must fall on the wall behind a 2D effect as steeply as it falls on a floor.
		l.SunDirection = mgl32.Vec3{-0.48, 0.5, 0.72}
	}
	if fog := share(w.Fog); fog > 0 {
		center := mgl32.TransformCoordinate(s.Center, view.View)
		distance := center.Len()
		if s.Flat {
			distance = max(-center.Z(), 0)
		}
		l.FogStart = distance - fogLead*s.Radius()
		l.FogEnd = l.FogStart + (fogLead+1)*s.Radius()/fog
	}
	return l
}
