package importer_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strconv"
	"testing"
)

// playPixi runs the real @pixi/particle-emitter, in Node.
func playPixi(t *testing.T, data []byte, runs, ticks int) (tallies []tally) {
	node := exec.CommandContext(t.Context(), "node", "testdata/runtime/play.js",
		strconv.Itoa(runs), strconv.Itoa(ticks), strconv.Itoa(imageWidth), strconv.Itoa(imageHeight))
	var stderr bytes.Buffer
	node.Stdin, node.Stderr = bytes.NewReader(data), &stderr
	output, err := node.Output()
	if err == nil {
		err = json.Unmarshal(output, &tallies)
	}
	if err != nil {
		t.Fatalf("pixi didn't run (make pixi installs it): %v\n%s", err, &stderr)
	}
	return tallies
}
