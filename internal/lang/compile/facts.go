package compile

import (
	"image"
	"sync"

	"github.com/anime/anime/internal/asset/material"
	"github.com/anime/anime/internal/asset/mesh"
	"github.com/anime/anime/internal/digest"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
	"github.com/anime/anime/internal/sim/program"
)

// facts is a library's program.Facts. Few games ask, so each is worked out when first asked for.
type facts struct {
	animations []*syntax.Animation

	mu           sync.Mutex
	analyzer     *analysis.Analyzer
	own, whole   map[int]program.Fingerprint
	imageDigests map[*image.RGBA]program.Fingerprint
	meshDigests  map[*mesh.Mesh]program.Fingerprint
}

func newFacts(animations []*syntax.Animation) *facts {
	return &facts{
		animations: animations, analyzer: analysis.New(animations), own: map[int]program.Fingerprint{}, whole: map[int]program.Fingerprint{},
		imageDigests: map[*image.RGBA]program.Fingerprint{}, meshDigests: map[*mesh.Mesh]program.Fingerprint{},
	}
}

func (f *facts) Fingerprint(animation int) program.Fingerprint {
	f.mu.Lock()
	defer f.mu.Unlock()
	if sum, known := f.whole[animation]; known {
		return sum
	}
	var digests []digest.Digest
	family, seen := []int{animation}, map[int]bool{animation: true}
	for i := 0; i < len(family); i++ {
		digests = append(digests, f.definition(family[i]))
		for _, child := range f.animations[family[i]].Children {
			if !seen[child.Index] {
				seen[child.Index], family = true, append(family, child.Index)
			}
		}
	}
	f.whole[animation] = digest.Of(digests)
	return f.whole[animation]
}

// definition hashes what one animation's text means, its images and its mesh.
func (f *facts) definition(animation int) program.Fingerprint {
	if sum, known := f.own[animation]; known {
		return sum
	}
	a := f.animations[animation]
	for _, t := range [...]*syntax.Texture{&a.Texture, &a.Shading.Mask.Texture} {
		if img := t.Image; t.Kind == syntax.FileAsset && f.imageDigests[img] == (program.Fingerprint{}) {
			f.imageDigests[img] = combine(digest.Of(img.Pix), digest.Of([]image.Rectangle{img.Rect}))
		}
	}
	if m := a.Mesh.Mesh; a.Mesh.Kind == syntax.FileAsset && f.meshDigests[m] == (program.Fingerprint{}) {
		f.meshDigests[m] = combine(digest.Of(m.Vertices), digest.Of(m.Indices))
	}
	img, mask, shape := f.imageDigests[a.Texture.Image], f.imageDigests[a.Shading.Mask.Texture.Image], f.meshDigests[a.Mesh.Mesh]
	f.own[animation] = combine(digest.Of(syntax.Fingerprint(a)), img, mask, shape, packingDigest(a.Packing))
	return f.own[animation]
}

func packingDigest(p *material.Packing) digest.Digest {
	if p == nil {
		return digest.Digest{}
	}
	numbers := []image.Point{p.Size}
	for _, f := range p.Frames {
		if numbers = append(numbers, f.Area.Min, f.Area.Max, f.Offset, image.Point{}); f.Rotated {
			numbers[len(numbers)-1].X = 1
		}
	}
	return digest.Of(numbers)
}

func combine(digests ...digest.Digest) digest.Digest { return digest.Of(digests) }

func (f *facts) Life(animation, script int) program.Life {
	f.mu.Lock()
	defer f.mu.Unlock()
	id := syntax.ScriptID{Animation: animation, Script: script}
	cost := f.analyzer.Cost(id)
	life := program.Life{Longest: cost.MaxLife, Expected: cost.MaxLife, Endless: cost.MinLife == analysis.Endless, WarmUp: f.analyzer.Settles(id), Sprites: cost.MaxSprites}
	life.Trail = f.analyzer.Trail(id)
	if life.Longest == analysis.Endless && !life.Endless {
		life.Expected = f.analyzer.LongestIfArriving(id, program.Patience)
	}
	return life
}
