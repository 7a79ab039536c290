package step_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/collide"
	"github.com/anime/anime/internal/dev/enginetest"
)

// eventLog plays a script over the ground for 20 ticks, and returns its events as "number@tick". Before the ticks that cues
// names, it gives that signal, or stops the effect.
func eventLog(t *testing.T, script string, cues map[int]string) string {
	t.Helper()
	w, h := enginetest.Drop(t, enginetest.Ground, "anime a { script { "+script+" } } anime kid { script { event 7 } }"+
		"anime ear { script { forever { until go { event 8 } } } } anime other { script { forever { until halt } } }",
		anime.SpawnOptions{Target: &mgl32.Vec3{10, 0, 0}})
	var log []string
	for tick := 1; tick <= 20; tick++ {
		for cue := range strings.FieldsSeq(cues[tick]) {
			if cue == "stop" {
				h.Stop()
			} else {
				enginetest.Must(t, h.Signal(cue))
			}
		}
		w.Step()
		for _, e := range w.Events() {
			log = append(log, fmt.Sprint(e.Number, "@", tick))
		}
	}
	return strings.Join(log, " ")
}

type loggedCase struct {
	script string
	cues   map[int]string
	want   string
}

func wantLogs(t *testing.T, cases ...loggedCase) {
	t.Helper()
	for _, c := range cases {
		if got := eventLog(t, c.script, c.cues); got != c.want {
			t.Errorf("%s, with %v: got the events %q, want %q", c.script, c.cues, got, c.want)
		}
	}
}

// falling meets the ground on its third tick.
const falling = "place 0,2.5,0 speed 0,-1,0 "

func TestABlockRunsOnlyOnTheHitOrArrival(t *testing.T) {
	wantLogs(t,
		loggedCase{falling + "over 9 { land { event 1 } } event 2", nil, "1@4 2@4"},
		loggedCase{falling + "over 3 { land { event 1 } } event 2", nil, "1@4 2@4"},
		loggedCase{falling + "over 2 { land { event 1 } } event 2 wait 9", nil, "2@3"},
		loggedCase{falling + "repeat 1 { land { event 1 } wait 15 } event 2", nil, "1@4 2@4"},
		loggedCase{falling + "forever { land { event 1 end } } event 2", nil, "1@4"},
		loggedCase{falling + "forever { land { event 1 } } event 2 wait 9", map[int]string{2: "stop"}, "2@2"},
		loggedCase{falling + "over 9 { emit kid land { emit kid } }", map[int]string{2: "stop"}, "7@1 7@4"},
		loggedCase{falling + "over 9 { land { event 1 } land { event 3 } }", nil, "3@4"},
		loggedCase{falling + "over 9 { land { event 1 } chance 0 { land { event 3 } } }", nil, "1@4"},
		loggedCase{"speed 2,0,0 over 9 { pull 0,1 { event 1 } } event 2", nil, "1@6 2@6"},
		loggedCase{"speed 2,0,0 over 3 { pull 0,1 { event 1 } } event 2", nil, "2@4"},
	)
}

func TestABounceBlockRunsOnRealBouncesAndKeepsTheWait(t *testing.T) {
	wantLogs(t,
		loggedCase{falling + "bounce 1 { event 1 } wait 9 event 2", nil, "1@4 2@10"},
		loggedCase{falling + "bounce 1 { event 1 } wait 3 event 2", nil, "1@4 2@4"},
		loggedCase{falling + "bounce 1 { speed 0,-1,0 move 0,1.5,0 event 1 } wait 8 event 2", nil, "1@4 1@6 1@8 2@9"},
		loggedCase{falling + "bounce 1 { repeat 2 { event 1 } } repeat 3 { wait 3 event 2 }", nil, "1@4 1@4 2@4 2@7 2@10"},
		loggedCase{falling + "over 6 { grow 1 bounce 1 { event 1 } } event 2", nil, "1@4 2@7"},
		loggedCase{falling + "bounce 1 { event 1 end } wait 9 event 2", nil, "1@4"},
		loggedCase{falling + "over 15 { push 0.1,-0.1,0 bounce 0 { event 1 } } event 2", nil, "2@16"},
		loggedCase{falling + "over 1 { bounce 1 { event 1 } } wait 9 event 2", nil, "2@11"},
	)
	// The bounces of a dropped ball die away, and it then rests in silence.
	w, _ := enginetest.Drop(t, enginetest.Ground, "anime a { script { place 0,1,0 forever { push 0,-9.8/s2,0 bounce 0.5 { event 1 } } } }", anime.SpawnOptions{})
	var early, late int
	for tick := range 600 {
		if w.Step(); tick < 120 {
			early += len(w.Events())
		} else {
			late += len(w.Events())
		}
	}
	if early < 3 || early > 9 || late != 0 {
		t.Errorf("it bounced %d times in two seconds, and %d times after", early, late)
	}
}

func TestASignalEndsItsLoop(t *testing.T) {
	const charge = "forever { until go { event 1 } until halt { event 3 end } } event 2"
	wantLogs(t,
		loggedCase{charge, nil, ""},
		loggedCase{charge, map[int]string{5: "go"}, "1@5 2@5"},
		loggedCase{charge, map[int]string{1: "go"}, "1@1 2@1"},
		loggedCase{charge, map[int]string{5: "halt"}, "3@5"},
		loggedCase{charge, map[int]string{5: "halt go"}, "1@5 2@5"},
		loggedCase{charge, map[int]string{5: "stop"}, "2@5"},
		loggedCase{"over 3 { until go { event 1 } } event 2", nil, "2@4"},
		loggedCase{"repeat { wait 50 until go } event 2", map[int]string{5: "go"}, "2@5"},
		loggedCase{"repeat { until go { event 1 } over 50 { until go { event 3 } } wait 1 } event 2", map[int]string{5: "go"}, "1@5 2@5"},
		loggedCase{"wait 6 forever { event 3 until go { event 1 } }", map[int]string{2: "go"}, "1@7"},
		loggedCase{"repeat 3 { forever { until go { event 1 } } }", map[int]string{3: "go go", 9: "go"}, "1@3 1@9"},
		loggedCase{"forever { until go { event 1 } } forever { until halt { event 3 } }", map[int]string{3: "go halt"}, "1@3 3@4"},
		loggedCase{"emit ear, 2 wait 6 emit ear", map[int]string{3: "go"}, "8@3 8@3"},
		loggedCase{"wait 2 emit ear forever { until go { event 1 } }", map[int]string{1: "go"}, "1@3 8@3"},
		loggedCase{"over 9 { until go { emit kid } }", map[int]string{2: "stop", 4: "go"}, "7@4"},
		loggedCase{falling + "forever { land { event 1 } until go { event 3 } } event 2", map[int]string{4: "go"}, "1@4 2@4"},
		loggedCase{falling + "forever { until go { event 3 } bounce 1 { event 1 } } event 2", map[int]string{4: "go"}, "1@4 3@4 2@4"},
	)
}

func TestChanceRunsItsShare(t *testing.T) {
	wantLogs(t,
		loggedCase{"over 2 { chance 1 { event 1 } chance 0 { event 2 } }", nil, "1@1 1@2"},
		loggedCase{"wait 2 chance 1 { event 1 end } event 2", nil, "1@3"},
		loggedCase{"over 4 { chance 1 { emit kid } }", map[int]string{3: "stop"}, "7@1 7@2"},
	)
	w, _ := enginetest.Play(t, "anime a { script { emit b, 10000 } } anime b { script { chance 0.2 { event 1 chance 0.5 { end } } wait 1 } }", anime.SpawnOptions{}, 1)
	if ran, ended := float64(len(w.Events())), float64(10000-w.Len()); math.Abs(ran-2000) > 150 || math.Abs(ended-1000) > 110 {
		t.Errorf("the blocks ran %v and %v times, want about 2000 and 1000", ran, ended)
	}
}

func TestAHitsEventHasItsNormalAndSpeed(t *testing.T) {
	for _, contact := range []string{"land", "bounce 0.5,0.5"} {
		for _, down := range []float32{1, -1} {
			w := anime.NewWorld(anime.Config{YDown: down < 0})
			w.SetCollider(collide.Plane(mgl32.Vec3{}, mgl32.Vec3{0, down, 0}))
			w.Spawn(enginetest.FirstEffect(t, "anime a { script { place 0,2.5,0 speed 3,-1,0 over 3 { "+contact+" { event 1 } } event 2 } }"), anime.SpawnOptions{Scale: 2})
			enginetest.Steps(w, 4)
			events := w.Events()
			if len(events) != 2 || events[1].Normal != (mgl32.Vec3{}) || events[1].Speed != (mgl32.Vec3{}) {
				t.Fatalf("%s: got %+v, want a hit's event and a plain one", contact, events)
			}
			enginetest.WantNear(t, "the normal", events[0].Normal, mgl32.Vec3{0, down, 0})
			enginetest.WantNear(t, "the speed", events[0].Speed, mgl32.Vec3{6, -2 * down, 0})
		}
	}
}

func TestARadiusKeepsTheCentreOffTheCollider(t *testing.T) {
	for name, c := range map[string]struct {
		collider collide.Collider
		top      float32
	}{
		"plane":   {enginetest.Ground, 0},
		"box":     {collide.Box(mgl32.Vec3{-5, -5, -5}, mgl32.Vec3{5, 1, 5}), 1},
		"sphere":  {collide.Sphere(mgl32.Vec3{}, 2), 2},
		"tiles":   {collide.Tiles(mgl32.Vec2{-8, -4}, 4, 4, 1, func(_, _ int) bool { return true }), 0},
		"terrain": {collide.HeightField(mgl32.Vec3{-4, 0, -4}, 8, 2, []float32{1, 1, 1, 1}), 1},
		"placed":  {collide.Placed(collide.Sphere(mgl32.Vec3{}, 1), mgl32.Scale3D(3, 3, 3)), 3},
	} {
		for _, contact := range []string{"land", "bounce 0"} {
			w, _ := enginetest.Drop(t, c.collider, "anime a { radius 0.25 script { place 0,5,0 over 90 { push 0,-0.01,0 "+contact+" } wait 99 } }", anime.SpawnOptions{Scale: 2})
			enginetest.Steps(w, 80)
			enginetest.WantNear(t, contact+" on a "+name, enginetest.Only(t, w, "a").Position, mgl32.Vec3{0, c.top + 0.5, 0})
		}
	}
	// A sprite that is born nearer than its radius is still outside the ground.
	w, _ := enginetest.Drop(t, enginetest.Ground, "anime a { radius 1 script { place 0,0.5,0 forever { push 0,-0.01,0 bounce 0 } } }", anime.SpawnOptions{})
	if enginetest.Steps(w, 60); enginetest.Only(t, w, "a").Position[1] < 0.49 {
		t.Errorf("it sank to %v", enginetest.Only(t, w, "a").Position)
	}
}
