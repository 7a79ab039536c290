package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/anime/anime/internal/lang/assist"
)

var completionKinds = map[assist.Kind]protocol.CompletionItemKind{
	assist.Keyword: protocol.CompletionItemKindKeyword, assist.Field: protocol.CompletionItemKindProperty,
	assist.Value: protocol.CompletionItemKindEnumMember, assist.Command: protocol.CompletionItemKindFunction,
	assist.Operator: protocol.CompletionItemKindOperator, assist.Animation: protocol.CompletionItemKindClass,
	assist.Parameter: protocol.CompletionItemKindVariable, assist.File: protocol.CompletionItemKindFile,
	assist.Loop: protocol.CompletionItemKindKeyword, assist.Constant: protocol.CompletionItemKindConstant,
	assist.CurveName: protocol.CompletionItemKindValue, assist.Signal: protocol.CompletionItemKindEvent,
}

func (s *server) complete(_ *glsp.Context, p *protocol.CompletionParams) (any, error) {
	optional := func(text string) *string {
		if text == "" {
			return nil
		}
		return &text
	}
	return each(s.files.Complete(cursor(p.TextDocumentPositionParams)), func(c assist.Completion) protocol.CompletionItem {
		return protocol.CompletionItem{
			Label: c.Label, Kind: ref(completionKinds[c.Kind]), Detail: optional(c.Detail), Documentation: c.Doc,
			TextEdit: toEdit(c.Edit),
		}
	}), nil
}

// escapeMarkdown keeps a comment from becoming a link, an image or HTML.
var escapeMarkdown = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "<", `\<`).Replace

func (s *server) hover(_ *glsp.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	h, found := s.files.Hover(cursor(p.TextDocumentPositionParams))
	if !found {
		return nil, nil
	}
	kind, paragraphs := protocol.MarkupKindPlainText, h.Lines
	if can := s.client.TextDocument; can != nil && can.Hover != nil && slices.Contains(can.Hover.ContentFormat, protocol.MarkupKindMarkdown) {
		kind, paragraphs, h.Code = protocol.MarkupKindMarkdown, each(h.Lines, escapeMarkdown), "```anime\n"+h.Code+"\n```"
	}
	text := h.Code + "\n\n" + strings.Join(paragraphs, "\n\n")
	return &protocol.Hover{Contents: protocol.MarkupContent{Kind: kind, Value: text}, Range: ref(toRange(h.Range))}, nil
}

func (s *server) signature(_ *glsp.Context, p *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	h, found := s.files.Signature(cursor(p.TextDocumentPositionParams))
	if !found {
		return nil, nil
	}
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{{Label: h.Code, Documentation: strings.Join(h.Lines, "\n\n")}}}, nil
}
