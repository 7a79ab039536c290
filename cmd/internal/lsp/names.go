package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/anime/anime/internal/lang/assist"
)

// fresh rereads the disk, for answers that point into closed files. Not every client tells the server when those change.
func (s *server) fresh() *assist.Workspace {
	s.files.Refresh()
	return s.files
}

func (s *server) definition(_ *glsp.Context, p *protocol.DefinitionParams) (any, error) {
	return each(s.fresh().Definition(cursor(p.TextDocumentPositionParams)), s.toLocation), nil
}

func (s *server) references(_ *glsp.Context, p *protocol.ReferenceParams) ([]protocol.Location, error) {
	file, at := cursor(p.TextDocumentPositionParams)
	return each(s.fresh().References(file, at, p.Context.IncludeDeclaration), s.toLocation), nil
}

func (s *server) highlights(_ *glsp.Context, p *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	file, at := cursor(p.TextDocumentPositionParams)
	here := slices.DeleteFunc(s.files.References(file, at, true), func(l assist.Location) bool { return l.File != file })
	return each(here, func(l assist.Location) protocol.DocumentHighlight {
		return protocol.DocumentHighlight{Range: toRange(l.Range)}
	}), nil
}

func (s *server) prepareRename(_ *glsp.Context, p *protocol.PrepareRenameParams) (any, error) {
	if name, found := s.files.NameAt(cursor(p.TextDocumentPositionParams)); found {
		return toRange(name), nil
	}
	return nil, nil
}

func (s *server) rename(_ *glsp.Context, p *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	file, at := cursor(p.TextDocumentPositionParams)
	places, err := s.fresh().Rename(file, at, p.NewName)
	changes := map[string][]protocol.TextEdit{}
	for _, place := range each(places, s.toLocation) {
		changes[place.URI] = append(changes[place.URI], protocol.TextEdit{Range: place.Range, NewText: p.NewName})
	}
	return &protocol.WorkspaceEdit{Changes: changes}, err
}

var symbolKinds = map[assist.Kind]protocol.SymbolKind{
	assist.Animation: protocol.SymbolKindClass, assist.Parameter: protocol.SymbolKindVariable, assist.Keyword: protocol.SymbolKindMethod,
	assist.Constant: protocol.SymbolKindConstant, assist.CurveName: protocol.SymbolKindArray,
}

func (s *server) documentSymbols(_ *glsp.Context, p *protocol.DocumentSymbolParams) (any, error) {
	file := fileName(p.TextDocument.URI)
	if can := s.client.TextDocument; can == nil || can.DocumentSymbol == nil || !isSet(can.DocumentSymbol.HierarchicalDocumentSymbolSupport) {
		return s.flatSymbols(file), nil
	}
	return each(s.files.Symbols(file), toSymbol), nil
}

func toSymbol(symbol assist.Symbol) protocol.DocumentSymbol {
	return protocol.DocumentSymbol{
		Name: symbol.Name, Detail: &symbol.Detail, Kind: symbolKinds[symbol.Kind],
		Range: toRange(symbol.Range), SelectionRange: toRange(symbol.NameRange), Children: each(symbol.Children, toSymbol),
	}
}

func (s *server) flatSymbols(file string) []protocol.SymbolInformation {
	return each(s.files.Symbols(file), func(symbol assist.Symbol) protocol.SymbolInformation {
		return protocol.SymbolInformation{Name: symbol.Name, Kind: symbolKinds[symbol.Kind], Location: s.toLocation(assist.Location{File: file, Range: symbol.Range})}
	})
}

func (s *server) workspaceSymbols(_ *glsp.Context, p *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	found := []protocol.SymbolInformation{}
	for _, dir := range s.folders() {
		for _, file := range s.fresh().Folder(dir).Sources() {
			found = append(found, s.flatSymbols(file)...)
		}
	}
	return slices.DeleteFunc(found, func(symbol protocol.SymbolInformation) bool {
		return !strings.Contains(strings.ToLower(symbol.Name), strings.ToLower(p.Query))
	}), nil
}
