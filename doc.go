// Package anime runs particle effects that are written as a line or two of script:
//
//	anime smoke {
//	    tex "builtin:smoke"  texdev 8,4  n_anime 30  size 500  v 64  amb add
//	    script { frame random  over 7 { grow 200  frame next  brighten -8 } }
//	}
//
// [Load] compiles such files into a [Library]. A [World] starts its effects with [World.Spawn],
// runs them with [World.Update], and packs them into a [Frame] with [World.Collect].
// Package gpu draws a Frame with OpenGL, module contrib/ebitenanime draws it with Ebitengine,
// and [Frame.Quad] and [Frame.Geometry] serve any other renderer.
//
// Package effects has ready-made effects, collide has walls for them to hit, and watch reloads
// them as they are saved. The manual starts at docs/embedding.md.
//
// This package is pure Go, and knows nothing of windows or graphics.
package anime
