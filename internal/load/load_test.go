package load

import (
	"os"
	"testing"
)

func TestSamplesLoad(t *testing.T) {
	root := os.DirFS("../..")
	for _, pattern := range []string{"testdata/conformance/*.anime", "bench/workloads/*.anime"} {
		names, err := match(root, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			if animations, err := Files(root, name); err != nil || len(animations) == 0 {
				t.Errorf("%s: %d animations, error %v", name, len(animations), err)
			}
		}
	}
}
