// Package pixi imports the JSON of pixi's particle-emitter, in all three of its generations.
package pixi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// An Emitter is a config of any generation, with the meaning that version 5 gives it. Y is down, and angles are clockwise.
type Emitter struct {
	common
	// key is the config's name in a file that holds several.
	key string

	alpha value.Curve
	color [3]value.Curve
	// A scale and a speed are a draw times a curve.
	scale, speed value.Term

	accelerates  bool
	acceleration point
	maxSpeed     float64
	facesMotion  bool
	path         formula

	startRotation, spin value.Range
	spinAcceleration    float64
	// fixedRotation is nil unless the image ignores its heading.
	fixedRotation *number

	shape     shape
	blendMode string

	images    []string
	ordered   bool
	flipbooks []flipbook

	// unknown names what is left out, such as a behaviour that a game must have registered for itself.
	unknown []string
}

// common is what every generation has.
type common struct {
	Lifetime                                 *interval
	Ease                                     ease
	Frequency, ParticlesPerWave, SpawnChance number
	EmitterLifetime, MaxParticles            number
	AddAtBack                                flag
	Pos                                      point
}

type shapeKind uint8

const (
	pointShape shapeKind = iota
	rectShape
	torusShape
	burstShape
	chainShape
)

// A shape is where particles are born. Its exported fields are spelt as version 5 spells them.
type shape struct {
	kind                     shapeKind
	X, Y, W, H               number
	Radius, InnerRadius      number
	AffectRotation           flag
	Start, Spacing, Distance number
	chains                   [][]point
}

// mostEmitters keeps the work of an import in bounds.
const mostEmitters = 64

// Parse reads a file that is a config. Games also keep configs inside an object or an array, and then each is an emitter.
func Parse(data []byte) ([]*Emitter, error) {
	var whole json.RawMessage
	if err := decode(data, &whole); err != nil {
		return nil, err
	}
	var found []*Emitter
	if err := search(whole, "", nil, 3, &found); err != nil {
		return nil, err
	}
	switch lower := strings.ToLower(string(data)); {
	case len(found) > 0:
		return found, nil
	case strings.Contains(lower, `"particlelifespan"`):
		return nil, errors.New("it is Particle Designer's JSON: export the effect as a .plist or a .pex")
	case strings.Contains(lower, `"frames"`):
		return nil, errors.New("it is a sprite sheet's JSON, and not a particle effect")
	}
	return nil, errors.New(`it is JSON with no "lifetime", so it isn't a config of pixi's particle-emitter`)
}

// search looks for configs so many levels down. art is the images that the object round this one lists.
func search(data json.RawMessage, key string, art []string, depth int, found *[]*Emitter) error {
	if !bytes.Contains(data, []byte(`"lifetime"`)) {
		return nil
	}
	// A value that is neither leaves both empty, and holds no config.
	var object map[string]json.RawMessage
	var array []json.RawMessage
	_, _ = json.Unmarshal(data, &object), json.Unmarshal(data, &array)
	for _, field := range []string{"art", "textures", "images", "texture", "image"} {
		var one string
		var several []string
		if json.Unmarshal(object[field], &one) == nil && one != "" {
			art = []string{one}
		} else if json.Unmarshal(object[field], &several) == nil && len(several) > 0 {
			art = several
		}
	}
	if object["lifetime"] != nil {
		if len(*found) == mostEmitters {
			return fmt.Errorf("it has over %d configs", mostEmitters)
		}
		e, err := newEmitter(data, object["behaviors"], art)
		if err == nil {
			e.key, *found = key, append(*found, e)
		}
		return err
	}
	if depth == 0 {
		return nil
	}
	for _, field := range slices.Sorted(maps.Keys(object)) {
		inner := field
		if strings.HasSuffix(strings.ToLower(field), "config") {
			inner = key
		}
		if err := search(object[field], inner, art, depth-1, found); err != nil {
			return err
		}
	}
	for _, element := range array {
		if err := search(element, "", art, depth-1, found); err != nil {
			return err
		}
	}
	return nil
}

func newEmitter(config, behaviors json.RawMessage, art []string) (*Emitter, error) {
	one := value.Constant(1)
	e := &Emitter{alpha: one, color: [3]value.Curve{one, one, one}, images: art}
	e.scale, e.speed = value.Term{Draw: value.Exactly(1), Weight: one}, value.Term{Weight: one}
	if err := decode(config, &e.common); err != nil {
		return nil, err
	}
	if e.Lifetime == nil {
		return nil, errors.New(`its "lifetime" is null`)
	}
	if behaviors == nil {
		return e, e.readOld(config)
	}
	var list []struct {
		Type   string
		Config json.RawMessage
	}
	if err := decode(behaviors, &list); err != nil {
		return nil, fmt.Errorf("behaviors: %w", err)
	}
	if len(list) > mostEmitters {
		return nil, fmt.Errorf("it has over %d behaviours", mostEmitters)
	}
	for _, b := range list {
		if err := e.readBehavior(b.Type, b.Config); err != nil {
			return nil, fmt.Errorf("the behaviour %s: %w", syntax.Quote(b.Type), err)
		}
	}
	return e, nil
}

func (e *Emitter) setColor(p *property) (err error) {
	for i := range e.color {
		if e.color[i], err = p.curve(func(l level) (float64, error) { return l.channel(i) }); err != nil {
			return err
		}
	}
	return nil
}

// multiplied returns a property that each particle multiplies by a draw between least and 1.
func multiplied(p *property, least *number) (term value.Term, err error) {
	term.Draw = value.Range{From: least.or(1), To: 1}
	term.Weight, err = p.curve(level.number)
	return term, err
}

// steady returns a property that each particle draws once.
func steady(r value.Range) value.Term { return value.Term{Draw: r, Weight: value.Constant(1)} }

// setChains reads a list of points, or a list of such lists.
func (s *shape) setChains(data json.RawMessage) error {
	s.kind = chainShape
	if json.Unmarshal(data, &s.chains) == nil {
		return nil
	}
	s.chains = make([][]point, 1)
	return decode(data, &s.chains[0])
}
