package doctest

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
)

// A Compiler type-checks snippets against the packages of the working folder's module.
type Compiler struct {
	game     string
	importer types.Importer
}

// NewCompiler takes a Go file that imports all that the snippets use, and declares what they leave to the reader's game.
func NewCompiler(gameFile string) (*Compiler, error) {
	game, err := os.ReadFile(gameFile)
	if err != nil {
		return nil, err
	}
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", gameFile)
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("go list %s: %w", gameFile, err)
	}
	exports := map[string]string{}
	for entry := range strings.Lines(string(output)) {
		pkg, file, _ := strings.Cut(strings.TrimSpace(entry), " ")
		exports[pkg] = file
	}
	open := func(pkg string) (io.ReadCloser, error) { return os.Open(exports[pkg]) }
	return &Compiler{string(game), importer.ForCompiler(token.NewFileSet(), "gc", open)}, nil
}

// Check returns a snippet's errors, at the lines of its page. It may be declarations or statements, and may leave variables unused.
func (c *Compiler) Check(snippet Snippet) error {
	files := token.NewFileSet()
	code := fmt.Sprintf("\n//line %s:%d\n%s", snippet.Page, snippet.Line, snippet.Code)
	file, err := parser.ParseFile(files, "", c.game+code, 0)
	if err != nil {
		file, err = parser.ParseFile(files, "", c.game+"func _() {"+code+"}", 0)
	}
	if err != nil {
		return err
	}
	var faults []error
	config := types.Config{Importer: c.importer, Error: func(err error) {
		if !strings.Contains(err.Error(), "declared and not used") {
			faults = append(faults, err)
		}
	}}
	_, _ = config.Check("game", files, []*ast.File{file}, nil) // This error is the first of those that config.Error has collected.
	return errors.Join(faults...)
}
