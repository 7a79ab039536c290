//go:build (amd64 || arm64) && !purego

package kernel

import "unsafe"

// PrefetchRows hints that some scattered rows of a column are about to be used, so that their misses overlap.
// Each four rows start 16 bytes after the last four, and those four are turnBytes apart. That is 4 in an ordinary column.
//
//go:noescape
func PrefetchRows(column unsafe.Pointer, turnBytes uintptr, rows []uint16)
