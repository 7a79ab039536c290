package ebitenanime

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// BindShader gives the animations whose shader is number a function of the game's own. source is Kage, and must declare
//
//	func shade(color vec4, uv vec2, age float, position vec3) vec4
//
// It is given a pixel's colour before the fog, not premultiplied, and returns the colour to draw in its place. uv runs from 0,0 at
// the sprite's top left to 1,1 at its bottom right, age is in ticks, and position is in the world.
// source may declare other functions and constants, but no variables. Its package clause may be left out.
//
// An error has source's own line numbers. After one, or with an empty source, the number is unbound, and its sprites are drawn without a function.
// BindShader may be called before the game runs.
func (r *Renderer) BindShader(number int, source string) error {
	if !r.usable() {
		return errors.New("ebitenanime: BindShader: the renderer is not from NewRenderer")
	}
	delete(r.programs.bound, number)
	r.materials.forget()
	if source == "" {
		return nil
	}
	shader, err := newGameShader(source)
	if err != nil {
		return fmt.Errorf("ebitenanime: shader %d: %w", number, err)
	}
	if r.programs.bound == nil {
		r.programs.bound = map[int]*gameShader{}
	}
	r.programs.bound[number] = shader
	return nil
}

// A gameShader is a function shade, and the programs that have been compiled with it.
type gameShader struct {
	source   string
	programs map[variant]*ebiten.Shader
}

// fullest is the variant that leaves nothing out.
var fullest = variant{inScene: true, hasRecords: true, inUse: everyFeature}

// ownLines has the compiler count lines and columns from the start of what follows.
const ownLines = "\n//line :1:1\n"

// preamble matches what a whole Kage file has and a part of one can't.
var preamble = regexp.MustCompile(`(?m)^[ \t]*(//kage:.*|package[ \t]+\w+)`)

func newGameShader(source string) (*gameShader, error) {
	source = preamble.ReplaceAllString(strings.TrimPrefix(source, "\ufeff"), "")
	const header = "package main" + ownLines
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", header+source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	declared, err := checkDeclarations(files, file)
	if err != nil {
		return nil, err
	}
	// The game's names share a file with the renderer's, so any that the two have in common get a suffix.
	ours := regexp.MustCompile(`\w+`).FindAllString(fullest.source(), -1)
	shader, copied := &gameShader{source: ownLines}, 0
	for _, name := range namesIn(file) {
		if end := files.File(name.Pos()).Offset(name.End()) - len(header); name.Name != "shade" && declared[name.Name] && slices.Contains(ours, name.Name) {
			shader.source, copied = shader.source+source[copied:end]+"_", end
		}
	}
	shader.source += source[copied:] + "\n"
	if _, err := shader.compile(fullest); err != nil {
		return nil, err
	}
	return shader, nil
}

func (g *gameShader) compile(v variant) (program *ebiten.Shader, err error) {
	// Kage's compiler panics on some mistakes.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the Kage compiler failed: %v", cause)
		}
	}()
	if g.programs == nil {
		g.programs = map[variant]*ebiten.Shader{}
	}
	program, err = ebiten.NewShader([]byte(v.source() + g.source))
	g.programs[v] = program
	return program, err
}

// namesIn lists the identifiers under a node in order, except those that follow a dot.
func namesIn(node ast.Node) (names []*ast.Ident) {
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File:
			for _, declaration := range n.Decls {
				names = append(names, namesIn(declaration)...)
			}
			return false
		case *ast.SelectorExpr:
			names = append(names, namesIn(n.X)...)
			return false
		case *ast.Ident:
			names = append(names, n)
		}
		return true
	})
	return names
}

const signature = "func shade(color vec4, uv vec2, age float, position vec3) vec4"

// checkDeclarations returns the names that a file declares. It finds the mistakes that Kage would report in the renderer's lines, or not at all.
func checkDeclarations(files *token.FileSet, file *ast.File) (declared map[string]bool, err error) {
	at := func(node ast.Node, message string) error {
		return fmt.Errorf("%s: %s", files.Position(node.Pos()), message)
	}
	declared, functions := map[string]bool{}, map[string]*ast.FuncDecl{}
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			declared[d.Name.Name], functions[d.Name.Name] = true, d
		case *ast.GenDecl:
			if d.Tok != token.CONST {
				return nil, at(d, "only functions and constants may be declared")
			}
			for _, spec := range d.Specs {
				for _, name := range spec.(*ast.ValueSpec).Names {
					declared[name.Name] = true
				}
			}
		}
	}
	shade := functions["shade"]
	if shade == nil {
		return nil, errors.New("it lacks " + signature)
	}
	if typesOf(shade.Type.Params)+typesOf(shade.Type.Results) != "(vec4,vec2,float,vec3,)(vec4,)" {
		return nil, at(shade, "want "+signature)
	}
	// Kage lets recursion through, and the driver's refusal would then end the game.
	if call := findRecursion(functions, shade, map[*ast.FuncDecl]bool{}); call != nil {
		return nil, at(call, "a shader can't be recursive")
	}
	return declared, nil
}

func typesOf(fields *ast.FieldList) string {
	types := "("
	if fields != nil {
		for _, field := range fields.List {
			name, _ := field.Type.(*ast.Ident)
			types += strings.Repeat(name.String()+",", max(len(field.Names), 1))
		}
	}
	return types + ")"
}

// findRecursion returns a call, under a function, that leads back to a function which is still running, or else nil.
// running has an entry for each function that was reached, which is false once it has been cleared.
func findRecursion(functions map[string]*ast.FuncDecl, from *ast.FuncDecl, running map[*ast.FuncDecl]bool) (found *ast.CallExpr) {
	running[from] = true
	ast.Inspect(from, func(n ast.Node) bool {
		if call, isCall := n.(*ast.CallExpr); isCall && found == nil {
			name, _ := ast.Unparen(call.Fun).(*ast.Ident)
			callee := functions[name.String()]
			if isRunning, reached := running[callee]; isRunning {
				found = call
			} else if callee != nil && !reached {
				found = findRecursion(functions, callee, running)
			}
		}
		return found == nil
	})
	running[from] = false
	return found
}
