// Package importer turns other engines' particle effects into anime source.
//
// It reads pixi's particle-emitter JSON, Particle Designer's .plist and .pex, and libGDX's .p. It touches no file system,
// so it runs alike in animbin and in a browser. No game links it.
package importer

import "errors"

// MaxSize bounds an effect's file and each of its images, in bytes.
const MaxSize = 32 << 20

// A File is a name and its contents.
type File struct {
	Name string
	Data []byte
}

// Options say where images come from and go. The zero value finds none.
type Options struct {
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
}

// Convert imports an effect. It tells the format by the contents, and names the effect after the file.
func Convert(file File, options Options) (Result, error) {
	return Result{}, errors.New("it is not a pixi, Particle Designer or libGDX effect")
}
