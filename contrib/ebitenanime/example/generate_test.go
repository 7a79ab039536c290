package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheGeneratedFileIsCurrent(t *testing.T) {
	// The generator writes to a copy, so that the test changes nothing here.
	folder := t.TempDir()
	source, err := os.ReadFile("game.anime")
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "game.anime"), source, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	generated := filepath.Join(folder, "effects.go")
	command := exec.Command("go", "run", "-C", "../../..", "./cmd/animbin", "gen", "-package", "main", "-o", generated, filepath.Join(folder, "game.anime"))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	want, wantErr := os.ReadFile(generated)
	got, gotErr := os.ReadFile("effects.go")
	if wantErr != nil || gotErr != nil || !bytes.Equal(got, want) {
		t.Errorf("effects.go is out of date, so run go generate (%v, %v)", wantErr, gotErr)
	}
}
