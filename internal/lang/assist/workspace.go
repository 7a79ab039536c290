// Package assist answers an editor's questions about source files, for the language server and the playground.
//
// It works from the parser's own tokens, so a half-typed file gets the same answers as far as it can be read.
// All its text is plain, never markup. An unknown file gets an empty answer, and positions are clamped.
package assist

import (
	"io/fs"
	"path"
	"strings"
	"testing/fstest"
)

// Extension ends the name of a source file.
const Extension = ".anime"

// A Workspace holds files in memory, which may lie over others on a disk. The sources of one folder are one library. It is
// for one goroutine.
type Workspace struct {
	disk    fs.FS
	memory  fstest.MapFS
	sources map[string]*document
	folders map[string]*Folder
}

// New returns an empty workspace. If disk is not nil, images and meshes are read from it,
// and so are the sources that aren't in memory.
func New(disk fs.FS) *Workspace {
	w := &Workspace{disk: disk, memory: fstest.MapFS{}, sources: map[string]*document{}, folders: map[string]*Folder{}}
	if disk == nil {
		w.disk = w.memory
	}
	return w
}

// SetText stores an editor's buffer, and treats it as a source whatever its file's name is.
func (w *Workspace) SetText(name, text string) {
	w.store(name, []byte(text))
	w.sources[name] = newDocument(name, text)
}

// Set stores the bytes of a source, an image or a mesh file. It keeps data, which the caller must not change.
func (w *Workspace) Set(name string, data []byte) {
	w.store(name, data)
	if isSource(name) {
		w.sources[name] = decodeDocument(name, data)
	}
}

func (w *Workspace) store(name string, data []byte) {
	w.Remove(name)
	w.memory[name] = &fstest.MapFile{Data: data}
}

// Remove drops a file from memory.
func (w *Workspace) Remove(name string) {
	delete(w.memory, name)
	delete(w.sources, name)
	w.Refresh()
}

// Refresh makes the next question read the disk again.
func (w *Workspace) Refresh() {
	for _, f := range w.folders {
		f.stale = true
	}
}

// Forget frees what was worked out about a folder.
func (w *Workspace) Forget(dir string) { delete(w.folders, dir) }

// Open opens a file that is in memory.
func (w *Workspace) Open(name string) (fs.File, error) { return w.memory.Open(name) }

func isSource(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }

func (w *Workspace) document(name string) *document {
	if d := w.sources[name]; d != nil {
		return d
	}
	for _, d := range w.Folder(path.Dir(name)).documents {
		if d.name == name {
			return d
		}
	}
	return newDocument(name, "")
}
