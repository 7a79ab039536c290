package pixi

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// readBehavior reads one entry of a version 5 config's behaviors.
func (e *Emitter) readBehavior(kind string, config json.RawMessage) error {
	for _, read := range []func(string, json.RawMessage) (bool, error){e.readAppearance, e.readMotion, e.readRotation, e.readShape, e.readArt} {
		if known, err := read(kind, config); known {
			return err
		}
	}
	e.unknown = append(e.unknown, "the behaviour "+syntax.Quote(kind))
	return nil
}

// with decodes a behaviour's config, and passes it on.
func with[T any](config json.RawMessage, use func(*T) error) (known bool, err error) {
	var decoded T
	if err := decode(config, &decoded); err != nil {
		return true, err
	}
	return true, use(&decoded)
}

func (e *Emitter) readAppearance(kind string, config json.RawMessage) (known bool, err error) {
	switch kind {
	case "alpha":
		return with(config, func(c *struct{ Alpha property }) (err error) {
			e.alpha, err = c.Alpha.curve(level.number)
			return err
		})
	case "alphaStatic":
		return with(config, func(c *struct{ Alpha *number }) error {
			e.alpha = value.Constant(c.Alpha.or(1))
			return nil
		})
	case "color":
		return with(config, func(c *struct{ Color property }) error { return e.setColor(&c.Color) })
	case "colorStatic":
		return with(config, func(c *struct{ Color level }) error { return e.setColor(&property{Start: &c.Color}) })
	case "scale":
		return with(config, func(c *struct {
			Scale   property
			MinMult *number
		}) (err error) {
			e.scale, err = multiplied(&c.Scale, c.MinMult)
			return err
		})
	case "scaleStatic":
		return with(config, func(c *interval) error {
			e.scale = steady(between(c.Min, c.Max))
			return nil
		})
	case "blendMode":
		return with(config, func(c *struct{ BlendMode name }) error {
			e.blendMode = string(c.BlendMode)
			return nil
		})
	}
	return false, nil
}

func (e *Emitter) readMotion(kind string, config json.RawMessage) (known bool, err error) {
	if !slices.Contains([]string{"moveSpeed", "moveSpeedStatic", "moveAcceleration", "movePath"}, kind) {
		return false, nil
	}
	return with(config, func(c *struct {
		interval
		Speed                        property
		MinMult                      *number
		MinStart, MaxStart, MaxSpeed number
		Accel                        point
		Rotate                       flag
		Path                         *string
	}) (err error) {
		if e.moves() {
			e.unknown = append(e.unknown, "the second movement, "+syntax.Quote(kind)+",")
			return nil
		}
		switch kind {
		case "moveSpeedStatic":
			e.speed = steady(between(c.Min, c.Max))
		case "moveAcceleration":
			e.speed, e.accelerates, e.acceleration = steady(between(c.MinStart, c.MaxStart)), true, c.Accel
			e.maxSpeed, e.facesMotion = float64(c.MaxSpeed), bool(c.Rotate)
		default:
			e.speed, err = multiplied(&c.Speed, c.MinMult)
		}
		if kind == "movePath" && err == nil {
			// With no path, pixi follows y = x.
			text := "x"
			if c.Path != nil && *c.Path != "" {
				text = *c.Path
			}
			e.path, err = parseFormula(text)
		}
		return err
	})
}

func (e *Emitter) moves() bool {
	return e.accelerates || !e.speed.Draw.Zero() && !e.speed.Weight.Bounds().Zero()
}

func (e *Emitter) readRotation(kind string, config json.RawMessage) (known bool, err error) {
	if !slices.Contains([]string{"rotation", "rotationStatic", "noRotation"}, kind) {
		return false, nil
	}
	return with(config, func(c *struct {
		interval
		MinStart, MaxStart, MinSpeed, MaxSpeed, Accel, Rotation number
	}) error {
		add := between(c.Min, c.Max)
		switch kind {
		case "noRotation":
			e.fixedRotation = &c.Rotation
			return nil
		case "rotation":
			add, e.spin, e.spinAcceleration = between(c.MinStart, c.MaxStart), between(c.MinSpeed, c.MaxSpeed), float64(c.Accel)
		}
		e.startRotation = value.Track{steady(e.startRotation), steady(add)}.At(0)
		return nil
	})
}

func (e *Emitter) readShape(kind string, config json.RawMessage) (known bool, err error) {
	switch kind {
	case "spawnPoint":
		return true, nil
	case "spawnBurst":
		e.shape = shape{kind: burstShape}
		return true, decode(config, &e.shape)
	case "spawnShape":
		return with(config, func(c *struct {
			Type string
			Data json.RawMessage
		}) error {
			switch c.Type {
			case "rect":
				e.shape = shape{kind: rectShape}
			case "torus", "circle":
				e.shape = shape{kind: torusShape}
			case "polygonalChain":
				return e.shape.setChains(c.Data)
			default:
				e.unknown = append(e.unknown, "the shape "+syntax.Quote(c.Type))
				return nil
			}
			return decode(c.Data, &e.shape)
		})
	}
	return false, nil
}

func (e *Emitter) readArt(kind string, config json.RawMessage) (known bool, err error) {
	if !slices.Contains([]string{"textureSingle", "textureRandom", "textureOrdered", "animatedSingle", "animatedRandom"}, kind) {
		return false, nil
	}
	return with(config, func(c *struct {
		Texture  name
		Textures []name
		Anim     *flipbook
		Anims    []flipbook
	}) error {
		e.images, e.ordered, e.flipbooks = nil, kind == "textureOrdered", c.Anims
		for _, texture := range append(c.Textures, c.Texture) {
			if texture != "" {
				e.images = append(e.images, string(texture))
			}
		}
		if c.Anim != nil {
			e.flipbooks = []flipbook{*c.Anim}
		}
		if len(e.images) > mostKeys || len(e.flipbooks) > mostEmitters {
			return fmt.Errorf("it has over %d images or %d animations", mostKeys, mostEmitters)
		}
		return nil
	})
}
