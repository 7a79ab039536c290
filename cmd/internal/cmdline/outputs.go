package cmdline

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckOutputs returns an error if writing one of the outputs would replace an input or another output.
// Devices such as /dev/null may be shared.
//
// Only the file system knows whether two names are one file, given its links and its rules for letter case, and it can
// tell only if the file exists. So a new output stands there as an empty file while the later ones are compared with it.
func CheckOutputs(outputs, inputs []string) error {
	read := make([]fs.FileInfo, len(inputs))
	for i, name := range inputs {
		read[i] = regularFile(name)
	}
	written := make([]fs.FileInfo, len(outputs))
	for i, name := range outputs {
		if i < len(outputs)-1 && reserve(name) {
			defer release(name)
		}
		written[i] = regularFile(name)
		for _, input := range read {
			if os.SameFile(written[i], input) {
				return fmt.Errorf("the output %s is also an input", name)
			}
		}
		for j, earlier := range written[:i] {
			if os.SameFile(written[i], earlier) {
				return fmt.Errorf("two outputs, %s and %s, would be written to the same file", outputs[j], name)
			}
		}
	}
	return nil
}

// regularFile returns nil unless the name leads to a regular file. os.SameFile finds nil different from everything.
func regularFile(name string) fs.FileInfo {
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

// reserve creates an empty file if there is none, and reports whether it did. If it can't, the real write will say why.
func reserve(name string) bool {
	if _, err := os.Stat(name); !os.IsNotExist(err) {
		return false
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o666)
	if err == nil {
		_ = f.Close() // Nothing was written, so nothing can be lost.
	}
	return err == nil
}

// release removes the file that reserve created, and not a symbolic link that led to it.
func release(name string) {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		_ = os.Remove(target) // At worst an empty file stays until the real write replaces it.
	}
}
