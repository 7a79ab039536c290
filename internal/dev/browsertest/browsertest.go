//go:build !js

// Package browsertest runs a package's js/wasm tests in headless Chromium. A test that can't start it fails.
package browsertest

import (
	"bytes"
	"context"
	_ "embed"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

//go:embed page.html
var page []byte

// patience allows for software rendering on a loaded machine.
const patience = 8 * time.Minute

// Run builds the tests of the working directory for js/wasm, and runs them with the arguments.
// It fails if they do, and returns what they passed to Send, by name.
func Run(t *testing.T, arguments ...string) map[string][]byte {
	t.Helper()
	folder := t.TempDir()
	goTool(t, "test", "-c", "-o", filepath.Join(folder, "test.wasm"))
	loader := filepath.Join(goTool(t, "env", "GOROOT"), "lib", "wasm", "wasm_exec.js")

	var (
		mutex sync.Mutex
		sent  = map[string][]byte{}
	)
	ctx, finish := context.WithTimeout(t.Context(), patience)
	defer finish()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(page) })
	mux.HandleFunc("GET /wasm_exec.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, loader) })
	mux.Handle("GET /test.wasm", http.FileServer(http.Dir(folder)))
	mux.HandleFunc("POST /{name}", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mutex.Lock()
		defer mutex.Unlock()
		if sent[r.PathValue("name")] = body; r.PathValue("name") == "status" {
			finish()
		}
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	var log bytes.Buffer
	browser := chromium(ctx, t, server.URL+"/#"+strings.Join(arguments, "&"))
	browser.Stdout, browser.Stderr = &log, &log
	err := browser.Run()
	mutex.Lock()
	defer mutex.Unlock()
	if sent["status"] == nil {
		t.Fatalf("chromium didn't finish the tests: %v\n%s", err, &log)
	}
	if t.Logf("in the browser:\n%s", sent["output"]); string(sent["status"]) != "0" {
		t.Fatalf("the tests ended with %s", sent["status"])
	}
	return sent
}

func goTool(t *testing.T, arguments ...string) string {
	t.Helper()
	command := exec.Command("go", arguments...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %v: %v", arguments, err)
	}
	return strings.TrimSpace(string(output))
}

func chromium(ctx context.Context, t *testing.T, address string) *exec.Cmd {
	t.Helper()
	// t.TempDir would fail the test if one of the browser's processes were still writing there at the end.
	profile, err := os.MkdirTemp("", "chromium")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	flags := []string{
		"--headless", "--user-data-dir=" + profile, "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-quic",
		// These flags choose the same software renderer on every machine, and let it take as long as it needs.
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	command := exec.CommandContext(ctx, "chromium", append(flags, address)...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 10 * time.Second
	return command
}
