// Package show plays the playground's effect: it frames, measures, scrubs and films it, all within limits.
// It draws nothing itself. Its requests and answers are those of src/engine/protocol.ts.
package show

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/syntax"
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

// A Scene is a setup, and its subject if one has been found.
type Scene struct {
	Setup   Setup
	Subject *stage.Subject
}

// Plausible reports whether a camera can be fitted to a subject that comes from outside.
func Plausible(s stage.Subject) bool {
	const farthest = 1 << 32
	return min(s.Half.Elem()) >= 0 && s.Half.Len() > 0 && s.Tilt == 0 && max(s.Half.Len(), s.Center.Len(), s.Drift.Home.Len(), s.Drift.Half.Len()) < farthest
}

// A LoadedScene is a scene with its compiled effect, ready to play.
type LoadedScene struct {
	Scene
	library *anime.Library
	effect  *anime.Effect
	inputs  stage.Inputs
	subject stage.Subject
}

// LoadScene compiles the project, and picks the scene's effect or else the main one.
func LoadScene(p *project.Project, scene Scene) (*LoadedScene, error) {
	library, err := p.Compile()
	if err != nil {
		return nil, err
	}
	c := &LoadedScene{Scene: scene, library: library}
	name := scene.Setup.Effect
	if !slices.Contains(library.Names(), name) {
		name = mainEffect(library)
	}
	if c.effect, err = library.Effect(name); err != nil {
		return nil, err
	}
	c.inputs = stage.InputsOf(c.effect)
	c.inputs.Flat, c.inputs.Deep, c.inputs.Config = scene.Setup.Flat, scene.Setup.Deep, limits
	c.subject = stage.Subject{Center: mgl32.Vec3{0, 1, 0}, Half: mgl32.Vec3{1, 1, 1}}
	if scene.Subject != nil {
		c.subject = *scene.Subject
	}
	return c, nil
}

// mainEffect returns the first animation that no other starts, so that it doesn't matter in which order they were written.
func mainEffect(library *anime.Library) string {
	animations, started := (*compiled.Library)(library).Animations(), map[string]bool{}
	for _, parent := range animations {
		for _, script := range parent.Scripts {
			for command := range script.All {
				if command.Op != syntax.OpChild {
					continue
				}
				if child, _ := syntax.Starts(animations, parent, command); animations[child.Animation] != parent {
					started[animations[child.Animation].Name] = true
				}
			}
		}
	}
	names := library.Names()
	return names[max(slices.IndexFunc(names, func(name string) bool { return !started[name] }), 0)]
}

func (c *LoadedScene) take() stage.Take {
	return c.subject.Set(c.inputs.Take(c.effect, c.Setup.Seed, c.settings(c.Setup.Steering)))
}

// Frame returns a subject for the effect, and reports whether that suits its size and place.
//
// It keeps the scene's own subject if that is close enough. With hold, it keeps it however the effect has grown or moved, since a
// camera that followed an edit would hide what the edit did. It then changes only to give the effect something that it needs.
func (c *LoadedScene) Frame(hold bool) (_ stage.Subject, suits bool) {
	fitted, _ := stage.Prepare(c.effect, c.inputs, c.Setup.Seed, c.settings(c.Setup.Steering), 0)
	held := c.subject
	if !fitted.Collides() {
		// Only a room is built differently in 2D.
		held.Flat = fitted.Flat
	}
	switch {
	case c.Subject == nil:
	case fitted.Resembles(c.subject):
		return c.subject, true
	case hold && fitted.Blank:
		return c.subject, true
	case hold && fitted.SameProps(held) && fitted.Flat == held.Flat:
		return held, fitted.Resembles(held)
	}
	return fitted, true
}
