package systems

import (
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/lang/compile"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/sim/host"
)

func TestDrawOrderSurvivesTheEndOfTheSerialNumbers(t *testing.T) {
	animations, err := load.Files(fstest.MapFS{"a.anime": {Data: []byte(`
		anime a { script { S1,0,0 (L @b,9 W1) } } anime b { tex "builtin:glow" size 1 script { W1..30 } }`)}}, "a.anime")
	if err != nil {
		t.Fatal(err)
	}
	e := NewEngine(host.Config{MaxSprites: 500})
	e.spawn.Restore(math.MaxUint32 - 900)
	if _, err := e.Spawn(compile.Library(animations), 0, &host.Spawn{}); err != nil {
		t.Fatal(err)
	}
	var out drawlist.Contents
	for tick := range 150 {
		e.Step()
		e.Collect(&out, &host.View{})
		if !slices.IsSortedFunc(out.Order, func(a, b uint32) int { return int(out.Instances[a].Position[0] - out.Instances[b].Position[0]) }) || len(out.Order) == 0 {
			t.Fatalf("out of order on tick %d", tick)
		}
	}
	if e.spawn.NextSerial() > 2000 {
		t.Errorf("the numbers didn't start again: %d", e.spawn.NextSerial())
	}
}
