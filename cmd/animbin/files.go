package main

import (
	"fmt"
	"os"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/lang/compile"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// loadFiles reads and checks the named files as one library, without compiling them.
func loadFiles(files []string) (*load.Loader, []*syntax.Animation, error) {
	if len(files) == 0 {
		return nil, nil, errNoFiles
	}
	loader := load.New(load.OS)
	loader.AddFiles(files...)
	animations, err := loader.Finish()
	if err == nil {
		err = compile.CheckMaterials(animations)
	}
	return loader, animations, err
}

// compileFiles reads, checks and compiles the named files, for the commands that run an effect.
func compileFiles(files []string) (*compiled.Library, error) {
	if len(files) == 0 {
		return nil, errNoFiles
	}
	loader := load.New(load.OS)
	loader.AddFiles(files...)
	return compiled.Finish(loader)
}

// pick returns the index of the animation with that name, or 0 if name is empty.
func pick(animations []*syntax.Animation, name string, files []string) (int, error) {
	if len(animations) == 0 {
		return 0, fmt.Errorf("%s holds no animation", files[0])
	}
	if name == "" {
		return 0, nil
	}
	var names []string
	for i, a := range animations {
		switch {
		case a.Unlisted: // Only its parents can start it.
		case a.Name == syntax.FoldName(name):
			return i, nil
		default:
			names = append(names, a.Name)
		}
	}
	return 0, fmt.Errorf("unknown animation %s%s", syntax.Quote(name), syntax.Hint(name, names))
}

// readFile reads one file, and reports a failure in the same form as a fault inside it.
func readFile(name string, limit int) ([]byte, error) {
	data, err := load.Read(load.OS, name, limit)
	return data, inFile(name, err)
}

func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return syntax.Errors{{File: name, Cause: err.Error()}}
}

// checkOutputs refuses outputs that would replace an input or each other.
func checkOutputs(outputs, inputs []string) error {
	if err := cmdline.CheckOutputs(outputs, inputs); err != nil {
		return usageError(err.Error())
	}
	return nil
}

// checkReplaceable refuses to replace a file that a person wrote. wrote reports whether it came from that command.
func checkReplaceable(output, command string, wrote func(contents []byte) bool) error {
	switch info, _ := os.Stat(output); {
	case info != nil && info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", output)
	case info == nil || !info.Mode().IsRegular() || info.Size() == 0:
		// Any other trouble with the file is left for the write to report.
		return nil
	}
	existing, err := os.ReadFile(output)
	if err == nil && !wrote(existing) {
		return fmt.Errorf("%s exists, and animbin %s didn't write it: choose another name", output, command)
	}
	return err
}
