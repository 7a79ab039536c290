package main

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/watch"
)

// A catalog is what can be played: a library, and the text that it came from.
type catalog struct {
	library  *watch.Library
	fsys     fs.FS
	patterns []string
	// names are the effects that the keys for next and previous go through.
	names   []string
	scripts map[string]script
	// files are the files on disk that were read, including images and meshes.
	files []string
}

// A script is the text of the file that defines an animation.
type script struct {
	file  string
	lines []string
	// start is the index of the animation's first line, or of the comment above it.
	start int
}

// openCatalog loads the files, or the gallery if there are none, and watches them until its library is closed.
// If they have a fault, the catalog is empty.
func openCatalog(files []string) (*catalog, error) {
	c := catalog{fsys: load.OS, patterns: files}
	if len(files) == 0 {
		c = catalog{fsys: effects.FS, patterns: []string{"*.anime"}}
	}
	var err error
	c.library, err = watch.Load(c.fsys, c.patterns...)
	return c.reread(), err
}

// reread returns the catalog of the library as it is now.
func (c *catalog) reread() *catalog {
	next := &catalog{library: c.library, fsys: c.fsys, patterns: c.patterns, names: c.library.Names(), scripts: map[string]script{}}
	if c.fsys != load.OS {
		next.names = effects.Names()
	}
	if names := c.library.Names(); len(names) > 0 {
		// A watched library shows its contents only through its effects.
		effect, _ := c.library.Effect(names[0])
		library := (*compiled.Effect)(effect).Library()
		next.readScripts(library.Animations())
		if c.fsys == load.OS {
			next.files = library.Files()
		}
	}
	return next
}

// exists reports whether every pattern matches a file.
func (c *catalog) exists() bool {
	return !slices.ContainsFunc(c.patterns, func(pattern string) bool {
		_, err := load.Match(c.fsys, pattern)
		return err != nil
	})
}

// source returns a file's text, or a bundle's, or nil. It passes over faults, which the library reports.
func (c *catalog) source(file string) []byte {
	// A pipe can be read only once, and the library needs that read.
	if info, err := fs.Stat(c.fsys, file); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	source, _ := load.Read(c.fsys, file, bundle.MaxSize)
	if b, err := bundle.Decode(source); err == nil {
		source = b.Source
	}
	if len(source) > syntax.MaxFileSize {
		return nil
	}
	return source
}

func linesOf(source []byte) []string {
	text, _ := syntax.Decode(source)
	return strings.Split(strings.TrimRight(text, "\n"), "\n")
}

// readScripts reads the text to show for each animation. A library keeps only the syntax tree, which has no comments.
func (c *catalog) readScripts(animations []*syntax.Animation) {
	files := map[string][]string{}
	for _, a := range animations {
		if files[a.File] == nil {
			files[a.File] = linesOf(c.source(a.File))
		}
		lines := files[a.File]
		start := min(int(a.Pos.Line), len(lines)) - 1
		for start > 0 && commentAt(strings.TrimSpace(lines[start-1])) {
			start--
		}
		c.scripts[a.Name] = script{a.File, lines, start}
	}
}

// showFault makes the file of a fault the script that is shown while there is no effect.
func (c *catalog) showFault(f *anime.Error) {
	const linesAbove = 8
	if source := c.source(f.File); source != nil {
		lines := linesOf(source)
		c.scripts[""] = script{f.File, lines, max(0, min(f.Line, len(lines))-linesAbove)}
	}
}
