//go:build !(amd64 || arm64) || purego

package kernel

import "unsafe"

// PrefetchRows does nothing here, since portable Go has no way to prefetch.
func PrefetchRows(unsafe.Pointer, uintptr, []uint16) {}
