// Package importer turns other engines' particle effects into anime source.
//
// It reads pixi's particle-emitter JSON, Particle Designer's .plist and .pex, and libGDX's .p. It touches no file system,
// so it runs alike in animbin and in a browser. No game links it.
package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/anime/anime/internal/importer/art"
	"github.com/anime/anime/internal/importer/designer"
	"github.com/anime/anime/internal/importer/libgdx"
	"github.com/anime/anime/internal/importer/pixi"
	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/lang/syntax"
)

// MaxSize bounds an effect's file and each of its images, in bytes.
const MaxSize = art.MaxSize

// A File is a name and its contents.
type File = art.File

// Options say where images come from and go. The zero value finds none.
type Options struct {
	// Name is the effect's, in place of the file's. If the language doesn't allow it, it is put in snake case, as the file's is.
	Name string
	// Images are for a format that names none, and stand in for named ones that can't be found.
	Images []File
	// Find returns the image with that base name. An error that is fs.ErrNotExist means that there is none.
	Find func(name string) ([]byte, error)
	// Taken reports whether an image can't be saved under that name, because something else has it. The image then gets another.
	Taken func(image File) bool
	// FlipY turns a Particle Designer effect upside down, for a file whose game had Y the other way.
	FlipY bool
}

// A Result is an imported effect.
type Result struct {
	// Source is a formatted .anime file, whose first animation is the effect.
	Source []byte
	// Images belong beside the source. Their names are plain file names.
	Images []File
	// Warnings name what couldn't be carried over. Each is also a comment in the source.
	Warnings []string
	// Unused names those of the options' images that the effect had no place for.
	Unused []string
}

// opening starts the first comment of every source.
const opening = "Imported from "

// Wrote reports whether a source began as an import.
func Wrote(source []byte) bool {
	text, _ := syntax.Decode(source)
	return strings.HasPrefix(text, "// "+strings.TrimSpace(opening))
}

// Convert imports an effect. It tells the format by the contents, and names the effect after the file.
func Convert(file File, options Options) (Result, error) {
	base := art.BaseName(file.Name)
	document := script.NewDocument(cmp.Or(options.Name, strings.TrimSuffix(base, path.Ext(base))))
	if syntax.CheckName(options.Name, true) == nil && syntax.FoldName(options.Name) == options.Name {
		document.Name = options.Name
	}
	images := &art.Store{Supplied: options.Images, Find: options.Find, Taken: options.Taken, Warn: document.Warn}
	format, translate, err := read(file.Data, options)
	if err != nil {
		return Result{}, err
	}
	document.Note(opening+"%s, %s. In pixels, with Y up.", syntax.Quote(base), format)
	if err := translate(document, images); err != nil {
		return Result{}, err
	}
	source, err := finish(document, images.Files)
	if err != nil {
		return Result{}, err
	}
	return Result{source, images.Files, document.Warnings, images.Unused()}, nil
}

// jsonOpening matches the start of an object, or of an array of them. Other formats open with a heading in square brackets.
var jsonOpening = regexp.MustCompile(`^(\{|\[\s*([^\pL\s]|$))`)

type translation func(*script.Document, *art.Store) error

// read parses a file, and returns what to call its format and how to write it.
func read(data []byte, options Options) (format string, translate translation, err error) {
	if len(data) > MaxSize {
		return "", nil, fmt.Errorf("the file is over %d MiB", MaxSize>>20)
	}
	if !designer.IsBinary(data) {
		text, err := syntax.Decode(data)
		if err != nil {
			return "", nil, err
		}
		// Only names can be in a legacy encoding, and the effect doesn't depend on them.
		data = []byte(strings.ToValidUTF8(text, "_"))
	}
	start := bytes.TrimSpace(data)
	isText := !bytes.Contains(start[:min(len(start), 512)], []byte{0})
	switch {
	case len(start) == 0:
		return "", nil, errors.New("the file is empty")
	case designer.IsBinary(data) || isText && start[0] == '<' && !libgdx.Is(string(data)):
		config, err := designer.Parse(data)
		return "a Particle Designer effect", func(d *script.Document, images *art.Store) error {
			return designer.Translate(config, d, images, options.FlipY)
		}, err
	case options.FlipY:
		return "", nil, errors.New("only a Particle Designer effect can be flipped, since the other formats fix their own Y")
	case libgdx.Is(string(data)):
		emitters, err := libgdx.Parse(string(data))
		return "a libGDX effect", func(d *script.Document, images *art.Store) error { return libgdx.Translate(emitters, d, images) }, err
	case bytes.Contains(data, []byte("com.badlogic.gdx.graphics.g3d")):
		return "", nil, errors.New("it is one of libGDX's 3D effects, and only the 2D editor's .p can be imported")
	case isText && jsonOpening.Match(start):
		emitters, err := pixi.Parse(data)
		return "a pixi emitter", func(d *script.Document, images *art.Store) error { return pixi.Translate(emitters, d, images) }, err
	case isText && bytes.Contains(data, []byte("lifetime")) && bytes.Contains(data, []byte("frequency")):
		return "", nil, errors.New("it has code or a comment round a pixi config: save the config alone, as JSON")
	case bytes.HasPrefix(start, []byte("version https://git-lfs")):
		return "", nil, errors.New("it is a Git LFS pointer: run git lfs pull to get the effect")
	}
	return "", nil, errors.New("it is not pixi's JSON, Particle Designer's .plist or .pex, or libGDX's .p")
}
