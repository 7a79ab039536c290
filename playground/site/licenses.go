package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// writeLicenses gathers the notices of all that is built into the site.
func writeLicenses(goroot string) error {
	folders := map[string]string{}
	// Some systems' packages of Go keep its licence elsewhere. golang.org/x has the same one.
	if _, err := os.Stat(filepath.Join(goroot, "LICENSE")); err == nil {
		folders["Go"] = goroot
	}
	list := exec.Command("go", "list", "-deps", "-f", `{{with .Module}}{{if not (or .Main .Replace)}}{{.Path}} {{.Dir}}{{end}}{{end}}`, "./wasm/...")
	list.Env = append(os.Environ(), wasm...)
	modules, err := list.Output()
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(modules)) {
		path, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		folders[path] = folder
	}
	var lock struct{ Packages map[string]struct{ Dev bool } }
	data, err := os.ReadFile("package-lock.json")
	if err != nil {
		return err
	} else if err := json.Unmarshal(data, &lock); err != nil {
		return err
	}
	for folder, use := range lock.Packages {
		if name, ok := strings.CutPrefix(folder, "node_modules/"); ok && !use.Dev {
			folders[name] = folder
		}
	}
	var notices []byte
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		files, _ := fs.Glob(os.DirFS(folders[name]), "LICENSE*") // the pattern is well formed
		if len(files) == 0 {
			return fmt.Errorf("%s has no LICENSE file", name)
		}
		text, err := os.ReadFile(filepath.Join(folders[name], files[0]))
		if err != nil {
			return err
		}
		notices = fmt.Appendf(notices, "==== %s\n\n%s\n", name, text)
	}
	return os.WriteFile(out+"/licenses.txt", notices, 0o666)
}
