package effects_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime"
	"github.com/anime/anime/effects"
	"github.com/anime/anime/internal/lang/syntax"
)

// largestSource repeats the gallery, with other names each time, up to the limit on a file's size.
func largestSource(t *testing.T) (source []byte) {
	names, err := filepath.Glob("*.anime")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	var gallery []byte
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		gallery = append(gallery, text...)
	}
	gallery = regexp.MustCompile(`[ ,$](`+strings.Join(effects.Names(), "|")+`)(_\w+|\b)`).ReplaceAll(gallery, []byte("${0}_\x00"))
	for i := 0; len(source)+2*len(gallery) < syntax.MaxFileSize; i++ {
		source = append(source, bytes.ReplaceAll(gallery, []byte{0}, fmt.Append(nil, i))...)
	}
	return source
}

func TestTheLargestLibraryLoadsInTwentyTimesItsSize(t *testing.T) {
	// This paints the textures, which don't count.
	if _, err := effects.Load(); err != nil {
		t.Fatal(err)
	}
	source := largestSource(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := anime.Load(fstest.MapFS{"all.anime": {Data: source}}, "all.anime"); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if times := float64(after.TotalAlloc-before.TotalAlloc) / float64(len(source)); times > 20 {
		t.Errorf("%d bytes of source took %.1f times as much", len(source), times)
	}
}
