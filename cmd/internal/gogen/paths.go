package gogen

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Locate fills in the package's paths. dir is its folder, patterns are what the user named, sources are the files that those
// match, and inputs are all that were read. It leaves Embedded empty if go:embed can't take every input.
func (p *Package) Locate(dir string, patterns, sources, inputs []string) (err error) {
	if p.Sources, err = relativeTo(dir, sources); err != nil {
		return err
	}
	files, err := relativeTo(dir, inputs)
	if err != nil {
		return err
	}
	p.Root = "."
	for _, file := range files {
		for strings.HasPrefix(file, path.Join(p.Root, "..")+"/") {
			p.Root = path.Join(p.Root, "..")
		}
	}
	slices.Sort(files)
	if files = slices.Compact(files); canEmbed(dir, files) {
		p.Embedded = files
	}
	p.Patterns, err = relativeTo(filepath.Join(dir, p.Root), patterns)
	return err
}

func relativeTo(dir string, names []string) ([]string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	relative := make([]string, len(names))
	for i, name := range names {
		if name, err = filepath.Abs(name); err != nil {
			return nil, err
		}
		if name, err = filepath.Rel(dir, name); err != nil {
			return nil, err
		}
		relative[i] = filepath.ToSlash(name)
	}
	return relative, nil
}

// These are stricter than the go command's rules for the name of an embedded file, which keep a module portable.
var (
	plainName    = regexp.MustCompile(`^[\pL0-9_]([\pL0-9_ .,+@=()-]*[\pL0-9_)])?$`)
	reservedName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// canEmbed reports whether the files are all in dir or below it, in its module, with plain names and not behind a link.
func canEmbed(dir string, files []string) bool {
	seen := map[string]bool{}
	for _, file := range files {
		if seen[strings.ToLower(file)] {
			return false
		}
		seen[strings.ToLower(file)] = true
		for name := file; name != "."; name = path.Dir(name) {
			info, err := os.Lstat(filepath.Join(dir, name))
			_, noModule := os.Stat(filepath.Join(dir, name, "go.mod"))
			if err != nil || noModule == nil || !info.IsDir() && !info.Mode().IsRegular() ||
				!plainName.MatchString(path.Base(name)) || reservedName.MatchString(path.Base(name)) {
				return false
			}
		}
	}
	return true
}
