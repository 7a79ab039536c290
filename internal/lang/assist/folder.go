package assist

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Folder is the sources that share a name space, as they were at one moment. It checks them when first asked.
type Folder struct {
	disk      fs.FS
	documents []*document
	stale     bool
	// declarations is filled when it is first needed.
	declarations map[spacedName]mention

	checked bool
	// loader is the one that checked this version of the folder or, until then, an earlier version. Keeping it keeps its
	// images and meshes in memory, so that the next load doesn't decode them again.
	loader *load.Loader
	faults error
	// good is the last version of the folder that had no errors, or nil if there has been none.
	good        *library
	diagnostics []Diagnostic
}

type library struct {
	animations []*syntax.Animation
	analyzer   *analysis.Analyzer
}

// Folder returns the present state of a folder, which is "." for names with no slash.
func (w *Workspace) Folder(dir string) *Folder {
	old := w.folders[dir]
	if old != nil && !old.stale {
		return old
	}
	f := &Folder{disk: w.disk, documents: w.readFolder(dir)}
	if old != nil {
		f.loader, f.good = old.loader, old.good
	}
	w.folders[dir] = f
	return f
}

func (w *Workspace) readFolder(dir string) (documents []*document) {
	found := map[string]*document{}
	for name, d := range w.sources {
		if path.Dir(name) == dir {
			found[name] = d
		}
	}
	for _, entry := range w.list(dir) {
		if name := path.Join(dir, entry.Name()); isSource(name) && found[name] == nil {
			// Opening a pipe could block for ever.
			if info, err := fs.Stat(w.disk, name); err == nil && info.Mode().IsRegular() {
				data, err := load.Read(w.disk, name, syntax.MaxFileSize)
				found[name] = decodeDocument(name, data)
				found[name].unread = err != nil
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		documents = append(documents, found[name])
	}
	return documents
}

// list returns a folder's entries on the disk. It leaves out hidden files, as a pattern does.
func (w *Workspace) list(dir string) []fs.DirEntry {
	entries, _ := fs.ReadDir(w.disk, dir) // a buffer's folder need not exist yet
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
}

// Sources lists the folder's source files, in order.
func (f *Folder) Sources() []string {
	names := make([]string, len(f.documents))
	for i, d := range f.documents {
		names[i] = d.name
	}
	return names
}

func (f *Folder) check() {
	if f.checked {
		return
	}
	loader := load.New(f.disk)
	for _, d := range f.documents {
		if d.unread {
			loader.AddFiles(d.name) // which says why
		} else {
			loader.AddSource(d.name, []byte(d.text))
		}
	}
	animations, err := loader.Finish()
	f.checked, f.loader, f.faults = true, loader, err
	if err == nil {
		f.good = &library{animations, analysis.New(animations)}
	}
}

// Animations returns the checked animations with their images and meshes, or nil if there are errors.
func (f *Folder) Animations() []*syntax.Animation {
	if f.check(); f.faults != nil {
		return nil
	}
	return f.good.animations
}

// Severity is "error" or "warning".
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is a fault, or a likely mistake.
type Diagnostic struct {
	File     string   `json:"file"`
	Range    Range    `json:"range"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
}

// Diagnostics returns the errors or, if there are none, vet's warnings.
func (f *Folder) Diagnostics() []Diagnostic {
	if f.diagnostics != nil {
		return f.diagnostics
	}
	f.check()
	severity, err := Error, f.faults
	if err == nil {
		var report syntax.Report
		analysis.Vet(f.good.animations, analysis.Limits{}, &report)
		severity, err = Warning, report.Err()
	}
	var faults syntax.Errors
	errors.As(err, &faults)
	f.diagnostics = make([]Diagnostic, len(faults))
	var last Diagnostic
	for i, e := range faults {
		// The note that there were too many errors has no file, so it is shown in the file of the error before it.
		if at := slices.IndexFunc(f.documents, func(d *document) bool { return d.name == e.File }); at >= 0 {
			last.File, last.Range = e.File, f.documents[at].faultRange(e.Pos)
		}
		last.Severity, last.Message = severity, strings.TrimPrefix(e.Cause, "warning: ")
		f.diagnostics[i] = last
	}
	return f.diagnostics
}
