package gogen

import (
	"cmp"
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// PackageName returns the package of the file that is to be written: the name that was asked for, if any, or else that of
// the Go files beside it, or else "". It is an error if the file wouldn't compile beside them.
func PackageName(output, asked string) (string, error) {
	dir, context := filepath.Dir(output), build.Default
	context.ReadDir = func(dir string) (others []fs.FileInfo, err error) {
		entries, err := os.ReadDir(dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && entry.Name() != filepath.Base(output) {
				others = append(others, info)
			}
		}
		return others, err
	}
	// The folder may be new, or its files may not parse yet. Whatever can be read of them is enough.
	neighbors, _ := context.ImportDir(dir, 0)
	for _, name := range slices.Concat(neighbors.GoFiles, neighbors.CgoFiles) {
		if contents, _ := os.ReadFile(filepath.Join(dir, name)); Wrote(contents) {
			return "", fmt.Errorf("a package can hold one file from animbin gen, and this one has %s: give gen all the effects at once, or use another folder", filepath.Join(dir, name))
		}
	}
	if asked != "" && neighbors.Name != "" && asked != neighbors.Name {
		return "", fmt.Errorf("the Go files beside %s are in package %s, not %s", output, neighbors.Name, asked)
	}
	return cmp.Or(asked, neighbors.Name), nil
}
