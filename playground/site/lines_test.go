package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The program grows its stack, collects garbage and recovers, all of which read the tables that must be left whole.
func TestARefittedModuleRunsAndItsPanicHasItsMessage(t *testing.T) {
	name := filepath.Join(t.TempDir(), "panics.wasm")
	if err := buildModule(name, "./testdata/panics"); err != nil {
		t.Fatal(err)
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	node := exec.Command("node", filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", "wasm_exec_node.js"), name)
	// Go's wasm has only a few kilobytes for its environment.
	node.Env = []string{"PATH=" + os.Getenv("PATH")}
	printed, err := node.CombinedOutput()
	if want := "sum 500500\nrecovered first\npanic: second\n"; !strings.HasPrefix(string(printed), want) || strings.Contains(string(printed), "fatal") {
		t.Errorf("it ended with %v, and printed\n%s\nwant %q first", err, printed, want)
	}
}
