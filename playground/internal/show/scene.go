// Package show plays the playground's effect: it frames, measures, scrubs and films it, all within limits.
// It draws nothing itself. Its requests and answers are those of src/engine/protocol.ts.
package show

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/studio/stage"
	"github.com/anime/anime/playground/internal/project"
)

// limits keep every tick short, even in wasm on one thread.
var limits = anime.Config{MaxSprites: 100_000, MaxWork: 3_200_000, Workers: 1}

// ending says why the engine ended an effect, if it did.
func ending(h anime.Handle) error {
	if errors.Is(h.Err(), anime.ErrWork) {
		return fmt.Errorf("it did too much work, over %d commands in one tick", limits.MaxWork)
	}
	return h.Err()
}

// A Param is a parameter and its value.
type Param struct {
	Name  string  `json:"name"`
	Value float32 `json:"value"`
}

// A Setup is what the user has set on the stage.
type Setup struct {
	Effect   string
	Seed     uint64
	Params   []Param
	Target   *mgl32.Vec3
	Flat     bool
	Backdrop string
}

func (s Setup) settings() stage.Settings {
	settings := stage.Settings{Params: map[string]float32{}, Target: s.Target}
	for _, param := range s.Params {
		settings.Params[param.Name] = param.Value
	}
	return settings
}

// A Scene is a setup, and its subject if one has been found.
type Scene struct {
	Setup   Setup
	Subject *stage.Subject
}

// A LoadedScene is a scene with its compiled effect, ready to play.
type LoadedScene struct {
	Scene
	library *anime.Library
	effect  *anime.Effect
	inputs  stage.Inputs
	subject stage.Subject
}

// LoadScene compiles the project, and picks the scene's effect or else the first.
func LoadScene(p *project.Project, scene Scene) (*LoadedScene, error) {
	library, err := p.Compile()
	if err != nil {
		return nil, err
	}
	c := &LoadedScene{Scene: scene, library: library}
	names := library.Names()
	if c.effect, err = library.Effect(names[max(slices.Index(names, scene.Setup.Effect), 0)]); err != nil {
		return nil, err
	}
	c.inputs = stage.InputsOf(c.effect)
	c.inputs.Flat, c.inputs.Config = scene.Setup.Flat, limits
	c.subject = stage.Subject{Center: mgl32.Vec3{0, 1, 0}, Half: mgl32.Vec3{1, 1, 1}}
	if scene.Subject != nil {
		c.subject = *scene.Subject
	}
	return c, nil
}

func (c *LoadedScene) take() stage.Take {
	return c.subject.Set(c.inputs.Take(c.effect, c.Setup.Seed, c.Setup.settings()))
}

// Frame returns a subject that suits the effect. It keeps the scene's own subject while that is close enough, since a camera
// that followed every edit would hide what the edit did to the effect's size.
func (c *LoadedScene) Frame() stage.Subject {
	subject, _ := stage.Prepare(c.effect, c.inputs, c.Setup.Seed, c.Setup.settings(), 0)
	if c.Subject != nil && subject.Resembles(c.subject) {
		return c.subject
	}
	return subject
}

// A Program is what the web page builds its controls from.
type Program struct {
	Names  []string `json:"names"`
	Effect string   `json:"effect"`
	Params []Param  `json:"params"`
}

// Program lists the animations, and the parameters that the effect reads.
func (c *LoadedScene) Program() *Program {
	program := &Program{Names: c.library.Names(), Effect: c.effect.Name(), Params: []Param{}}
	for _, param := range c.inputs.Params {
		program.Params = append(program.Params, Param{param.Name, param.Default[0]})
	}
	return program
}
