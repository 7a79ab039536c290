package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/studio/stage"
)

// waiting reports whether the files have yet to give anything to play.
func (s *studio) waiting() bool { return s.player.Effect == nil }

// begin plays what the command line asked for.
func (s *studio) begin() error {
	o := &s.options
	effect, err := s.catalog.library.Effect(cmp.Or(o.effect, s.catalog.names[0]))
	if err != nil {
		return err
	}
	settings, err := o.steering.Settings((*compiled.Effect)(effect).Library().Animations(), o.plane)
	if err != nil {
		return err
	}
	s.show(effect, settings)
	return nil
}

// await shows an empty stage until the files are put right, beside the script that has the first fault.
func (s *studio) await(err error) {
	var first *anime.Error
	if s.fault = err; errors.As(err, &first) {
		s.catalog.showFault(first)
	}
	s.show(nil, stage.Settings{})
}

// applySave reports whether the files have been saved since it was last called. Any fault is then in s.fault.
func (s *studio) applySave() bool {
	// Apply is given no world to reload, because the effect is replayed in a new one.
	changed, err := s.catalog.library.Apply()
	switch {
	case changed:
		// Any error here is about effects that are no longer defined. Only the one that is playing matters, and follow checks it.
		before := s.catalog
		s.catalog, s.fault = before.reread(), nil
		s.follow(before)
	case err != nil && s.waiting():
		s.await(err)
	case err != nil:
		s.fault = err
	}
	return changed || err != nil
}

// follow goes on playing the effect after a save, which may have changed, renamed or removed it.
func (s *studio) follow(before *catalog) {
	names := s.catalog.library.Names()
	added := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(before.names, name) })
	switch {
	case s.waiting():
		if err := s.begin(); err != nil {
			s.await(err)
		}
	case slices.Contains(names, s.name()):
		s.replay()
	case added >= 0:
		// The effect's name has gone and a new one has appeared, so it was probably renamed.
		s.switchTo(names[added])
	default:
		s.catalog.scripts[s.name()] = before.scripts[s.name()]
		s.fault = lostError(s.name())
	}
}

// A lostError is the name of the effect that is playing, which the files no longer have.
type lostError string

func (name lostError) Error() string {
	return fmt.Sprintf("%s is no longer defined", syntax.Quote(string(name)))
}

// replay starts the effect again. While paused it comes back to the same tick, so that one moment can be tuned.
func (s *studio) replay() {
	s.readInputs()
	tick := s.player.Tick
	subject, t := stage.Prepare(s.player.Effect, s.inputs, s.player.Seed, s.player.Settings(), s.options.stress)
	// A camera that followed every edit would hide what the edit did to the effect's size.
	if !subject.Resembles(s.subject) {
		s.subject = subject
	}
	if s.paused {
		t.First, t.Clicks, t.Changes = s.player.First, s.player.Clicks, s.player.Changes
	} else {
		tick = 0
	}
	s.play(t)
	s.player.Seek(tick)
	s.scrollBy(0)
}
