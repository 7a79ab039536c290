package pixi

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/anime/anime/internal/lang/syntax"
)

// An oldConfig is of one of the two generations before behaviors. Files mix their forms of a property freely.
type oldConfig struct {
	Alpha, Color, Scale, Speed                     *property
	MinimumScaleMultiplier, MinimumSpeedMultiplier *number

	Acceleration                   point
	MaxSpeed, RotationAcceleration number
	StartRotation, RotationSpeed   interval
	NoRotation, OrderedArt         flag
	BlendMode                      name
	ExtraData                      json.RawMessage

	SpawnType                   string
	SpawnRect                   struct{ X, Y, W, H number }
	SpawnCircle                 struct{ X, Y, R, MinR number }
	SpawnPolygon                json.RawMessage
	ParticleSpacing, AngleStart number
}

// readOld reads a config as version 5's upgradeConfig does.
func (e *Emitter) readOld(config json.RawMessage) (err error) {
	var c oldConfig
	if err := decode(config, &c); err != nil {
		return err
	}
	if c.Alpha != nil {
		if e.alpha, err = c.Alpha.curve(level.number); err != nil {
			return fmt.Errorf("alpha: %w", err)
		}
	}
	if c.Color != nil {
		if err := e.setColor(c.Color); err != nil {
			return fmt.Errorf("color: %w", err)
		}
	}
	if c.Scale != nil {
		if e.scale, err = multiplied(c.Scale, c.Scale.least(c.Scale.MinimumScaleMultiplier, c.MinimumScaleMultiplier)); err != nil {
			return fmt.Errorf("scale: %w", err)
		}
	}
	if c.Speed != nil {
		if e.speed, err = multiplied(c.Speed, c.Speed.least(c.Speed.MinimumSpeedMultiplier, c.MinimumSpeedMultiplier)); err != nil {
			return fmt.Errorf("speed: %w", err)
		}
	}
	e.startRotation, e.spin = between(c.StartRotation.Min, c.StartRotation.Max), between(c.RotationSpeed.Min, c.RotationSpeed.Max)
	e.spinAcceleration, e.blendMode, e.ordered = float64(c.RotationAcceleration), string(c.BlendMode), bool(c.OrderedArt)
	if c.NoRotation {
		e.fixedRotation = new(number)
	}
	return cmp.Or(e.readOldMotion(&c), e.readOldShape(&c))
}

// least returns the multiplier that counts. The oldest form keeps it inside the property, and the list form beside it.
func (p *property) least(inside, beside *number) *number {
	if p.Start != nil {
		return inside
	}
	return beside
}

func (e *Emitter) readOldMotion(c *oldConfig) (err error) {
	// extraData is the game's own, and may be anything.
	var extra struct{ Path string }
	_ = json.Unmarshal(c.ExtraData, &extra)
	switch {
	case c.Acceleration != point{}:
		e.speed = steady(e.speed.Draw.Times(e.speed.Weight(0)))
		e.accelerates, e.acceleration, e.maxSpeed, e.facesMotion = true, c.Acceleration, float64(c.MaxSpeed), !bool(c.NoRotation)
	case extra.Path != "":
		e.path, err = parseFormula(extra.Path)
	}
	return err
}

func (e *Emitter) readOldShape(c *oldConfig) error {
	switch circle, rect := c.SpawnCircle, c.SpawnRect; c.SpawnType {
	case "", "point":
	case "rect":
		e.shape = shape{kind: rectShape, X: rect.X, Y: rect.Y, W: rect.W, H: rect.H}
	case "circle":
		e.shape = shape{kind: torusShape, X: circle.X, Y: circle.Y, Radius: circle.R}
	case "ring":
		e.shape = shape{kind: torusShape, X: circle.X, Y: circle.Y, Radius: circle.R, InnerRadius: circle.MinR, AffectRotation: true}
	case "burst":
		e.shape = shape{kind: burstShape, Start: c.AngleStart, Spacing: c.ParticleSpacing}
	case "polygonalChain":
		return e.shape.setChains(c.SpawnPolygon)
	default:
		e.unknown = append(e.unknown, "the spawnType "+syntax.Quote(c.SpawnType))
	}
	return nil
}
