package importer_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/importer"
)

var (
	effectsDir   = flag.String("effects", "testdata/effects", "the `folder` of effects that TestMatches plays")
	matchedTicks = flag.Int("ticks", 180, "how many ticks TestMatches plays")
)

// TestMatches plays each effect by its own engine's rules, and imported, and compares what they draw.
func TestMatches(t *testing.T) {
	err := filepath.WalkDir(*effectsDir, func(name string, _ fs.DirEntry, err error) error {
		if players[filepath.Ext(name)] != nil {
			t.Run(filepath.Base(name), func(t *testing.T) { match(t, name, read(t, name)) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// A player plays an effect so many times, and returns a tally for each tick.
type player func(t *testing.T, data []byte, runs, ticks int) []tally

var players = map[string]player{".json": playPixi, ".plist": playDesigner, ".pex": playDesigner, ".p": playLibGDX}

// TestHardCasesMatch edits the fixtures into the effects that are hardest to carry over. None may need a warning.
func TestHardCasesMatch(t *testing.T) {
	short := []string{"lowMin: 1200.0", "lowMin: 100.0", "lowMax: 1200.0", "lowMax: 100.0"}
	for name, text := range map[string]string{
		"life_each_cycle.p": edited(t, "brazier.p", "continuous: false", "continuous: true", "scaling2: 0.5", "scaling2: 1.0"),
		"second_burst.p": edited(t, "brazier.p", append(short, "min: 0", "min: 60", "highMin: 700.0", "highMin: 30.0", "highMax: 1100.0", "highMax: 250.0",
			"highMin: 50.0", "highMin: 90.0", "highMax: 130.0", "highMax: 90.0")...),
		"steep_fade.p":          edited(t, "brazier.p", append(short, "highMin: 700.0", "highMin: 500.0", "highMax: 1100.0", "highMax: 800.0")...),
		"brief_flipbook.p":      edited(t, "fountain.p", "highMin: 900.0", "highMin: 300.0", "highMax: 900.0", "highMax: 300.0", "highMin: 100.0", "highMin: 0.0", "highMax: 100.0", "highMax: 0.0"),
		"alpha_past_limits.pex": edited(t, "halo.pex", `blue="0.3" alpha="0.0"/>`, `blue="0.3" alpha="1.0"/><finishColorVariance alpha="1.0"/>`, `alpha="0.2"`, `alpha="1.0"`, `"0.4"`, `"0"`),
	} {
		t.Run(name, func(t *testing.T) {
			if warnings := match(t, name, []byte(text)); warnings != nil {
				t.Error(warnings)
			}
		})
	}
}

// match fails if an import is over 5% off, and returns its warnings.
func match(t *testing.T, name string, data []byte) (warnings []string) {
	play := players[filepath.Ext(name)]
	result, err := importer.Convert(importer.File{Name: name, Data: data}, importer.Options{
		Images: []importer.File{{Name: "supplied.png", Data: whiteImage(imageWidth, imageHeight)}},
		Find:   func(string) ([]byte, error) { return whiteImage(imageWidth, imageHeight), nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	// There are enough runs for chance to move a mean by only a percent or so. A libGDX cycle draws once for all its particles.
	var peak, total float64
	for _, tick := range play(t, data, 1, *matchedTicks) {
		peak, total = max(peak, tick.Count), total+tick.Count
	}
	runs := int(min(12_000/max(peak, 1), 3000)) + 1
	if filepath.Ext(name) == ".p" {
		runs = max(runs, int(min(5e6/max(total, 1), 1000)))
	}
	worst := compare(play(t, data, runs, *matchedTicks), playImported(t, result, runs, *matchedTicks))
	t.Log(worst)
	if slices.ContainsFunc(worst[:], func(d difference) bool { return !(d.share <= 0.05) }) {
		t.Errorf("it is over 5%% off:\n%s", result.Source)
	}
	return result.Warnings
}

// Every image is of this size, so that no player needs the real ones.
const imageWidth, imageHeight = 32, 16

func whiteImage(width, height int) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect.Inset(1), image.NewUniform(color.White), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, img) // A buffer can't fail.
	return file.Bytes()
}

func read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The measures of a particle. cosine and sine are of the direction of its image's +X side.
const (
	placeX = iota
	placeY
	width
	height
	red
	green
	blue
	alpha
	cosine
	sine
	frameNumber
	measures
)

// A tally sums the measures of some particles, and their squares.
type tally struct {
	Count         float64
	Sums, Squares [measures]float64
}

func (t *tally) add(particle [measures]float64) {
	t.Count++
	for i, x := range particle {
		if red <= i && i <= alpha {
			x = min(max(x, 0), 1)
		}
		t.Sums[i], t.Squares[i] = t.Sums[i]+x, t.Squares[i]+x*x
	}
}

func (t *tally) mean(i int) float64 { return t.Sums[i] / t.Count }

func (t *tally) spread(i int) float64 {
	return math.Sqrt(max(t.Squares[i]/t.Count-t.mean(i)*t.mean(i), 0))
}

func firstEffect(t testing.TB, result importer.Result) *anime.Effect {
	t.Helper()
	files := fstest.MapFS{"effect.anime": {Data: result.Source}}
	for _, image := range result.Images {
		files[image.Name] = &fstest.MapFile{Data: image.Data}
	}
	library, err := anime.Load(files, "effect.anime")
	if err != nil {
		t.Fatalf("%v\n%s", err, result.Source)
	}
	effect, err := library.Effect(library.Names()[0])
	if err != nil {
		t.Fatal(err)
	}
	return effect
}

var everything = anime.View{View: mgl32.Ident4(), Projection: mgl32.Ortho(-1e6, 1e6, -1e6, 1e6, -1e3, 1e3)}

func playImported(t *testing.T, result importer.Result, runs, ticks int) []tally {
	effect, world := firstEffect(t, result), anime.NewWorld(anime.Config{})
	for run := range runs {
		world.Spawn(effect, anime.SpawnOptions{Seed: uint64(run + 1)})
	}
	tallies := make([]tally, ticks)
	var frame anime.Frame
	var angle float64
	for tick := range tallies {
		world.Step()
		world.Collect(&frame, everything)
		for i := range frame.Len() {
			q := frame.Quad(i)
			centre, across, down := q.Corners[0].Add(q.Corners[3]).Mul(0.5), q.Corners[1].Sub(q.Corners[0]), q.Corners[2].Sub(q.Corners[0])
			// A quad of no size has no angle, and takes that of the one before.
			if across.Len() > 0 {
				angle = math.Atan2(float64(across.Y()), float64(across.X()))
			}
			cell := q.Source.Size()
			tallies[tick].add([measures]float64{
				float64(centre.X()), float64(centre.Y()), float64(across.Len()), float64(down.Len()),
				float64(q.Color[0]), float64(q.Color[1]), float64(q.Color[2]), float64(q.Color[3]),
				math.Cos(angle), math.Sin(angle), float64(q.Source.Min.X/cell.X + q.Source.Min.Y/cell.Y*(q.Image.Rect.Dx()/cell.X)),
			})
		}
	}
	return tallies
}

// A difference is the worst of one kind, as a share of its scale.
type difference struct {
	share float64
	where string
}

// The kinds of difference.
var kinds = [...]string{"count", "place", "size", "colour", "angle", "frame"}

type differences [len(kinds)]difference

func (d differences) String() string {
	var parts []string
	for i, kind := range kinds {
		part := fmt.Sprintf("%s %.1f%%", kind, 100*d[i].share)
		if d[i].share > 0.05 {
			part += " (" + d[i].where + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

// window is how many ticks are pooled.
const window = 6

// nearestCount returns the count of the window that starts at a tick, or up to a tick either side if that is nearer to
// want. Which tick sees a birth or a death on the edge between two is a matter of rounding, even within one engine.
func nearestCount(ticks []tally, first int, want float64) float64 {
	var counts [3]float64
	for shift := range counts {
		for tick := first; tick < min(first+window, len(ticks)); tick++ {
			counts[shift] += ticks[min(max(tick+shift-1, 0), len(ticks)-1)].Count
		}
	}
	return min(max(want, slices.Min(counts[:])), slices.Max(counts[:]))
}

func pooled(ticks []tally) (windows []tally) {
	for some := range slices.Chunk(ticks, window) {
		var sum tally
		for _, t := range some {
			sum.Count += t.Count
			for i := range measures {
				sum.Sums[i], sum.Squares[i] = sum.Sums[i]+t.Sums[i], sum.Squares[i]+t.Squares[i]
			}
		}
		windows = append(windows, sum)
	}
	return windows
}

// compare returns the worst differences in the count, and in the mean and the spread of each measure, over all windows.
// Each is a share of the most that the original reaches: its count, its root-mean-square distance from where it starts,
// its size and its last frame. For a colour that is 1, and for a cosine or a sine their span of 2. A window with under a
// fifth of the peak count has too few particles to have a mean.
func compare(wantTicks, gotTicks []tally) (worst differences) {
	want, got := pooled(wantTicks), pooled(gotTicks)
	scales := [len(kinds)]float64{1, 1, 1e-3, 1, 2, 1}
	for _, w := range want {
		scales[0] = max(scales[0], w.Count)
	}
	enough := func(w tally) bool { return w.Count >= scales[0]/5 }
	start := want[max(slices.IndexFunc(want, enough), 0)]
	for _, w := range want {
		if enough(w) {
			travel := math.Hypot(w.mean(placeX)-start.mean(placeX), w.mean(placeY)-start.mean(placeY))
			scales[1] = max(scales[1], math.Hypot(travel, math.Hypot(w.spread(placeX), w.spread(placeY))))
			scales[2] = max(scales[2], math.Hypot(w.mean(width), w.spread(width)), math.Hypot(w.mean(height), w.spread(height)))
			scales[5] = max(scales[5], w.mean(frameNumber)+math.Sqrt(3)*w.spread(frameNumber))
		}
	}
	kindOf := [measures]int{1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5}
	for i, w := range want {
		note := func(kind int, what string, want, got float64) {
			if share := math.Abs(want-got) / scales[kind]; !(share <= worst[kind].share) {
				worst[kind] = difference{share, fmt.Sprintf("%s at tick %d is %.4g, not %.4g", what, i*window, got, want)}
			}
		}
		note(0, "the count", w.Count, nearestCount(gotTicks, i*window, w.Count))
		for m := 0; m < measures && enough(w); m++ {
			note(kindOf[m], fmt.Sprint("mean ", m), w.mean(m), got[i].mean(m))
			note(kindOf[m], fmt.Sprint("spread ", m), w.spread(m), got[i].spread(m))
		}
	}
	return worst
}
