//go:build !amd64 || purego

package kernel

import "testing"

// forEachForm runs a test once, because this build has only one form of each kernel.
func forEachForm(t *testing.T, test func(*testing.T)) { test(t) }
