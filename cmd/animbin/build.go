package main

import (
	"flag"
	"path/filepath"
	"strings"

	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/lang/classic"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

var buildCommand = command{
	name:      "build",
	arguments: "[-classic [-anime NAME]] -o OUT FILE...",
	summary:   "check files and pack them, with their images, into a bundle",
	help: `
Build checks the files as one library and writes a .animb bundle, which holds
their images too and which anime.Load reads. The same input gives the same
bytes. If anything is wrong, an existing OUT is left as it was.

With -classic it writes the scripts of one animation as classic bytecode, or
names the commands that the format cannot express.

Examples:

	animbin build -o effects.animb effects/*.anime
	animbin build -classic -anime smoke -o smoke.bin smoke.anime

Build expands wildcards itself, so this works in a Go file:

	//go:generate animbin build -o effects.animb effects/*.anime
`,
	define: func(flags *flag.FlagSet) action {
		var b builder
		flags.StringVar(&b.output, "o", "", "the `file` to write")
		flags.BoolVar(&b.classic, "classic", false, "write classic bytecode")
		flags.StringVar(&b.name, "anime", "", "with -classic, the `name` of the animation (default: the first)")
		return b.run
	},
}

type builder struct {
	output, name string
	classic      bool
}

func (b *builder) run(c console, files []string) error {
	switch {
	case b.output == "":
		return usageError("-o is required")
	case strings.EqualFold(filepath.Ext(b.output), ".anime"):
		// "-o *.anime", with the output forgotten, would destroy the first source.
		return usageError("the output " + b.output + " has a source file's name")
	case b.name != "" && !b.classic:
		return usageError("-anime needs -classic: a bundle holds every animation")
	}
	loader, animations, err := loadFiles(files)
	if err != nil {
		return err
	}
	if err := checkOutputs([]string{b.output}, loader.Inputs()); err != nil {
		return err
	}
	data, err := b.encode(loader, animations, files)
	if err != nil {
		return err
	}
	switch {
	case len(animations) > 0:
	case len(loader.Bundle().Source) > 0:
		c.eprintf("animbin: warning: the files hold no animation, so the bundle has only declarations\n")
	default:
		c.eprintf("animbin: warning: the files hold no animation, so the bundle is empty\n")
	}
	return atomicfile.WriteFile(b.output, data)
}

func (b *builder) encode(loader *load.Loader, animations []*syntax.Animation, files []string) ([]byte, error) {
	if !b.classic {
		return loader.Bundle().Encode()
	}
	i, err := pick(animations, b.name, files)
	if err != nil {
		return nil, err
	}
	data := classic.Encode(animations[i], &loader.Report)
	return data, loader.Report.Err()
}
