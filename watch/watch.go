// Package watch lets you edit effects while a game runs. Call [Load] in place of [anime.Load],
// and [Library.Apply] on each frame.
//
// The package polls the files, and doesn't rely on the operating system's notifications, so it works with any [fs.FS] on
// any platform. Files that never change, such as embedded ones, are simply loaded once.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/nilcheck"
	"github.com/anime/anime/internal/reloadlog"
)

// A Library is the last good version of some files. Make one with [Load].
// A nil or zero Library is empty, and never changes.
//
// [Library.Apply] changes the library and its effects, so no other goroutine may use either during that call.
type Library struct {
	// current is nil only in the zero Library.
	current *anime.Library
	// effects holds the effects that a game may rely on: all of the first version's, and any that it has asked for since.
	effects map[string]*anime.Effect
	// retired lists, oldest first, the earlier versions that hold the last good definition of a removed effect.
	retired []*anime.Library
	// source is a separate allocation, so that the worlds which remember it don't keep the library in memory.
	source *reloadlog.Source
	inbox  inbox
	stop   context.CancelFunc
}

// Load is [anime.Load], and then loads again in the background whenever a source, a bundle, an image
// or a mesh is saved, or another file comes to match a pattern. fsys must be safe for concurrent use.
//
// It is an error if the files hold no animation. Even with an error, Load returns a library. That library is empty until
// the files are put right, and it goes on watching them until it is closed.
func Load(fsys fs.FS, patterns ...string) (*Library, error) {
	ctx, stop := context.WithCancel(context.Background())
	l := &Library{current: new(anime.Library), effects: map[string]*anime.Effect{}, source: new(reloadlog.Source), inbox: newInbox(), stop: stop}
	if nilcheck.IsNil(fsys) {
		_, err := anime.Load(nil, patterns...)
		return l, err
	}
	first, seen := read(fsys, slices.Clone(patterns))
	if first.err == nil {
		_ = l.adopt(first.library) // there is nothing to lose yet
	}
	go follow(ctx, seen, l.inbox)
	return l, first.err
}

// Effect is [anime.Library.Effect], except that what it returns stays up to date: after each Apply it starts the latest definition.
func (l *Library) Effect(name string) (*anime.Effect, error) {
	if l.isZero() {
		return nil, fmt.Errorf("unknown effect %s: this library didn't come from watch.Load", syntax.Quote(name))
	}
	if effect := l.effects[syntax.FoldName(name)]; effect != nil {
		return effect, nil
	}
	found, err := l.current.Effect(name)
	if err != nil {
		return nil, err
	}
	effect := *found
	l.effects[effect.Name()] = &effect
	return &effect, nil
}

// Names returns the names of the animations in the last good version, in the order in which they were read.
func (l *Library) Names() []string {
	if l.isZero() {
		return nil
	}
	return l.current.Names()
}

func (l *Library) isZero() bool { return l == nil || l.current == nil }

// Apply takes up the latest save, if there is a new one, and calls [anime.World.Reload] on each world that isn't nil.
// It reports whether it took up a save. It never waits for the files, and allocates nothing if nothing has changed.
//
// A save that is broken or empty changes nothing, and its error is returned once. One that renames or removes an
// effect is taken up, with an error: the old name keeps its last good definition, both where it is playing and for
// [Library.Effect].
//
// Apply also reloads any world that lacks an earlier save, because [anime.World.Restore] undid it or because the world
// wasn't passed at the time. That doesn't count as a change. A game that rolls back should call Apply straight after
// Restore, so that the snapshots which it saves while replaying have the new definitions.
func (l *Library) Apply(worlds ...*anime.World) (changed bool, err error) {
	if l.isZero() {
		return false, nil
	}
	for _, world := range worlds {
		if world != nil && !reloadlog.UpToDate(world, l.source) && !isZeroWorld(world) {
			err = errors.Join(err, l.catchUp(world))
		}
	}
	s := l.inbox.take()
	if s.library != nil {
		changed, s.err = l.takeUp(s.library, slices.DeleteFunc(slices.Clone(worlds), isZeroWorld))
	}
	if err == nil {
		return changed, s.err
	}
	return changed, errors.Join(err, s.err)
}

// catchUp gives a world the definitions that it would have if it had been reloaded at every save.
// A world that refuses them is not asked again, so that the error is returned once.
func (l *Library) catchUp(world *anime.World) (err error) {
	for _, library := range l.retired {
		err = errors.Join(err, world.Reload(library))
	}
	reloadlog.Record(world, l.source)
	return errors.Join(err, world.Reload(l.current))
}

// takeUp makes a library the current one in every world or, if one of them refuses it, in none.
func (l *Library) takeUp(library *anime.Library, worlds []*anime.World) (changed bool, err error) {
	for i, world := range worlds {
		if err := world.Reload(library); err != nil {
			for _, done := range worlds[:i] {
				err = errors.Join(err, done.Reload(l.current))
			}
			return false, err
		}
	}
	l.source.Version++
	for _, world := range worlds {
		reloadlog.Record(world, l.source)
	}
	return true, l.adopt(library)
}

// isZeroWorld reports whether a world didn't come from anime.NewWorld, and so can have no effects to reload.
func isZeroWorld(world *anime.World) bool {
	return world == nil || reflect.ValueOf(world).Elem().IsZero()
}

// adopt makes a library the current one, and returns an error for each effect that is lost by it.
func (l *Library) adopt(library *anime.Library) error {
	var lost []error
	for _, name := range l.Names() {
		if _, err := library.Effect(name); err != nil && l.effects[name] != nil {
			lost = append(lost, fmt.Errorf("%s is no longer defined, so it keeps its last good version", syntax.Quote(name)))
		}
	}
	first := len(l.effects) == 0
	l.retired, l.current = append(l.retired, l.current), library
	for _, name := range library.Names() {
		found, _ := library.Effect(name) // the name is its own
		if effect := l.effects[name]; effect != nil {
			*effect = *found
		} else if first {
			l.effects[name] = new(anime.Effect)
			*l.effects[name] = *found
		}
	}
	l.pruneRetired()
	return errors.Join(lost...)
}

// pruneRetired drops the retired versions that are no longer the last to define any effect that the game relies on.
func (l *Library) pruneRetired() {
	defined := map[string]bool{}
	for _, name := range l.current.Names() {
		defined[name] = true
	}
	for i := len(l.retired) - 1; i >= 0; i-- {
		needed := false
		for _, name := range l.retired[i].Names() {
			needed = needed || !defined[name] && l.effects[name] != nil
			defined[name] = true
		}
		if !needed {
			l.retired = slices.Delete(l.retired, i, i+1)
		}
	}
}

// Close stops watching. The effects stay usable. A game that watches until it exits needn't call it.
func (l *Library) Close() {
	if !l.isZero() {
		l.stop()
	}
}
