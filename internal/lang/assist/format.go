package assist

import (
	"slices"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// Format returns the edit that lays a file out, unless it needs none. The file keeps its kind of line end.
func (w *Workspace) Format(file string) ([]Edit, error) {
	d := w.document(file)
	formatted, err := syntax.Format(file, []byte(d.text))
	if err != nil || string(formatted) == d.text {
		return []Edit{}, err
	}
	// The edit leaves out the unchanged lines at either end, so that the editor's cursor keeps its place.
	before, after := slices.Collect(strings.Lines(d.text)), slices.Collect(strings.Lines(string(formatted)))
	start, end := 0, len(d.text)
	for min(len(before), len(after)) > 0 && before[0] == after[0] {
		start += len(before[0])
		before, after = before[1:], after[1:]
	}
	for min(len(before), len(after)) > 0 && before[len(before)-1] == after[len(after)-1] {
		end -= len(before[len(before)-1])
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	text := strings.Join(after, "")
	if d.crlf {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return []Edit{{d.span(start, end), text}}, nil
}
