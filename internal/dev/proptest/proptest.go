// Package proptest sets up property tests.
package proptest

import (
	"flag"
	"strconv"
	"testing"
)

// Seed gives a test that uses rapid a fixed seed and this number of checks, unless the command line asks for others.
func Seed(t *testing.T, checks int) {
	t.Helper()
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(value); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = f.Value.Set(f.DefValue) })
		}
	}
}
