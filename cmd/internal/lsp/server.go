// Package lsp speaks the Language Server Protocol. It only translates: the answers come from assist.
package lsp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/anime/anime/internal/lang/assist"
	"github.com/anime/anime/internal/lang/load"
)

// The protocol's own error codes.
const (
	codeNotInitialized = -32002
	codeRequestFailed  = -32803
)

var errNoShutdown = errors.New("the client sent exit without shutdown")

type server struct {
	// mu lets one message, or one round of diagnostics, be worked on at a time.
	mu      sync.Mutex
	conn    *jsonrpc2.Conn
	methods protocol.Handler
	client  protocol.ClientCapabilities
	// shutDown is set by the shutdown request, after which only exit may follow. result is what Serve returns.
	shutDown bool
	result   error

	files *assist.Workspace
	open  map[string]*buffer
	// dirty holds the folders whose diagnostics are due, and flagged the files for which the client shows some.
	dirty, flagged map[string]bool
	due            *time.Timer
}

// Serve answers one client, until it says exit or its input ends.
func Serve(in io.Reader, out io.Writer) error {
	s := &server{files: assist.New(load.OS), open: map[string]*buffer{}, dirty: map[string]bool{}, flagged: map[string]bool{}}
	s.methods = protocol.Handler{
		Initialize: s.initialize, Initialized: s.initialized, Shutdown: s.shutdown,
		TextDocumentDidOpen: s.didOpen, TextDocumentDidChange: s.didChange, TextDocumentDidClose: s.didClose,
		TextDocumentDidSave: s.didSave, WorkspaceDidChangeWatchedFiles: s.didChangeFiles,
		TextDocumentCompletion: s.complete, TextDocumentHover: s.hover, TextDocumentSignatureHelp: s.signature,
		TextDocumentDefinition: s.definition, TextDocumentReferences: s.references, TextDocumentDocumentHighlight: s.highlights,
		TextDocumentPrepareRename: s.prepareRename, TextDocumentRename: s.rename,
		TextDocumentDocumentSymbol: s.documentSymbols, WorkspaceSymbol: s.workspaceSymbols,
		TextDocumentFormatting: s.format, TextDocumentColor: s.colors, TextDocumentColorPresentation: s.recolor,
		TextDocumentSemanticTokensFull: s.semanticTokens,
	}
	messages := &stream{in: bufio.NewReader(in), out: bufio.NewWriter(out)}
	s.mu.Lock()
	s.conn = jsonrpc2.NewConn(context.Background(), messages, s)
	s.due = time.AfterFunc(typingPause, s.publish)
	s.mu.Unlock()
	<-s.conn.DisconnectNotify()

	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.dirty)
	return s.result
}

// Handle answers one message. It ignores a failed write, which the caller of Serve can find in its own writer.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if request.Method == protocol.MethodExit {
		if !s.shutDown {
			s.result = errNoShutdown
		}
		_ = conn.Close()
		return
	}
	switch result, fault := s.answer(request); {
	case !request.Notif && fault != nil:
		_ = conn.ReplyWithError(ctx, request.ID, fault)
	case !request.Notif:
		_ = conn.Reply(ctx, request.ID, result)
	case fault != nil && fault.Code != jsonrpc2.CodeMethodNotFound:
		s.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: request.Method + ": " + fault.Message})
	}
}

func (s *server) answer(request *jsonrpc2.Request) (result any, fault *jsonrpc2.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, fault = nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: fmt.Sprint(cause)}
		}
	}()
	switch starting := request.Method == protocol.MethodInitialize; {
	case s.shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case starting && s.methods.IsInitialized():
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "initialize may be sent only once"}
	case !starting && !s.methods.IsInitialized():
		return nil, &jsonrpc2.Error{Code: codeNotInitialized, Message: "initialize must come first"}
	}
	call := glsp.Context{Method: request.Method, Params: []byte("{}")}
	if request.Params != nil {
		call.Params = *request.Params
	}
	result, known, validParams, err := s.methods.Handle(&call)
	switch {
	case !known:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "there is no method " + request.Method}
	case !validParams:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprint(err)}
	case err != nil:
		return nil, &jsonrpc2.Error{Code: codeRequestFailed, Message: err.Error()}
	}
	return result, nil
}

func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(context.Background(), method, params)
}

func (s *server) initialize(_ *glsp.Context, p *protocol.InitializeParams) (any, error) {
	s.client = p.Capabilities
	can := s.methods.CreateServerCapabilities()
	can.TextDocumentSync = protocol.TextDocumentSyncOptions{OpenClose: &protocol.True, Change: ref(protocol.TextDocumentSyncKindFull), Save: true}
	can.CompletionProvider.TriggerCharacters = []string{"@", "$", "!", `"`}
	can.SignatureHelpProvider.TriggerCharacters = []string{","}
	can.RenameProvider = protocol.RenameOptions{PrepareProvider: &protocol.True}
	can.SemanticTokensProvider = protocol.SemanticTokensOptions{Legend: legend, Full: true}
	return protocol.InitializeResult{Capabilities: can, ServerInfo: &protocol.InitializeResultServerInfo{Name: "animbin"}}, nil
}

// initialized asks the client to tell of changes on the disk, if it can.
func (s *server) initialized(*glsp.Context, *protocol.InitializedParams) error {
	w := s.client.Workspace
	if w == nil || w.DidChangeWatchedFiles == nil || !isSet(w.DidChangeWatchedFiles.DynamicRegistration) {
		return nil
	}
	images := strings.ReplaceAll(strings.Join(load.ImageExtensions, ","), ".", "")
	_, err := s.conn.DispatchCall(context.Background(), protocol.ServerClientRegisterCapability, protocol.RegistrationParams{
		Registrations: []protocol.Registration{{ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
			RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/*.{anime," + images + ",obj}"}}},
		}},
	})
	return err
}

func (s *server) shutdown(*glsp.Context) error {
	s.shutDown = true
	clear(s.dirty)
	return nil
}

func ref[T any](v T) *T { return &v }

func isSet(option *bool) bool { return option != nil && *option }
