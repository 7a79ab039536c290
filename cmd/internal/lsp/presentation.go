package lsp

import (
	"path"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/anime/anime/internal/lang/assist"
)

// format leaves a file with errors alone. It returns no error, since an editor that formats on saving would show it every time.
func (s *server) format(_ *glsp.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	file := fileName(p.TextDocument.URI)
	edits, err := s.files.Format(file)
	if err != nil {
		s.notify(protocol.ServerWindowLogMessage, protocol.LogMessageParams{Type: protocol.MessageTypeInfo, Message: path.Base(file) + " has errors, so it was not formatted"})
	}
	return each(edits, toEdit), nil
}

func (s *server) colors(_ *glsp.Context, p *protocol.DocumentColorParams) ([]protocol.ColorInformation, error) {
	return each(s.files.Colors(fileName(p.TextDocument.URI)), func(swatch assist.Swatch) protocol.ColorInformation {
		c := swatch.Color
		return protocol.ColorInformation{Range: toRange(swatch.Range), Color: protocol.Color{Red: float32(c.Red), Green: float32(c.Green), Blue: float32(c.Blue), Alpha: float32(c.Alpha)}}
	}), nil
}

func (s *server) recolor(_ *glsp.Context, p *protocol.ColorPresentationParams) ([]protocol.ColorPresentation, error) {
	c := assist.Color{Red: float64(p.Color.Red), Green: float64(p.Color.Green), Blue: float64(p.Color.Blue), Alpha: float64(p.Color.Alpha)}
	edit, found := s.files.Recolor(fileName(p.TextDocument.URI), fromPosition(p.Range.Start), c)
	if !found {
		return []protocol.ColorPresentation{}, nil
	}
	// While the colour picker is dragged, the client's range can be newer than the text that the server has.
	return []protocol.ColorPresentation{{Label: edit.Text, TextEdit: &protocol.TextEdit{Range: p.Range, NewText: edit.Text}}}, nil
}

var legend = protocol.SemanticTokensLegend{
	TokenTypes:     []string{"comment", "keyword", "property", "enumMember", "string", "number", "function", "operator", "class", "parameter", "variable", "event"},
	TokenModifiers: []string{"declaration"},
}

var tokenTypes = map[assist.Kind]string{
	assist.Comment: "comment", assist.Keyword: "keyword", assist.Loop: "keyword", assist.Field: "property", assist.Value: "enumMember",
	assist.String: "string", assist.Numeral: "number", assist.Command: "function", assist.Operator: "operator",
	assist.Animation: "class", assist.Parameter: "parameter", assist.Constant: "variable", assist.CurveName: "variable",
	assist.Signal: "event", assist.Unit: "number", assist.HexColor: "string",
}

func (s *server) semanticTokens(_ *glsp.Context, p *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	data := []protocol.UInteger{}
	var last protocol.Position
	for _, token := range s.files.Tokens(fileName(p.TextDocument.URI)) {
		r := toRange(token.Range)
		if r.Start.Line != last.Line {
			last.Character = 0
		}
		var modifiers protocol.UInteger
		if token.Declares {
			modifiers = 1
		}
		kind := protocol.UInteger(slices.Index(legend.TokenTypes, tokenTypes[token.Kind]))
		data = append(data, r.Start.Line-last.Line, r.Start.Character-last.Character, r.End.Character-r.Start.Character, kind, modifiers)
		last = r.Start
	}
	return &protocol.SemanticTokens{Data: data}, nil
}
