package main

import (
	"errors"
	"flag"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/studio/stage"
)

// A setting is what a game would give an effect: its parameters, signals, target and wind, and a floor to collide with.
type setting struct {
	steering cmdline.Steering
	// floor is nil unless one was asked for.
	floor *mgl32.Vec3
}

func (s *setting) define(flags *flag.FlagSet) {
	s.steering.Define(flags)
	flags.Func("floor", "give bounce and land a level plane at height `y` (default: no hits)", func(text string) error {
		y, ok := cmdline.Number(text)
		if !ok {
			return errors.New("want a height, such as 0 or -1.5")
		}
		s.floor = &mgl32.Vec3{0, y, 0}
		return nil
	})
}

// collider returns the floor, or nil if there is none. Its solid side is the one that is lower in the picture.
func (s *setting) collider(plane cmdline.Plane) collide.Collider {
	if s.floor == nil {
		return nil
	}
	return collide.Plane(*plane.Shown(s.floor), mgl32.Vec3{0, 1, 0})
}

// load compiles the files and returns the named effect, with the settings for it.
func (s *setting) load(files []string, name string, plane cmdline.Plane) (*compiled.Effect, stage.Settings, error) {
	library, err := compileFiles(files)
	if err != nil {
		return nil, stage.Settings{}, err
	}
	index, err := pick(library.Animations(), name, files)
	if err != nil {
		return nil, stage.Settings{}, err
	}
	settings, err := s.steering.Settings(library.Animations(), plane)
	return library.Effect(library.Animations()[index].Name), settings, err
}
