package main

import (
	"flag"
	"go/token"
	"os"
	"path/filepath"
	"slices"

	"github.com/anime/anime/cmd/internal/gogen"
	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

var genCommand = command{
	name:      "gen",
	arguments: "[-package NAME] -o OUT.go FILE...",
	summary:   "write Go that embeds files, with a checked name for each effect",
	help: `
Gen checks the files as one library, and writes a Go file that embeds them with
their images. It has a field for each effect and a constant for each parameter
and signal, so a misspelt name fails to compile. Its Load reads the embedded
files, and its Watch reloads them from disk as they are saved.

Gen replaces only a file that it wrote, and leaves it as it was if anything is
wrong.

Examples:

	animbin gen -package fx -o fx/fx.go fx/*.anime

Gen expands wildcards itself, and takes the package from the Go files beside OUT:

	//go:generate animbin gen -o fx.go *.anime
`,
	define: func(flags *flag.FlagSet) action {
		output := flags.String("o", "", "the Go `file` to write")
		name := flags.String("package", "", "the `name` of its package (default: that of the Go files beside it)")
		return func(_ console, files []string) error {
			return generate(*name, *output, files)
		}
	},
}

func generate(name, output string, patterns []string) error {
	switch {
	case output == "":
		return usageError("-o is required")
	case filepath.Ext(output) != ".go":
		return usageError("the output " + output + " must end in .go")
	case name != "" && (!token.IsIdentifier(name) || name == "_"):
		return usageError(syntax.Quote(name) + " can't be the name of a Go package")
	}
	if err := checkReplaceable(output, "gen", gogen.Wrote); err != nil {
		return err
	}
	name, err := gogen.PackageName(output, name)
	if err != nil {
		return err
	}
	// go generate gives the package of the folder that it runs in, whose files may all be left out of a build.
	if name == "" && filepath.Dir(output) == "." {
		name = os.Getenv("GOPACKAGE")
	}
	if name == "" {
		return usageError("-package is required, since the output's folder has no Go files yet")
	}
	loader, animations, err := loadFiles(patterns)
	if err != nil {
		return err
	}
	if _, err := pick(animations, "", patterns); err != nil {
		return err
	}
	if err := checkOutputs([]string{output}, loader.Inputs()); err != nil {
		return err
	}
	sources, err := matchAll(patterns)
	if err != nil {
		return err
	}
	p := gogen.Package{Name: name, Animations: animations}
	if err := p.Locate(filepath.Dir(output), patterns, sources, loader.Inputs()); err != nil {
		return err
	}
	// An image that a source names by an absolute path is lost among embedded files, wherever it lies.
	if p.Embedded == nil || !loadsFrom(filepath.Dir(output), p.Sources) {
		if p.Bundle, err = loader.Bundle().Encode(); err != nil {
			return err
		}
	}
	source, err := p.Source()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(output, source)
}

func matchAll(patterns []string) (files []string, err error) {
	for _, pattern := range patterns {
		matched, err := load.Match(load.OS, pattern)
		if err != nil {
			return nil, inFile(pattern, err)
		}
		for _, file := range matched {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func loadsFrom(dir string, sources []string) bool {
	_, err := load.Files(os.DirFS(dir), sources...)
	return err == nil
}
