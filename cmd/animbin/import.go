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

	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/importer"
	"github.com/anime/anime/internal/lang/load"
)

var importCommand = command{
	name:      "import",
	arguments: "[-image FILE]... [-anime NAME] [-flip-y] -o OUT.anime FILE",
	summary:   "turn a pixi, Particle Designer or libGDX effect into source",
	help: `
Import reads pixi's particle-emitter JSON, Particle Designer's .plist or .pex,
or libGDX's .p, and writes source that plays the same effect. It is in pixels,
with Y up, and the effect is its first animation.

Images go beside OUT, as PNGs, and never replace a file. One that the effect
names is looked for in the effect's folder and those below it. What can't be
carried over is named in a warning, and in a comment in the source. OUT is
replaced only if it is an earlier import.

Examples:

	animbin import -o fire.anime fire.pex
	animbin import -o smoke.anime -image puff.png smoke.json
`,
	define: func(flags *flag.FlagSet) action {
		var job importJob
		flags.StringVar(&job.output, "o", "", "the source `file` to write")
		flags.Func("image", "an image `file`, for an effect that names none or whose own is missing; repeat it for several", func(name string) error {
			job.images = append(job.images, name)
			return nil
		})
		flags.StringVar(&job.options.Name, "anime", "", "the `name` of the effect (default: the file's)")
		flags.BoolVar(&job.options.FlipY, "flip-y", false, "take a Particle Designer effect's Y the other way")
		return job.run
	},
}

type importJob struct {
	output  string
	images  []string
	options importer.Options
	// inputs are the files that have been read.
	inputs []string
}

func (job *importJob) run(c console, files []string) error {
	switch {
	case job.output == "":
		return usageError("-o is required")
	case !strings.EqualFold(filepath.Ext(job.output), ".anime"):
		// "-o *.p", with the output forgotten, would destroy the first effect.
		return usageError("the output " + job.output + " must end in .anime")
	case len(files) != 1:
		return usageError("name one file")
	}
	effect, err := job.read(files[0])
	if err != nil {
		return inFile(files[0], err)
	}
	for _, name := range job.images {
		data, err := job.read(name)
		if err != nil {
			return inFile(name, err)
		}
		job.options.Images = append(job.options.Images, importer.File{Name: name, Data: data})
	}
	job.options.Find = func(name string) ([]byte, error) {
		if found := findFile(filepath.Dir(files[0]), name); found != "" {
			return job.read(found)
		}
		return nil, fs.ErrNotExist
	}
	job.options.Taken = job.taken
	result, err := importer.Convert(importer.File{Name: files[0], Data: effect}, job.options)
	if err != nil {
		return inFile(files[0], err)
	}
	if err := job.write(result); err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		c.eprintf("%s: warning: %s\n", files[0], warning)
	}
	for _, name := range result.Unused {
		c.eprintf("%s: warning: -image %s is unused, since the effect has all the images that it can show\n", files[0], name)
	}
	return nil
}

func (job *importJob) read(name string) ([]byte, error) {
	job.inputs = append(job.inputs, name)
	return load.Read(load.OS, name, importer.MaxSize)
}

// findFile returns the nearest regular file of that name, in any case, in dir or up to two folders below it.
func findFile(dir, name string) string {
	dirs := []string{dir}
	for range 3 {
		var below []string
		for _, dir := range dirs {
			entries, _ := os.ReadDir(dir) // A folder that can't be read has no image to offer.
			found := ""
			for _, entry := range entries {
				file := filepath.Join(dir, entry.Name())
				if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
					below = append(below, file)
				} else if strings.EqualFold(entry.Name(), name) && (found == "" || entry.Name() == name) && isRegular(file) {
					found = file
				}
			}
			if found != "" {
				return found
			}
		}
		dirs = below
	}
	return ""
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func (job *importJob) beside(name string) string {
	return filepath.Join(filepath.Dir(job.output), name)
}

// taken reports whether something other than this same image has its name. A broken link counts, since writing through it
// would create a file elsewhere.
func (job *importJob) taken(image importer.File) bool {
	name := job.beside(image.Name)
	if _, err := os.Lstat(name); err != nil {
		return false
	}
	if !isRegular(name) {
		return true
	}
	existing, err := load.Read(load.OS, name, len(image.Data))
	return err != nil || !bytes.Equal(existing, image.Data)
}

func (job *importJob) write(result importer.Result) error {
	if err := checkOutputs([]string{job.output}, job.inputs); err != nil {
		return err
	}
	if err := checkReplaceable(job.output, "import", importer.Wrote); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(job.output), 0o777); err != nil {
		return err
	}
	for _, image := range result.Images {
		name := job.beside(image.Name)
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			if err := atomicfile.WriteFile(name, image.Data); err != nil {
				return err
			}
		} else if err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
	}
	return atomicfile.WriteFile(job.output, result.Source)
}
