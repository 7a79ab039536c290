package lsp

import (
	"errors"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/anime/anime/internal/lang/assist"
)

// typingPause lets a burst of changes be checked once.
const typingPause = 30 * time.Millisecond

// A buffer is a document that the client has open.
type buffer struct {
	// uri is as the client spells it.
	uri     string
	version protocol.Integer
}

// fileName returns a document's path, with slashes. A document that is not a file gets a made-up folder to itself.
func fileName(uri string) string {
	u, err := url.Parse(uri)
	switch {
	case err != nil || u.Scheme != "file":
		return "untitled:" + url.PathEscape(uri) + "/buffer"
	case u.Host != "" && u.Host != "localhost":
		// Cleaning a path would fold two slashes into one.
		return `\\` + u.Host + path.Clean(u.Path)
	case filepath.VolumeName(strings.TrimPrefix(u.Path, "/")) != "":
		return path.Clean(u.Path[1:])
	}
	return path.Clean(u.Path)
}

func (s *server) uri(name string) string {
	if b := s.open[name]; b != nil {
		return b.uri
	}
	u := url.URL{Scheme: "file", Path: path.Join("/", name)}
	if shared, found := strings.CutPrefix(name, `\\`); found {
		u.Host, u.Path, _ = strings.Cut(shared, "/")
	}
	return u.String()
}

func (s *server) didOpen(_ *glsp.Context, p *protocol.DidOpenTextDocumentParams) error {
	if p.TextDocument.URI == "" {
		return errors.New("the document has no URI")
	}
	name := fileName(p.TextDocument.URI)
	s.open[name] = &buffer{p.TextDocument.URI, p.TextDocument.Version}
	s.files.SetText(name, p.TextDocument.Text)
	s.touch(path.Dir(name))
	return nil
}

func (s *server) didChange(_ *glsp.Context, p *protocol.DidChangeTextDocumentParams) error {
	name := fileName(p.TextDocument.URI)
	if s.open[name] == nil {
		return errors.New("the document is not open")
	}
	for _, change := range p.ContentChanges {
		whole, ok := change.(protocol.TextDocumentContentChangeEventWhole)
		if !ok {
			return errors.New("a change must be the whole text")
		}
		s.files.SetText(name, whole.Text)
	}
	s.open[name].version = p.TextDocument.Version
	s.touch(path.Dir(name))
	return nil
}

func (s *server) didClose(_ *glsp.Context, p *protocol.DidCloseTextDocumentParams) error {
	name := fileName(p.TextDocument.URI)
	delete(s.open, name)
	s.files.Remove(name)
	s.touch(path.Dir(name))
	if s.flagged[name] {
		// Clear the document's diagnostics now, while we still know how the client spells its URI.
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, protocol.PublishDiagnosticsParams{URI: p.TextDocument.URI, Diagnostics: []protocol.Diagnostic{}})
		delete(s.flagged, name)
	}
	return nil
}

func (s *server) didSave(c *glsp.Context, _ *protocol.DidSaveTextDocumentParams) error {
	return s.didChangeFiles(c, nil)
}

// didChangeFiles checks every folder again, since an image may lie anywhere.
func (s *server) didChangeFiles(*glsp.Context, *protocol.DidChangeWatchedFilesParams) error {
	s.files.Refresh()
	for _, dir := range s.folders() {
		s.touch(dir)
	}
	return nil
}

// folders lists the folders in which a document is open.
func (s *server) folders() []string {
	dirs := map[string]bool{}
	for name := range s.open {
		dirs[path.Dir(name)] = true
	}
	return slices.Sorted(maps.Keys(dirs))
}

func (s *server) touch(dir string) {
	s.dirty[dir] = true
	s.due.Reset(typingPause)
}

func (s *server) publish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for dir := range s.dirty {
		s.publishFolder(dir)
	}
	clear(s.dirty)
}

var severities = map[assist.Severity]protocol.DiagnosticSeverity{
	assist.Error: protocol.DiagnosticSeverityError, assist.Warning: protocol.DiagnosticSeverityWarning,
}

// publishFolder sends diagnostics for each of a folder's files that is open, has some, or had some before. A folder in which
// nothing is open has its diagnostics cleared.
func (s *server) publishFolder(dir string) {
	lists := map[string][]protocol.Diagnostic{}
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(s.open)), maps.Keys(s.flagged)) {
		if path.Dir(name) == dir {
			lists[name] = []protocol.Diagnostic{}
			delete(s.flagged, name)
		}
	}
	if slices.Contains(s.folders(), dir) {
		for _, d := range s.files.Folder(dir).Diagnostics() {
			s.flagged[d.File] = true
			lists[d.File] = append(lists[d.File], protocol.Diagnostic{Range: toRange(d.Range), Severity: ref(severities[d.Severity]), Source: ref("animbin"), Message: d.Message})
		}
	} else {
		s.files.Forget(dir)
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		params := protocol.PublishDiagnosticsParams{URI: s.uri(name), Diagnostics: lists[name]}
		if b := s.open[name]; b != nil {
			params.Version = ref(protocol.UInteger(b.version))
		}
		s.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
}
