package main

import (
	"errors"
	"flag"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/compiled"
)

// A setting is what a game would give an effect: its parameters, its target and a floor to collide with.
type setting struct {
	params cmdline.Params
	target cmdline.Point
	// floor is nil unless one was asked for.
	floor *mgl32.Vec3
}

func (s *setting) define(flags *flag.FlagSet) {
	flags.Var(&s.params, "param", "set a parameter, as `name=value` from 0 to 1; may be repeated")
	flags.Var(&s.target, "target", "the point `x,y,z` that !pull and !toward go for (default: the origin)")
	flags.Func("floor", "give !bounce and !land a level plane at height `y` (default: no hits)", func(text string) error {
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

// load compiles the files and returns the named effect. It checks that they declare every parameter that was given.
func (s *setting) load(files []string, name string) (*compiled.Effect, error) {
	library, err := compileFiles(files)
	if err != nil {
		return nil, err
	}
	index, err := pick(library.Animations(), name, files)
	if err != nil {
		return nil, err
	}
	a := library.Animations()[index]
	return library.Effect(a.Name), s.params.Check(a.Declared)
}
