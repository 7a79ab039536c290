package anime

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Animation defines an effect in Go, for [NewLibrary]. Its fields are those of an anime block,
// which docs/fields.md describes. Unlike a file, it leaves V and Amb at 0 if they aren't given:
// that is black, at half strength.
type Animation struct {
	// Name is made of letters, digits and _.
	Name string
	// Tex is the path of a PNG, JPEG, GIF, BMP or WebP, or "builtin:NAME".
	Tex string
	// TexNumber, if it isn't 0, stands in place of Tex for the image that the host binds to
	// that number. With neither, and no mesh, the animation is not drawn.
	TexNumber int
	// Sheet, unless empty, is the path of the JSON that Aseprite or TexturePacker exports. It gives the frames and, unless
	// there is a Tex or a TexNumber, the image. Tag, unless empty, picks some of those frames.
	Sheet, Tag string
	// TexDevX and TexDevY are the sheet's columns and rows. 0 means 1.
	TexDevX, TexDevY int
	// NAnime is how many of the sheet's frames are in use. 0 means all.
	NAnime int
	// Raise moves the sprite toward the camera, for draw order and the depth test only.
	Raise float32
	// SizeW and SizeH are the starting width and height.
	SizeW, SizeH float32
	// V is the starting red, green and blue, 0 to 255. 128 shows the image as it is.
	V float32
	// Amb is the blend mode. Every value from BlendAlpha to 255 means BlendAlpha.
	Amb Blend
	// Mode is 1 to hide the sprite in a first-person view, and otherwise 0.
	Mode int
	// PreScript is the state before the first command.
	PreScript PreScript
	// Scripts are the commands of 1 to 4 scripts, without braces. In an [Error],
	// line numbers run on from one script to the next.
	Scripts []string
	// Params declares parameters for the whole library, each with its default from 0 to 1.
	Params map[string]float32

	// Facing is how the sprite is turned for drawing.
	Facing Facing
	// Stretch, with FacingVelocity, adds that many times a tick's motion to the height.
	Stretch float32
	// Nearest samples the image without smoothing, for pixel art.
	Nearest bool
	// Wrap makes red, green and blue wrap at 256 instead of clamping.
	Wrap bool
	// Flat makes throw, scatter, orbit, swirl, ball, disc, turn and noise work in the XY plane, for 2D games.
	Flat bool
	// Tint starts a child with its parent's colour in place of V.
	Tint bool
	// Attach keeps a child in the effect's moving frame.
	Attach bool
	// Inherit adds that many times the parent's motion to a child's speed.
	Inherit float32
	// Trail spreads the children of each emit evenly over the parent's motion.
	Trail bool

	// Mesh is the path of a Wavefront OBJ file, or "builtin:NAME", to draw in place of a quad.
	Mesh string
	// MeshNumber, if it isn't 0, stands in place of Mesh for the mesh that the host binds to that number.
	MeshNumber int
	// Solid makes the sprite opaque and shaded, and has it write depth.
	Solid bool
	// Align keeps the axes that the sprite was born on.
	Align bool
	// Pivot is the point of the image that is at the position: 0,0 is the centre, and 0,-1 the middle of the bottom edge.
	Pivot mgl32.Vec2
	// Tile, unless 0, repeats a ribbon's image at that length.
	Tile float32
	// Crossfade blends each frame into the next.
	Crossfade bool
	// Glow multiplies the colour, past 1.0 on a target that can hold it. 0 means 1.
	Glow float32
	// Soft fades the sprite within that distance of what is behind it, and of the camera.
	Soft float32
	// Distort shifts the picture behind the sprite by up to that share of the screen's height, as its image says.
	Distort float32
	// Rect, unless empty, is the part of the image, in pixels, that is the sheet.
	Rect image.Rectangle
	// Layer draws the sprite after all of lower layers, whatever its depth.
	Layer int
	// Range, unless 0, is how far from every viewer an effect that starts with this animation sleeps: see [World.SetViewers].
	Range float32

	// Follow makes a child move with its parent sprite while that lives.
	Follow bool
	// Radius is how far from its centre the sprite meets colliders.
	Radius float32
	// Wind is the share of the world's wind that the sprite drifts with.
	Wind float32

	// Lit is the share of the colour that takes the scene's light.
	Lit float32
	// NoFog is how much of the fog the sprite is spared, from 0 to 1. It is 1 less a file's fog field.
	NoFog float32
	// Erode makes alpha eat the image rather than fade it, over a band as wide as ErodeSoft.
	Erode     bool
	ErodeSoft float32
	// Edge, unless nil, is the colour of that band.
	Edge color.Color
	// Scroll slides the image by so many of its widths and heights a tick.
	Scroll mgl32.Vec2
	// Times repeats the image across and down. 0 means 1.
	Times mgl32.Vec2
	// Mask is a second image, unless it is zero.
	Mask Mask
	// Ramp, unless empty, names a gradient that recolours the image by its brightness.
	Ramp string
	// Fill uses only the image's alpha.
	Fill bool
	// Rim makes a mesh show most at its outline or, if it is negative, least.
	Rim float32
	// Shader, unless 0, is the number of a function that the game binds in its renderer.
	Shader int

	// Declarations is source text, as in a file, that is added to the library. It holds what has no field here: constants,
	// curves, gradients, parameters of any kind, and copies that are like another animation, which may be one made in Go.
	// An Animation that has Declarations, and no Name and no Scripts, adds nothing else.
	Declarations string
}

// Mask is a second image for an [Animation]. Its brightness multiplies alpha, or feeds Erode.
type Mask struct {
	// Tex, TexNumber, Scroll and Times are as an Animation's.
	Tex           string
	TexNumber     int
	Scroll, Times mgl32.Vec2
	// Warp, unless 0, makes the mask's red and green shift the first image instead.
	Warp float32
}

// PreScript is a sprite's state before its first command.
type PreScript struct {
	// Pos is the starting position, and Speed the starting speed in units a tick.
	Pos, Speed mgl32.Vec3
	// ScrNum picks the script and SAnim the starting frame. Both count from 0.
	ScrNum, SAnim int
}

// Facing is how a sprite is turned for drawing.
type Facing uint8

const (
	// FacingCamera makes a billboard.
	FacingCamera Facing = iota
	// FacingVelocity lays the sprite's height along its motion on screen.
	FacingVelocity
	// FacingGround lays the sprite flat in the XZ plane of its frame.
	FacingGround
	// FacingRibbon joins the sprites that one parent started into a smooth strip.
	FacingRibbon
	// FacingUpright turns the sprite toward the camera only about Y.
	FacingUpright
	// FacingEye turns the sprite toward the eye's position, whichever way that looks.
	FacingEye
	// FacingTumble turns the sprite by its angle about a random axis of its own.
	FacingTumble
)
