package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/anime/anime/internal/asset/material"
)

// A field describes one field of an animation. The parser, the printer, the editors and Go literals all work from the same
// table of them. Their help texts are in meanings.go.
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
}

const (
	maxSheetSide = 256
	// BuiltinPrefix marks a texture or a mesh as one of the engine's own.
	BuiltinPrefix = "builtin:"
)

// fields are in the order in which Print writes them.
var fields = []*field{
	assetField("mesh", "file.obj", func(a *Animation) *Asset { return &a.Mesh.Asset }),
	assetField("tex", "file.png", func(a *Animation) *Asset { return &a.Texture.Asset }),
	{name: "sheet", usage: `sheet "file.json"`, least: 1, most: 1, onlyText: true, asset: func(a *Animation) *Asset { return &a.SheetFile }},
	{name: "tag", usage: `tag "name"`, least: 1, most: 1, onlyText: true, asset: func(a *Animation) *Asset { return &a.Tag }},
	{name: "rect", usage: "rect x,y,w,h", least: 4, most: 4, rule: count,
		set: func(a *Animation, v []float64) { a.Rect = [4]int{int(v[0]), int(v[1]), int(v[2]), int(v[3])} },
		get: func(a *Animation) []float64 {
			return []float64{float64(a.Rect[0]), float64(a.Rect[1]), float64(a.Rect[2]), float64(a.Rect[3])}
		}},
	{name: "texdev", usage: "texdev columns,rows", least: 2, most: 2, rule: rule{min: 1, max: maxSheetSide, whole: true},
		set: func(a *Animation, v []float64) { a.Columns, a.Rows = int(v[0]), int(v[1]) },
		get: func(a *Animation) []float64 { return []float64{float64(a.Columns), float64(a.Rows)} }},
	scalarField("n_anime", rule{min: 1, max: maxSheetSide * maxSheetSide, whole: true}, func(a *Animation) *int { return &a.Frames }),
	scalarField("raise", anyNumber, func(a *Animation) *float32 { return &a.Raise }),
	{name: "size", usage: "size w[,h]", least: 1, most: 2, rule: anyNumber,
		set: func(a *Animation, v []float64) { a.Width, a.Height = narrow(v[0]), narrow(v[len(v)-1]) },
		get: func(a *Animation) []float64 { return slices.Compact([]float64{float64(a.Width), float64(a.Height)}) }},
	scalarField("v", rule{max: math.MaxUint8}, func(a *Animation) *float32 { return &a.V }),
	blendField,
	scalarField("mode", rule{max: 1, whole: true}, func(a *Animation) *uint8 { return &a.Mode }),
	wordField("facing", []string{"camera", "velocity", "ground", "ribbon", "upright", "eye", "tumble"},
		func(a *Animation) int { return int(a.Facing) }, func(a *Animation, i int) { a.Facing = material.Facing(i) }),
	scalarField("stretch", anyNumber.of(duration), func(a *Animation) *float32 { return &a.Stretch }),
	scalarField("layer", wholeNumber, func(a *Animation) *int { return &a.Layer }),
	scalarField("range", length, func(a *Animation) *float32 { return &a.Range }),
	scalarField("tile", length, func(a *Animation) *float32 { return &a.Tile }),
	pairField("pivot", "x,y", anyNumber, func(a *Animation) *[2]float32 { return &a.Pivot }),
	scalarField("glow", notNegative, func(a *Animation) *float32 { return &a.Glow }),
	scalarField("soft", notNegative, func(a *Animation) *float32 { return &a.Soft }),
	scalarField("distort", rule{min: -1, max: 1}, func(a *Animation) *float32 { return &a.Distort }),
	wordField("filter", []string{"linear", "nearest"},
		func(a *Animation) int { return bit(a.Nearest) }, func(a *Animation, i int) { a.Nearest = i == 1 }),
	scalarField("inherit", anyNumber, func(a *Animation) *float32 { return &a.Inherit }),
	flagField("crossfade", func(a *Animation) *bool { return &a.Crossfade }),
	flagField("solid", func(a *Animation) *bool { return &a.Solid }),
	flagField("align", func(a *Animation) *bool { return &a.Align }),
	flagField("wrap", func(a *Animation) *bool { return &a.Wrap }),
	flagField("flat", func(a *Animation) *bool { return &a.Flat }),
	flagField("tint", func(a *Animation) *bool { return &a.Tint }),
	flagField("attach", func(a *Animation) *bool { return &a.Attach }),
	flagField("trail", func(a *Animation) *bool { return &a.Trail }),
	flagField("follow", func(a *Animation) *bool { return &a.Follow }),
	scalarField("radius", notNegative, func(a *Animation) *float32 { return &a.Radius }),
	scalarField("wind", anyNumber, func(a *Animation) *float32 { return &a.Wind }),
	scalarField("lit", share, func(a *Animation) *float32 { return &a.Shading.Lit }),
	scalarField("fog", share, func(a *Animation) *float32 { return &a.Shading.Fog }),
	{name: "erode", usage: "erode softness", least: 1, most: 1, rule: share,
		set:   func(a *Animation, v []float64) { a.Shading.Erodes, a.Shading.Erode = true, narrow(v[0]) },
		get:   func(a *Animation) []float64 { return []float64{float64(a.Shading.Erode)} },
		given: func(a *Animation) bool { return a.Shading.Erodes }},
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
		}},
	pairField("scroll", "u,v", speed, func(a *Animation) *[2]float32 { return &a.Shading.Tiling.Scroll }),
	pairField("times", "u,v", anyNumber, func(a *Animation) *[2]float32 { return &a.Shading.Tiling.Times }),
	{name: "ramp", usage: "ramp GRADIENT", onlyWords: true, gradient: func(a *Animation) **Curve { return &a.Shading.Ramp }},
	flagField("fill", func(a *Animation) *bool { return &a.Shading.Fill }),
	scalarField("rim", anyNumber, func(a *Animation) *float32 { return &a.Shading.Rim }),
	{name: "shader", usage: "shader NUMBER", least: 1, most: 1, rule: boundNumber,
		set:   func(a *Animation, v []float64) { a.Shading.HasShader, a.Shading.Shader = true, int(v[0]) },
		get:   func(a *Animation) []float64 { return []float64{float64(a.Shading.Shader)} },
		given: func(a *Animation) bool { return a.Shading.HasShader }},
}

// boundNumber is the rule for the number that the game binds an image, a mesh or a shader to.
var boundNumber = rule{max: math.MaxInt32, whole: true}

var blendField = scalarField("amb", byteValue, func(a *Animation) *uint16 { return &a.Amb }).
	orWords("half", "add", "sub", "quarter", "alpha", "screen", "multiply")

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
	assetField("tex", "file.png", func(a *Animation) *Asset { return &a.Shading.Mask.Texture.Asset }),
	pairField("scroll", "u,v", speed, func(a *Animation) *[2]float32 { return &a.Shading.Mask.Tiling.Scroll }),
	pairField("times", "u,v", anyNumber, func(a *Animation) *[2]float32 { return &a.Shading.Mask.Tiling.Times }),
	scalarField("warp", anyNumber, func(a *Animation) *float32 { return &a.Shading.Mask.Warp }),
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
	vectorField("pos", anyNumber, func(a *Animation) *[3]float32 { return &a.Pre.Pos }),
	vectorField("speed", speed, func(a *Animation) *[3]float32 { return &a.Pre.Speed }),
	scalarField("scr_num", count, func(a *Animation) *int { return &a.Pre.Script }),
	scalarField("s_anim", count, func(a *Animation) *int { return &a.Pre.Frame }),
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
