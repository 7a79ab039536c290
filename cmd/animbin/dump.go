package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/classic"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

var dumpCommand = command{
	name:      "dump",
	arguments: "[-classic] [-o OUT] FILE",
	summary:   "turn a bundle or classic bytecode back into source",
	help: `
Dump prints a bundle as a .anime file. Comments are not in a bundle, so they
don't come back. With -o it writes the source to OUT and the bundle's images
and meshes beside it, and building OUT gives the same bundle again.

With -classic it reads classic bytecode. That holds only scripts, so add a tex
and a size to see the effect.

Examples:

	animbin dump effects.animb
	animbin dump -o unpacked/effects.anime effects.animb
	animbin dump -classic smoke.bin > smoke.anime
`,
	define: func(flags *flag.FlagSet) action {
		output := flags.String("o", "", "write the source to this `file`, and the images and meshes beside it")
		isClassic := flags.Bool("classic", false, "read classic bytecode")
		return func(c console, files []string) error { return dump(c, files, *output, *isClassic) }
	},
}

func dump(c console, files []string, output string, isClassic bool) error {
	if len(files) != 1 {
		return usageError("name one file")
	}
	data, err := readFile(files[0], bundle.MaxSize)
	if err != nil {
		return err
	}
	unpack := unpackBundle
	if isClassic {
		unpack = unpackClassic
	}
	contents, err := unpack(files[0], data)
	if err != nil {
		return err
	}
	if output == "" {
		_, err := c.out.Write(contents.Source)
		return err
	}
	return writeUnpacked(output, contents, files)
}

func unpackBundle(file string, data []byte) (*bundle.Bundle, error) {
	if !bundle.HasMagic(data) {
		return nil, inFile(file, errors.New("not an animb bundle; for classic bytecode, add -classic"))
	}
	loader := load.New(nil)
	loader.AddBundle(file, data)
	if _, err := loader.Finish(); err != nil {
		return nil, err
	}
	return loader.Bundle(), nil
}

func unpackClassic(file string, data []byte) (*bundle.Bundle, error) {
	a, err := classic.Decode(nameAfter(file), data)
	if err != nil {
		return nil, inFile(file, err)
	}
	return &bundle.Bundle{Source: syntax.Print([]*syntax.Animation{a})}, nil
}

// nameAfter makes an animation's name from a file's.
func nameAfter(file string) string {
	stem, _, _ := strings.Cut(filepath.Base(file), ".")
	if stem == "" {
		return "main"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, stem)
}

// writeUnpacked writes the source to output, and the images and meshes beside it.
func writeUnpacked(output string, contents *bundle.Bundle, inputs []string) error {
	dir := filepath.Dir(output)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var outputs []string
	for _, file := range contents.Files {
		outputs = append(outputs, filepath.Join(dir, file.Name))
	}
	if err := checkOutputs(append(outputs, output), inputs); err != nil {
		return err
	}
	if err := writeAssets(dir, contents.Files); err != nil {
		return err
	}
	return atomicfile.WriteFile(output, contents.Source)
}

// writeAssets writes the files that dir lacks. It never replaces one, since the user didn't choose these names.
func writeAssets(dir string, files []bundle.File) error {
	var missing []bundle.File
	for _, file := range files {
		name := filepath.Join(dir, file.Name)
		if existing, err := os.ReadFile(name); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, file)
		} else if !bytes.Equal(existing, file.Data) {
			return fmt.Errorf("%s exists and differs from the bundle's: dump into another folder", name)
		}
	}
	for _, file := range missing {
		if err := atomicfile.WriteFile(filepath.Join(dir, file.Name), file.Data); err != nil {
			return err
		}
	}
	return nil
}
