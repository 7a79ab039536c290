//go:build (amd64 || arm64) && !purego

package drawlist

// expandSprites does what expandSpritesPortably does, to the same bits, in SSE2 or NEON. Every amd64 or arm64 processor has those.
// It also stops at an index that is out of range, where the portable form would panic.
//
//go:noescape
func expandSprites(job *spriteJob) int
