package anime

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// addTo gives the animation to a loader, which puts it through the same checks as a file's.
func (a *Animation) addTo(loader *load.Loader) {
	file := "Animation(" + a.Name + ")"
	if a.Declarations == "" || a.Name != "" || len(a.Scripts) > 0 {
		d := draft{syntax.NewDraft(file, a.Name)}
		d.setImage(a)
		d.setShading(a)
		d.setBehavior(a)
		loader.AddDraft(d.Draft)
	}
	if a.Declarations != "" {
		loader.AddText(file+".Declarations", a.Declarations)
	}
}

type draft struct{ *syntax.Draft }

func (d draft) set(field string, values ...float32) {
	wide := make([]float64, len(values))
	for i, v := range values {
		wide[i] = float64(v)
	}
	d.Set(field, wide...)
}

// setIf gives a field only if the condition holds. With no values, the field is a flag.
func (d draft) setIf(condition bool, field string, values ...float32) {
	if condition {
		d.set(field, values...)
	}
}

func (d draft) setAsset(field, path string, number int) {
	if path != "" {
		d.SetAsset(field, path)
	}
	if number != 0 {
		d.Set(field, float64(number))
	}
}

func (d draft) setImage(a *Animation) {
	d.setAsset("tex", a.Tex, a.TexNumber)
	d.setAsset("mesh", a.Mesh, a.MeshNumber)
	if r := a.Rect; r != (image.Rectangle{}) {
		d.Set("rect", float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()), float64(r.Dy()))
	}
	d.setAsset("sheet", a.Sheet, 0)
	d.setAsset("tag", a.Tag, 0)
	if a.TexDevX != 0 || a.TexDevY != 0 {
		d.Set("texdev", float64(cmp.Or(a.TexDevX, 1)), float64(cmp.Or(a.TexDevY, 1)))
	}
	if a.NAnime != 0 {
		d.Set("n_anime", float64(a.NAnime))
	}
	d.setIf(a.Tile != 0, "tile", a.Tile)
	d.Set("layer", float64(a.Layer))
	d.set("pivot", a.Pivot[:]...)
	d.set("raise", a.Raise)
	d.set("size", a.SizeW, a.SizeH)
	d.Set("mode", float64(a.Mode))
	d.Set("facing", float64(a.Facing))
	d.set("stretch", a.Stretch)
	d.setIf(a.Nearest, "filter", 1)
	d.setIf(a.Align, "align")
	d.setIf(a.Crossfade, "crossfade")
}

func (d draft) setShading(a *Animation) {
	d.set("v", a.V)
	switch int(a.Amb) {
	case material.AmbScreen:
		d.SetWord("amb", "screen")
	case material.AmbMultiply:
		d.SetWord("amb", "multiply")
	default:
		d.Set("amb", float64(a.Amb))
	}
	d.set("glow", cmp.Or(a.Glow, 1))
	d.set("soft", a.Soft)
	d.set("distort", a.Distort)
	d.set("lit", a.Lit)
	d.set("fog", 1-a.NoFog)
	d.set("rim", a.Rim)
	d.setIf(a.Solid, "solid")
	d.setIf(a.Fill, "fill")
	d.setIf(a.Erode || a.ErodeSoft != 0, "erode", a.ErodeSoft)
	if a.Edge != nil {
		c, _ := color.NRGBAModel.Convert(a.Edge).(color.NRGBA)
		level := func(channel uint8) float64 { return 128 * float64(channel) / math.MaxUint8 }
		d.Set("edge", level(c.R), level(c.G), level(c.B), level(c.A))
	}
	d.setTiling("", a.Scroll, a.Times)
	if m := a.Mask; m != (Mask{}) {
		d.setAsset("mask tex", m.Tex, m.TexNumber)
		d.setTiling("mask ", m.Scroll, m.Times)
		d.set("mask warp", m.Warp)
	}
	if a.Ramp != "" {
		d.SetWord("ramp", a.Ramp)
	}
	if a.Shader != 0 {
		d.Set("shader", float64(a.Shader))
	}
}

func (d draft) setTiling(section string, scroll, times mgl32.Vec2) {
	d.set(section+"scroll", scroll[:]...)
	d.set(section+"times", cmp.Or(times[0], 1), cmp.Or(times[1], 1))
}

func (d draft) setBehavior(a *Animation) {
	d.setIf(a.Range != 0, "range", a.Range)
	d.set("inherit", a.Inherit)
	d.set("radius", a.Radius)
	d.set("wind", a.Wind)
	d.setIf(a.Wrap, "wrap")
	d.setIf(a.Flat, "flat")
	d.setIf(a.Tint, "tint")
	d.setIf(a.Attach, "attach")
	d.setIf(a.Trail, "trail")
	d.setIf(a.Follow, "follow")
	d.set("pre_script pos", a.PreScript.Pos[:]...)
	d.set("pre_script speed", a.PreScript.Speed[:]...)
	d.Set("pre_script scr_num", float64(a.PreScript.ScrNum))
	d.Set("pre_script s_anim", float64(a.PreScript.SAnim))
	d.SetScripts(a.Scripts)
	for _, name := range slices.Sorted(maps.Keys(a.Params)) {
		d.Declare(name, float64(a.Params[name]))
	}
}
