//go:build unix

package cmdline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOutputsAreComparedAsFilesAndNotAsNames(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	if err := errors.Join(
		os.MkdirAll("a/b", 0o777), os.WriteFile("in", []byte("kept"), 0o666),
		os.Link("in", "hard"), os.Symlink("in", "soft"), os.Symlink("a/b", "deep"), os.Symlink("new", "dangling"),
	); err != nil {
		t.Fatal(err)
	}
	list := func() []string {
		top, _ := filepath.Glob("*")
		inner, _ := filepath.Glob("a/*")
		return append(top, inner...)
	}
	before := list()
	check := func(outputs []string, want string) {
		t.Helper()
		if got := fmt.Sprint(CheckOutputs(outputs, []string{"in", os.DevNull})); got != want {
			t.Errorf("%q: got %s, want %s", outputs, got, want)
		}
		if data, _ := os.ReadFile("in"); string(data) != "kept" || !slices.Equal(list(), before) {
			t.Fatalf("%q: the input holds %q, and the folder %q", outputs, data, list())
		}
	}
	for _, name := range []string{"in", "./in", "a/../in", folder + "/in", "hard", "soft", "deep/../../in"} {
		check([]string{name}, "the output "+name+" is also an input")
		check([]string{"new", name}, "the output "+name+" is also an input")
	}
	for _, pair := range [][]string{{"new", "new"}, {"new", folder + "/./new"}, {"new", "dangling"}, {"dangling", "new"}, {"a/new", "deep/../new"}} {
		check(pair, "two outputs, "+strings.Join(pair, " and ")+", would be written to the same file")
	}
	for _, outputs := range [][]string{{"new", "other"}, {"new", "deep/../new"}, {os.DevNull, os.DevNull}, {"", ""}, {"missing/new", "new"}} {
		check(outputs, "<nil>")
	}
}
