package anime

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/sim/host"
)

// A View is a camera, and what it may see.
type View struct {
	// View and Projection take world coordinates to OpenGL's clip space. A zero matrix stands
	// for the identity. Sprites are upright on screen whichever way these turn the world.
	View, Projection mgl32.Mat4
	// FirstPerson hides the sprites with mode 1, unless their effect has an owner other than Owner.
	FirstPerson bool
	// Owner is the player whose view this is.
	Owner uint64
	// Areas is a bit mask of the map areas in view. 0 means all.
	Areas uint32
	// PixelSnap, unless zero, is the viewport's size, and puts sprites on whole pixels of it. The camera is rounded
	// apart from the sprites, so they keep their spacing as it glides.
	PixelSnap image.Point
	// Planar lays images in the world's XY plane, so that they turn with it as a 2D camera turns.
	Planar bool
	// Tilt shows the scripts' ground, which is XZ, in a 2D view: a point that is 1 further along -Z is drawn that much higher.
	// At 0 the ground is edge-on, at 1 a ground sprite has its own shape, and about 0.6 suits most top-down games.
	Tilt float32
	// SortByY draws, within a layer, the effects whose origin is lower on the screen later.
	SortByY bool
	// Cull leaves out the sprites, and the whole ribbons, that lie outside the view. The picture is the same.
	Cull bool
	// Layers, unless zero, leaves out every other layer. A layer is the animation's plus SpawnOptions.Layer.
	Layers LayerRange
	// Rewind draws that share of a tick before the last, from 0 to 1, for a game that calls [World.Step] at a fixed rate and
	// draws more often. Use 1 minus the share of a tick that has passed since the Step. It does nothing after [World.Update].
	// Once a world has been collected with a Rewind above 0, a Rewind of 0 follows on smoothly from one just above 0.
	Rewind float32
	// Lighting, unless nil, is the scene's light and fog. Collect copies it.
	Lighting *Lighting
}

// A LayerRange is the layers from From up to, but not including, To. The zero LayerRange is all of them.
type LayerRange struct{ From, To int }

// View2D returns the view of a 2D game whose world coordinates are pixels:
// the origin at the top left, x to the right and y down. A script's +Y is then down too, unless the world has Config.YDown.
func View2D(width, height int) View {
	const depth = 1 << 16
	return View{View: mgl32.Ident4(), Projection: mgl32.Ortho(0, float32(width), float32(height), 0, -depth, depth)}
}

// Collect fills frame with the sprites that view shows: by layer, then back to front, and at one depth
// oldest first. Two sprites that are both add or quarter may come in either order, which doesn't show.
// To draw one world in several views, collect a frame for each. A nil frame is ignored.
//
// Collecting never changes the simulation.
func (w *World) Collect(frame *Frame, view View) {
	if frame == nil {
		return
	}
	w.inside().Collect(frame.contents(), &host.View{
		View: view.View, Projection: view.Projection, FirstPerson: view.FirstPerson, Owner: view.Owner, Areas: view.Areas,
		PixelSnap: view.PixelSnap, Planar: view.Planar, Tilt: view.Tilt, SortByY: view.SortByY, Cull: view.Cull,
		Layers: host.LayerRange(view.Layers), Rewind: view.Rewind,
	})
	view.Lighting.copyTo(frame.contents(), &view.View)
}
