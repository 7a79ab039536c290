package pixi

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/importer/art"
	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A translator writes one emitter.
type translator struct {
	*Emitter
	document *script.Document
	name     string
	sheet    art.Sheet
	// reels are the flipbooks' places in the sheet.
	reels []reel
	life  script.Ticks
	// lead is how many ticks older the engine draws a newborn than pixi does.
	lead float64
	// order is its place in the drawing order.
	order int
}

// Translate writes the effect into a document.
func Translate(emitters []*Emitter, d *script.Document, images *art.Store) error {
	var root *script.Animation
	if len(emitters) > 1 {
		root = d.Add(d.Name)
		root.Comment = "The file has several configs. This plays them together, and each can be played by its own name."
	}
	for i, e := range emitters {
		name := d.Name
		if part := script.Identifier(e.key); root != nil && part != "" {
			name += "_" + part
		} else if root != nil {
			name += "_" + strconv.Itoa(i+1)
		}
		animation := d.Add(name)
		if root != nil {
			animation.Field("attach")
			root.Line("emit %s", animation.Name)
		}
		t := translator{Emitter: e, document: d, name: animation.Name, order: i}
		if err := t.translate(animation, images); err != nil {
			return err
		}
	}
	return nil
}

func (t *translator) translate(animation *script.Animation, images *art.Store) error {
	for _, what := range t.unknown {
		t.document.Warn("%s is left out, because the importer has no equivalent", what)
	}
	var seen float64
	if t.life, seen = t.document.Lifetime(between(t.Lifetime.Min, t.Lifetime.Max), 0); seen == 0 {
		return errors.New("its lifetime is under a tick, so no particle is ever seen")
	}
	if err := t.findImages(images); err != nil {
		return err
	}
	if t.Pos != (point{}) {
		animation.Line("move %s,%s,0", script.Number(float64(t.Pos.X)), script.Number(-float64(t.Pos.Y)))
	}
	return t.emit(animation, seen)
}

func (t *translator) findImages(images *art.Store) error {
	var frames []*art.Picture
	for _, book := range t.flipbooks {
		pictures, err := images.Named(book.names()...)
		if err != nil {
			return err
		}
		if len(pictures) > 0 {
			t.reels = append(t.reels, reel{len(frames), len(pictures), book.rate(), bool(book.Loop)})
			frames = append(frames, pictures...)
		}
	}
	var err error
	if t.flipbooks == nil {
		if frames, err = images.Named(t.images...); err != nil {
			return err
		}
	}
	t.sheet, err = images.Sheet(frames, art.KeepSize)
	return err
}

// otherBlendModes are the names that pixi knows and the language lacks. Any other name is normal in pixi too.
var otherBlendModes = []string{
	"none", "erase", "xor", "src_in", "src_out", "src_atop", "dst_over", "dst_in", "dst_out", "dst_atop",
	// pixi draws these only on a canvas. With WebGL, which its editor uses, they are normal.
	"overlay", "darken", "lighten", "color_dodge", "color_burn", "hard_light", "soft_light", "difference", "exclusion",
	"hue", "saturation", "color", "luminosity",
}

// amb returns the blend mode's name in the language, or "" for the default.
func (t *translator) amb() string {
	switch mode := strings.ReplaceAll(strings.ToLower(t.blendMode), " ", "_"); mode {
	case "add", "screen", "multiply", "add_npm", "screen_npm":
		return strings.TrimSuffix(mode, "_npm")
	case "subtract":
		return "sub"
	default:
		if slices.Contains(otherBlendModes, mode) {
			t.document.Warn("there is no blend mode like %s, so alpha stands in", syntax.Quote(t.blendMode))
		} else if mode != "" && !strings.HasPrefix(mode, "normal") && mode != "src_over" {
			t.document.Note("pixi has no blend mode %s, and draws it as normal, as this does.", syntax.Quote(t.blendMode))
		}
		return ""
	}
}

// particles adds the particle's animation, and a variant for each flipbook. What goes by the clock, and not by the share of
// the life, needs a variant for each band of lives too.
func (t *translator) particles() ([]script.Child, error) {
	lives := []value.Share{{Range: t.life.Range(), Weight: 1}}
	paces := []value.Share{{Range: t.speed.Draw, Weight: 1}}
	reels := t.reels
	if reels == nil {
		reels = []reel{{}}
	}
	if t.path != nil && t.speed.Draw.Min() >= 0 {
		paces = t.speed.Draw.Sorted().Bands(1.25, 3)
	}
	if t.path != nil || slices.ContainsFunc(reels, reel.timed) {
		lives = t.life.Range().Bands(1.25, max(6/len(paces)/len(reels), 1))
	}

	var family []*script.Particle
	var children []script.Child
	for _, r := range reels {
		for _, life := range lives {
			for _, pace := range paces {
				p := particle{translator: t, Particle: t.document.NewParticle(script.TicksOf(life.Times(1.0 / script.TicksPerSecond)))}
				if err := p.motion(pace.Range); err != nil {
					return nil, err
				}
				p.appearance(r)
				family = append(family, p.Particle)
				children = append(children, script.Child{Weight: life.Weight * pace.Weight / float64(len(reels))})
			}
		}
	}
	if len(lives)*len(paces) > 1 {
		family[1].Comment = "A curve stretches with a particle's life and speed, so each band of them has its own kind."
	}
	for i, name := range t.document.AddFamily(t.name+"_particle", family) {
		children[i].Name = name
	}
	return children, nil
}

// inTurn adds a kind of particle for each image, for a config that takes its images in order.
func (t *translator) inTurn(base string) (names []string) {
	for frame := range t.sheet.Frames {
		if names = append(names, base); frame > 0 {
			names[frame] = t.document.AddCopy(base, "pre_script { s_anim "+strconv.Itoa(frame)+" }")
		}
	}
	return names
}

func whole(n number, otherwise float64) float64 {
	if n <= 0 {
		return otherwise
	}
	return math.Ceil(float64(n))
}
