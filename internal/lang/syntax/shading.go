package syntax

// Shading holds the fields that say how an animation's image becomes a colour.
type Shading struct {
	// Lit is the share of the colour that takes the scene's light, and Fog how much the fog takes it.
	Lit, Fog float32
	// Erodes says that alpha eats the image, over a band as wide as Erode.
	Erodes bool
	Erode  float32
	// Edge is the colour of that band, in which 1 is the full value. It is all 0 if there is no edge field.
	Edge [4]float32
	// Tiling slides and repeats the image.
	Tiling Tiling
	Mask   Mask
	// Ramp is nil, or a gradient that recolours the image by its brightness.
	Ramp *Curve
	Fill bool
	Rim  float32
	// HasShader says that Shader is the number of one of the game's functions.
	HasShader bool
	Shader    int
}

// Tiling holds a scroll, in widths and heights of the image a tick, and how many times the image repeats.
type Tiling struct{ Scroll, Times [2]float32 }

// A Mask is a second image. There is none if its Texture is NoAsset.
type Mask struct {
	Texture Texture
	Tiling  Tiling
	Warp    float32
}

var defaultShading = Shading{Fog: 1, Tiling: Tiling{Times: [2]float32{1, 1}}, Mask: Mask{Tiling: Tiling{Times: [2]float32{1, 1}}}}
