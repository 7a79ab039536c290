// Site builds the playground into ../build/site. Run it in playground, after "npm ci", as "make site" does.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/anime/anime/internal/lang/assist"
)

const out = "../build/site"

func main() {
	log.SetFlags(0)
	if err := build(); err != nil {
		log.Fatal("site: ", err)
	}
}

func build() error {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(out), os.MkdirAll(out+"/stills", 0o777), os.MkdirAll(out+"/textures", 0o777)); err != nil {
		return err
	}
	root := strings.TrimSpace(string(goroot))
	return errors.Join(
		buildModule(out+"/engine.wasm", "./wasm/engine"), buildModule(out+"/tools.wasm", "./wasm/tools"),
		buildPage(root), writeStarts(), writeJSON("reference.json", assist.Reference()), writeLicenses(root),
	)
}

func run(env []string, name string, args ...string) error {
	command := exec.Command(name, args...)
	command.Env, command.Stdout, command.Stderr = append(os.Environ(), env...), os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

var wasm = []string{"GOOS=js", "GOARCH=wasm"}

// coldPackages run once for an edit, and never for a sprite. Compiling them without inlining saves about 100 kB gzipped.
var coldPackages = []string{"github.com/anime/anime/internal/lang/...", "encoding/json", "fmt", "text/tabwriter", "testing/fstest"}

func buildModule(name, program string) error {
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", name}
	for _, pattern := range coldPackages {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if err := run(wasm, "go", append(args, program)...); err != nil {
		return err
	}
	module, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if module, err = refit(module); err != nil {
		return err
	}
	return os.WriteFile(name, module, 0o666)
}

func buildPage(goroot string) error {
	esbuild := func(args ...string) error {
		common := []string{"--bundle", "--minify", "--target=es2023,chrome120,firefox121,safari17", "--log-level=warning", "--outdir=" + out,
			"--alias:wasm_exec=" + filepath.Join(goroot, "lib", "wasm", "wasm_exec.js")}
		return run(nil, filepath.FromSlash("node_modules/.bin/esbuild"), append(common, args...)...)
	}
	return errors.Join(
		esbuild("src/main.ts", "src/style.css", "src/index.html", "src/icon.svg", "--format=esm", "--splitting", "--asset-names=[name]", "--chunk-names=[name]",
			"--loader:.woff2=file", "--loader:.html=copy", "--loader:.svg=copy", "--external:./runtime.js", "--external:./archive.js"),
		// These two are fetched only when they are needed.
		esbuild("runtime=src/engine/runtime.ts", "archive=src/work/archive.ts", "--format=esm"),
		esbuild("src/engine/worker.ts"),
	)
}
