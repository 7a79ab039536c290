package main

import (
	"errors"
	"io/fs"
	"log"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets an editor finish a save that takes several steps.
const settleTime = 60 * time.Millisecond

// A watcher reports saves of the files it is given. It watches their folders,
// because an editor that saves by renaming replaces the file itself.
type watcher struct {
	notify *fsnotify.Watcher
	// wanted holds the files' paths, and those of the folders above them.
	wanted sync.Map
	// saved receives one value after each burst of changes.
	saved chan struct{}
}

func newWatcher() (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notify: notify, saved: make(chan struct{}, 1)}
	go w.listen()
	return w, nil
}

func (w *watcher) close() { _ = w.notify.Close() }

// add watches a file. Neither it nor its folder need exist yet.
func (w *watcher) add(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	w.addEntry(path)
	if target, err := filepath.EvalSymlinks(path); err == nil && target != path {
		w.addEntry(target)
	}
}

func (w *watcher) addEntry(path string) {
	folder := filepath.Dir(path)
	// A folder that is reached by two paths reports under only one of them.
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	w.wanted.Store(filepath.Join(folder, filepath.Base(path)), true)
	w.wanted.Store(folder, true)
	err := w.notify.Add(folder)
	if errors.Is(err, fs.ErrNotExist) && folder != path {
		w.addEntry(folder)
	} else if err != nil && !errors.Is(err, fsnotify.ErrClosed) {
		log.Printf("edits in %s won't be noticed: %v", folder, err)
	}
}

func (w *watcher) listen() {
	defer close(w.saved)
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if _, wanted := w.wanted.Load(filepath.Clean(event.Name)); wanted && event.Op != fsnotify.Chmod {
				settled = time.After(settleTime)
			}
		case err := <-w.notify.Errors:
			// Events were lost, and a save may be among them.
			if err != nil {
				settled = time.After(settleTime)
			}
		case <-settled:
			select {
			case w.saved <- struct{}{}:
			default:
			}
		}
	}
}
