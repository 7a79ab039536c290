package watch

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/anime/anime"
)

const (
	// period is the least time between two checks of the files. They must also stay unchanged for that long before they
	// are loaded, so that a save in several steps counts as one.
	period = 100 * time.Millisecond
	// After each check, the watcher rests for this many times as long as the check took, up to longestRest. That spares a
	// slow disk.
	restPerCheck = 20
	longestRest  = 2 * time.Second
)

var errEmpty = errors.New("the files hold no animation")

// A save is the outcome of loading the files: a library or an error.
type save struct {
	library *anime.Library
	err     error
}

// read loads the files. It also returns their state at the time, against which later changes are found.
func read(fsys fs.FS, patterns []string) (save, *manifest) {
	seen := newManifest(fsys, patterns)
	library, err := anime.Load(recorder{seen}, patterns...)
	if err == nil && len(library.Names()) == 0 {
		return save{err: errEmpty}, seen
	}
	return save{library, err}, seen
}

// follow runs until ctx is cancelled. Each time that the files change and then stay unchanged, it loads them and leaves
// the outcome in the inbox.
func follow(ctx context.Context, seen *manifest, in inbox) {
	for stale, rest := false, period; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		changed := seen.refresh()
		rest = min(max(period, restPerCheck*time.Since(began)), longestRest)
		if changed || !stale {
			stale = changed
			continue
		}
		var latest save
		latest, seen = read(seen.fsys, seen.patterns)
		// A file that changed meanwhile may have been read half written.
		if stale = seen.refresh(); !stale {
			in.put(latest)
		}
	}
}

// An inbox holds, until the game takes them, the last good save and the error of any that followed it.
type inbox struct {
	good chan *anime.Library
	bad  chan error
}

func newInbox() inbox { return inbox{make(chan *anime.Library, 1), make(chan error, 1)} }

func (in inbox) put(s save) {
	_ = poll(in.bad) // it is out of date
	if s.err != nil {
		in.bad <- s.err
		return
	}
	poll(in.good)
	in.good <- s.library
}

// take returns a zero save if there is nothing new.
func (in inbox) take() save {
	if library := poll(in.good); library != nil {
		return save{library: library}
	}
	return save{err: poll(in.bad)}
}

func poll[T any](c chan T) (value T) {
	select {
	case value = <-c:
	default:
	}
	return value
}
