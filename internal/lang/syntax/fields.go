package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/anime/anime/internal/asset/material"
)

// A field describes one field of an animation. The parser, the printer, the editors and Go literals all work from the same
// table of them.
type field struct {
	name  string
	usage string
	// least and most are how many numbers it takes. A field that takes none is a flag.
	least, most int
	rule        rule
	// words are the names of the values 0, 1, 2 and so on, but see valueOf. If onlyWords is set, a source must use a name and not a number.
	words     []string
	onlyWords bool
	set       func(a *Animation, v []float64)
	get       func(a *Animation) []float64
	// asset is set for a field such as tex, whose value may be a string instead of a number.
	asset func(a *Animation) *Asset
	// onlyText is set, with asset, for a field whose value can only be a string, and is never built in.
	onlyText bool
	// gradient is set, in place of set and get, for a field whose value is a gradient's name.
	gradient func(a *Animation) **Curve
	// given is set for a field that means something even with the value 0. It reports whether the animation has it.
	given func(a *Animation) bool

	meaning      string
	wordMeanings []string
}

const (
	maxSheetSide = 256
	// BuiltinPrefix marks a texture or a mesh as one of the engine's own.
	BuiltinPrefix = "builtin:"
)

// fields are in the order in which Print writes them.
var fields = []*field{
	assetField("mesh", "file.obj", func(a *Animation) *Asset { return &a.Mesh.Asset }).
		means("Draws a mesh instead of a quad: a Wavefront OBJ, a generated one, or the one that the game binds to that number."),
	assetField("tex", "file.png", func(a *Animation) *Asset { return &a.Texture.Asset }).
		means("The image: a PNG, JPEG, GIF, BMP or WebP relative to this file, a generated one, or the one that the game binds to that number. Without a tex or a mesh, the sprite is not drawn."),
	{name: "sheet", usage: `sheet "file.json"`, least: 1, most: 1, onlyText: true, asset: func(a *Animation) *Asset { return &a.SheetFile },
		meaning: "Takes the image and its frames from the JSON that Aseprite or TexturePacker exports. A tex takes the place of its image."},
	{name: "tag", usage: `tag "name"`, least: 1, most: 1, onlyText: true, asset: func(a *Animation) *Asset { return &a.Tag },
		meaning: "Uses only that tag's frames of the sheet, in the tag's order."},
	{name: "rect", usage: "rect x,y,w,h", least: 4, most: 4, rule: count,
		set: func(a *Animation, v []float64) { a.Rect = [4]int{int(v[0]), int(v[1]), int(v[2]), int(v[3])} },
		get: func(a *Animation) []float64 {
			return []float64{float64(a.Rect[0]), float64(a.Rect[1]), float64(a.Rect[2]), float64(a.Rect[3])}
		},
		meaning: "The part of the image, in pixels, that is the sheet."},
	{name: "texdev", usage: "texdev columns,rows", least: 2, most: 2, rule: rule{min: 1, max: maxSheetSide, whole: true},
		set:     func(a *Animation, v []float64) { a.Columns, a.Rows = int(v[0]), int(v[1]) },
		get:     func(a *Animation) []float64 { return []float64{float64(a.Columns), float64(a.Rows)} },
		meaning: "The sheet's columns and rows. Frame 0 is at the top left, and frames run along the rows."},
	scalarField("n_anime", rule{min: 1, max: maxSheetSide * maxSheetSide, whole: true}, func(a *Animation) *int { return &a.Frames }).
		means("How many of the sheet's cells are frames. By default all are."),
	scalarField("raise", anyNumber, func(a *Animation) *float32 { return &a.Raise }).
		means("Sorts and depth-tests the sprite as if it were that much nearer the camera. It doesn't move."),
	{name: "size", usage: "size w[,h]", least: 1, most: 2, rule: anyNumber,
		set:     func(a *Animation, v []float64) { a.Width, a.Height = narrow(v[0]), narrow(v[len(v)-1]) },
		get:     func(a *Animation) []float64 { return slices.Compact([]float64{float64(a.Width), float64(a.Height)}) },
		meaning: "The full width and height. One number sets both."},
	scalarField("v", rule{max: math.MaxUint8}, func(a *Animation) *float32 { return &a.V }).
		means("The starting red, green and blue, 0 to 255. The default, 128, means 1.0."),
	blendField,
	scalarField("mode", rule{max: 1, whole: true}, func(a *Animation) *uint8 { return &a.Mode }).
		means("1 hides the sprite in a first-person view. It still runs and gives light."),
	wordField("facing", []string{"camera", "velocity", "ground", "ribbon", "upright", "eye", "tumble"},
		func(a *Animation) int { return int(a.Facing) }, func(a *Animation, i int) { a.Facing = material.Facing(i) }).
		means("How the sprite is turned. The default is camera.",
			"Faces the screen.",
			"Lays its height along its motion.",
			"Lies in the XZ plane of its axes.",
			"Is joined to its parent's other children, in one strip.",
			"Stands along Y, and turns toward the eye only about that.",
			"Faces the eye's position, whichever way the head turns.",
			"Turns by its angle about a random axis of its own."),
	scalarField("stretch", anyNumber.of(duration), func(a *Animation) *float32 { return &a.Stretch }).
		means("With facing velocity, the height grows by that many times one tick's motion."),
	scalarField("layer", wholeNumber, func(a *Animation) *int { return &a.Layer }).
		means("Is drawn after all the sprites of lower layers, whatever its depth."),
	scalarField("range", length, func(a *Animation) *float32 { return &a.Range }).
		means("The effect sleeps while it is further than this from every viewer. Only the first sprite's counts."),
	scalarField("tile", length, func(a *Animation) *float32 { return &a.Tile }).
		means("Repeats a ribbon's image at that length, where it would stretch along all of it."),
	pairField("pivot", "x,y", anyNumber, func(a *Animation) *[2]float32 { return &a.Pivot }).
		means("The point of the image that is at the position: 0,0 is the centre, and 0,-1 the middle of the bottom edge."),
	scalarField("glow", notNegative, func(a *Animation) *float32 { return &a.Glow }).
		means("Multiplies the colour, past 1.0 on a target that can hold it, so that it blooms."),
	scalarField("soft", notNegative, func(a *Animation) *float32 { return &a.Soft }).
		means("Fades within that distance of what is behind it, and of the camera."),
	scalarField("distort", rule{min: -1, max: 1}, func(a *Animation) *float32 { return &a.Distort }).
		means("Is not drawn, but shifts the picture behind it by up to that share of the screen's height, as its image says."),
	wordField("filter", []string{"linear", "nearest"},
		func(a *Animation) int { return bit(a.Nearest) }, func(a *Animation, i int) { a.Nearest = i == 1 }).
		means("How the image is sampled. The default is linear.",
			"Blends neighbouring pixels.",
			"Keeps pixel art sharp."),
	scalarField("inherit", anyNumber, func(a *Animation) *float32 { return &a.Inherit }).
		means("As a child, it gains that share of its parent's motion as speed."),
	flagField("crossfade", func(a *Animation) *bool { return &a.Crossfade }).
		means("Blends each frame into the next."),
	flagField("solid", func(a *Animation) *bool { return &a.Solid }).
		means("Is opaque, writes depth, and is shaded by one light."),
	flagField("align", func(a *Animation) *bool { return &a.Align }).
		means("Keeps the axes that it was born on: the effect's, or a hit's."),
	flagField("wrap", func(a *Animation) *bool { return &a.Wrap }).
		means("Red, green and blue wrap at 256 instead of clamping."),
	flagField("flat", func(a *Animation) *bool { return &a.Flat }).
		means("scatter, throw, orbit, swirl, ball, disc, turn and noise work in the XY plane, for 2D."),
	flagField("tint", func(a *Animation) *bool { return &a.Tint }).
		means("As a child, it takes its parent's red, green and blue instead of v."),
	flagField("attach", func(a *Animation) *bool { return &a.Attach }).
		means("As a child, it keeps moving with the effect's matrix."),
	flagField("trail", func(a *Animation) *bool { return &a.Trail }).
		means("As a parent, it spaces the children of each emit evenly along the way it came."),
	flagField("follow", func(a *Animation) *bool { return &a.Follow }).
		means("As a child, it moves with its parent sprite while that lives, and is then left behind."),
	scalarField("radius", notNegative, func(a *Animation) *float32 { return &a.Radius }).
		means("It meets colliders that far from its centre."),
	scalarField("wind", anyNumber, func(a *Animation) *float32 { return &a.Wind }).
		means("It drifts with that share of the world's wind."),
	scalarField("lit", share, func(a *Animation) *float32 { return &a.Shading.Lit }).
		means("That share of the colour takes the scene's light."),
	scalarField("fog", share, func(a *Animation) *float32 { return &a.Shading.Fog }).
		means("How much the fog takes it. The default is 1."),
	{name: "erode", usage: "erode softness", least: 1, most: 1, rule: share,
		set:     func(a *Animation, v []float64) { a.Shading.Erodes, a.Shading.Erode = true, narrow(v[0]) },
		get:     func(a *Animation) []float64 { return []float64{float64(a.Shading.Erode)} },
		given:   func(a *Animation) bool { return a.Shading.Erodes },
		meaning: "Alpha eats the image rather than fading it, over a band that wide."},
	{name: "edge", usage: `edge "#rrggbb" or edge r,g,b[,a]`, least: 3, most: 4, rule: rule{max: math.MaxUint8, color: true},
		set: func(a *Animation, v []float64) {
			a.Shading.Edge[3] = 1
			for i, level := range v {
				a.Shading.Edge[i] = narrow(level / fullLevel)
			}
		},
		get: func(a *Animation) (v []float64) {
			for _, level := range a.Shading.Edge {
				v = append(v, float64(level)*fullLevel)
			}
			return v
		},
		meaning: "The colour of the band over which erode eats the image."},
	pairField("scroll", "u,v", speed, func(a *Animation) *[2]float32 { return &a.Shading.Tiling.Scroll }).
		means("Slides the image by so many of its widths and heights a tick. It wraps within its frame."),
	pairField("times", "u,v", anyNumber, func(a *Animation) *[2]float32 { return &a.Shading.Tiling.Times }).
		means("Repeats the image that many times across and down."),
	{name: "ramp", usage: "ramp GRADIENT", onlyWords: true, gradient: func(a *Animation) **Curve { return &a.Shading.Ramp },
		meaning: "Recolours the image by its brightness, before the sprite's colour."},
	flagField("fill", func(a *Animation) *bool { return &a.Shading.Fill }).
		means("Uses only the image's alpha, for a hit flash or a silhouette."),
	scalarField("rim", anyNumber, func(a *Animation) *float32 { return &a.Shading.Rim }).
		means("A mesh shows most at its outline, the more so the higher this is. Below 0, its outline fades instead."),
	{name: "shader", usage: "shader NUMBER", least: 1, most: 1, rule: boundNumber,
		set:     func(a *Animation, v []float64) { a.Shading.HasShader, a.Shading.Shader = true, int(v[0]) },
		get:     func(a *Animation) []float64 { return []float64{float64(a.Shading.Shader)} },
		given:   func(a *Animation) bool { return a.Shading.HasShader },
		meaning: "Passes its colour through the function that the game binds to that number."},
}

// boundNumber is the rule for the number that the game binds an image, a mesh or a shader to.
var boundNumber = rule{max: math.MaxInt32, whole: true}

var blendField = scalarField("amb", byteValue, func(a *Animation) *uint16 { return &a.Amb }).
	orWords("half", "add", "sub", "quarter", "alpha", "screen", "multiply").
	means("The blend mode. The default is alpha.",
		"Half the background and half the sprite.",
		"Adds light, as fire and sparks do.",
		"Takes light away.",
		"Adds a quarter as much light.",
		"Covers the background, as smoke does.",
		"Adds light, but less where the background is bright, so that it never burns out.",
		"Darkens and tints the background, as a stain or a shadow does.")

// valueOf returns the number that one of the field's words stands for.
func (f *field) valueOf(word string) float64 {
	switch word {
	case "screen":
		return material.AmbScreen
	case "multiply":
		return material.AmbMultiply
	}
	return float64(slices.Index(f.words, word))
}

// wordOf returns the field's word for a number, or "".
func (f *field) wordOf(v float64) string {
	for _, word := range f.words {
		if f.valueOf(word) == v {
			return word
		}
	}
	return ""
}

var maskFields = []*field{
	assetField("tex", "file.png", func(a *Animation) *Asset { return &a.Shading.Mask.Texture.Asset }).
		means("The mask's image. Its brightness multiplies alpha, or feeds erode."),
	pairField("scroll", "u,v", speed, func(a *Animation) *[2]float32 { return &a.Shading.Mask.Tiling.Scroll }).
		means("Slides the mask by so many of its widths and heights a tick."),
	pairField("times", "u,v", anyNumber, func(a *Animation) *[2]float32 { return &a.Shading.Mask.Tiling.Times }).
		means("Repeats the mask that many times across and down."),
	scalarField("warp", anyNumber, func(a *Animation) *float32 { return &a.Shading.Mask.Warp }).
		means("The mask's red and green shift the first image by up to that much, and leave alpha alone."),
}

// fieldsOf returns the fields of a section, or those of the animation itself for "".
func fieldsOf(section string) []*field {
	switch section {
	case "pre_script":
		return preScriptFields
	case "mask":
		return maskFields
	}
	return fields
}

var preScriptFields = []*field{
	vectorField("pos", anyNumber, func(a *Animation) *[3]float32 { return &a.Pre.Pos }).
		means("The starting position."),
	vectorField("speed", speed, func(a *Animation) *[3]float32 { return &a.Pre.Speed }).
		means("The starting speed, in units a tick."),
	scalarField("scr_num", count, func(a *Animation) *int { return &a.Pre.Script }).
		means("The script that it starts on, counted from 0."),
	scalarField("s_anim", count, func(a *Animation) *int { return &a.Pre.Frame }).
		means("The frame that it starts on."),
}

func findField(table []*field, name string) *field {
	if i := slices.IndexFunc(table, func(f *field) bool { return f.name == name }); i >= 0 {
		return table[i]
	}
	return nil
}

func fieldNames(table []*field) []string {
	names := make([]string, len(table))
	for i, f := range table {
		names[i] = f.name
	}
	return names
}

// scalarField and the other constructors aren't inlined, because each call would add copies of their closures to a game.
//
//go:noinline
func scalarField[T int | uint8 | uint16 | float32](name string, r rule, place func(*Animation) *T) *field {
	return &field{name: name, usage: name + " NUMBER", least: 1, most: 1, rule: r,
		set: func(a *Animation, v []float64) { *place(a) = T(narrow(v[0])) },
		get: func(a *Animation) []float64 { return []float64{float64(*place(a))} }}
}

//go:noinline
func assetField(name, file string, place func(*Animation) *Asset) *field {
	return &field{name: name, usage: fmt.Sprintf(`%s %q, %[1]s "builtin:NAME" or %[1]s NUMBER`, name, file),
		least: 1, most: 1, rule: boundNumber, asset: place,
		given: func(a *Animation) bool { return place(a).Kind != NoAsset },
		set:   func(a *Animation, v []float64) { place(a).Kind, place(a).Number = NumberedAsset, int(v[0]) },
		get:   func(a *Animation) []float64 { return []float64{float64(place(a).Number)} }}
}

func (f *field) means(meaning string, ofWords ...string) *field {
	f.meaning, f.wordMeanings = meaning, ofWords
	return f
}

func (f *field) orWords(words ...string) *field {
	f.words = words
	f.usage += " or " + f.name + " " + strings.Join(words, "|")
	return f
}

//go:noinline
func wordField(name string, words []string, get func(*Animation) int, set func(*Animation, int)) *field {
	return &field{name: name, usage: name + " " + strings.Join(words, "|"), least: 1, most: 1,
		rule: rule{max: float64(len(words) - 1), whole: true}, words: words, onlyWords: true,
		set: func(a *Animation, v []float64) { set(a, int(v[0])) },
		get: func(a *Animation) []float64 { return []float64{float64(get(a))} }}
}

//go:noinline
func flagField(name string, place func(*Animation) *bool) *field {
	return &field{name: name, usage: name,
		set: func(a *Animation, _ []float64) { *place(a) = true },
		get: func(a *Animation) []float64 { return []float64{float64(bit(*place(a)))} }}
}

//go:noinline
func vectorField(name string, r rule, place func(*Animation) *[3]float32) *field {
	return &field{name: name, usage: name + " x,y,z", least: 3, most: 3, rule: r,
		set: func(a *Animation, v []float64) { *place(a) = [3]float32{narrow(v[0]), narrow(v[1]), narrow(v[2])} },
		get: func(a *Animation) []float64 {
			v := place(a)
			return []float64{float64(v[0]), float64(v[1]), float64(v[2])}
		}}
}

//go:noinline
func pairField(name, operands string, r rule, place func(*Animation) *[2]float32) *field {
	return &field{name: name, usage: name + " " + operands, least: 2, most: 2, rule: r,
		set: func(a *Animation, v []float64) { *place(a) = [2]float32{narrow(v[0]), narrow(v[1])} },
		get: func(a *Animation) []float64 { return []float64{float64(place(a)[0]), float64(place(a)[1])} }}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
