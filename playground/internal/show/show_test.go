package show

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/effects"
	"github.com/anime/anime/playground/internal/project"
)

var never = time.Now().Add(24 * time.Hour)

func loadScene(t *testing.T, source string, setup Setup) *LoadedScene {
	t.Helper()
	setup.Seed = max(setup.Seed, 1)
	p, scene := project.New(source), Scene{Setup: setup}
	c, err := LoadScene(p, scene)
	if err == nil {
		subject, _ := c.Frame(false)
		scene.Subject = &subject
		c, err = LoadScene(p, scene)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func gallery(t *testing.T, name string) string {
	t.Helper()
	source, err := fs.ReadFile(effects.FS, name+".anime")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// next asks until the playback has caught up.
func next(p *Playback, r Request) (*Picture, Status) {
	r.Width, r.Height, r.Quality = 1000, 1000, 1
	for {
		if picture, status := p.Next(r); picture != nil {
			return picture, status
		}
		r.Seek = nil
	}
}

// corners returns the quads' corners, sorted, since sprites that only add light are drawn in no fixed order.
func corners(picture *Picture) (all []string) {
	for i := range picture.Frame.Len() {
		all = append(all, fmt.Sprint(picture.Frame.Quad(i).Corners))
	}
	slices.Sort(all)
	return all
}

func TestATickLooksTheSameHoweverItIsReached(t *testing.T) {
	for _, name := range []string{"missiles", "sparks", "exhaust"} {
		c := loadScene(t, gallery(t, name), Setup{})
		p := Play(c, nil, 0, true)
		for _, tick := range []int{200, 31, 30, 29, 0, 61, 60, 150, 150} {
			// It plays on for a while with another setting, or with the same.
			played := Request{Milliseconds: 40}
			if tick%2 == 1 {
				played.Setup.Steering = Steering{Params: []Param{{"throttle", []float32{0.1}}}, Target: &mgl32.Vec3{1, 2, 3}}
			}
			next(p, played)
			got, status := next(p, Request{Seek: &tick, Paused: true})
			want, _ := next(Play(c, nil, tick, true), Request{Paused: true})
			if status.Tick != tick || !slices.Equal(corners(got), corners(want)) || tick > 0 && got.Frame.Len() == 0 {
				t.Errorf("%s: seeking tick %d gives tick %d and %d quads, unlike the %d of a fresh run", name, tick, status.Tick, got.Frame.Len(), want.Frame.Len())
			}
		}
	}
}

func TestGoingBackShowsWhatWasPlayed(t *testing.T) {
	const source = `param n 0.5 anime a { script { (L @b,0..4$n W1) } } anime b { tex "builtin:disc" size 1 script { (50 !pull 0.01 W1) } }`
	c := loadScene(t, source, Setup{})
	p, r, seen := Play(c, nil, 0, true), Request{}, map[int][]string{}
	for i := range 100 {
		r.Setup.Steering = Steering{Params: []Param{{"n", []float32{float32(i%7) / 7}}}, Target: &mgl32.Vec3{float32(i / 10), 2, 0}}
		r.Seek = &i
		picture, _ := next(p, r)
		seen[i] = corners(picture)
	}
	edited := *c
	edited.Setup = r.Setup
	edited.Setup.Seed = c.Setup.Seed
	for _, p := range []*Playback{p, Play(&edited, p, 99, true)} {
		for _, tick := range []int{98, 31, 60, 61, 5, 99} {
			r.Seek, r.Paused = &tick, true
			if picture, _ := next(p, r); picture.Frame.Len() == 0 || !slices.Equal(corners(picture), seen[tick]) {
				t.Errorf("tick %d has %d quads, unlike the %d that were played", tick, picture.Frame.Len(), len(seen[tick]))
			}
		}
	}
}

func TestAPartAloneIsAsItIsAmongTheOthers(t *testing.T) {
	c := loadScene(t, `anime b { tex "builtin:disc" size 1 facing tumble script { O3 @c,2 W9 } } anime a { script { @b,5 W9 } }
		anime c { tex "builtin:square" size 1 script { O1 W9 } }`, Setup{})
	picture, _ := next(Play(c, nil, 3, true), Request{Paused: true})
	all := corners(picture)
	c.Solo("c")
	picture, status := next(Play(c, nil, 3, true), Request{Paused: true})
	alone := corners(picture)
	if len(all) != 15 || len(alone) != 10 || slices.ContainsFunc(alone, func(quad string) bool { return !slices.Contains(all, quad) }) {
		t.Errorf("the quads are %v alone, and %v with the others", alone, all)
	}
	if !slices.Equal(c.parts(), []string{"a", "b", "c"}) || !slices.Equal(status.Parts, []int{1, 5, 10}) {
		t.Errorf("the parts %v have %v sprites", c.parts(), status.Parts)
	}
}

func TestASeekPastItsDeadlineGoesOneTickAtATime(t *testing.T) {
	var r seeker
	r.start(loadScene(t, "anime a { script { W999 } }", Setup{}), historyOf(Steering{}))
	calls := func(tick int) (n int) {
		for n = 1; !r.seek(tick, time.Time{}); n++ {
		}
		return n
	}
	// Going back starts from the bookmark at 90.
	if on, back := calls(100), calls(95); on != 100 || back != 5 {
		t.Errorf("going on took %d calls and going back %d, want 100 and 5", on, back)
	}
}

func TestCourses(t *testing.T) {
	const dot = " anime dot { script { W20 } }"
	for source, want := range map[string]Measurement{
		"anime a { script { @dot,3 W5 } }" + dot:   {Counts: []int{4}, Length: 21},
		"anime a { script { (L @dot W1) } }" + dot: {Counts: []int{21}, Length: 600, Loop: 21, Outlasts: true},
	} {
		got := loadScene(t, source, Setup{}).Measure(never)
		if len(got.Counts) != want.Length+1 || slices.Max(got.Counts) != want.Counts[0] {
			t.Errorf("%s: the counts are %v", source, got.Counts)
		}
		if got.Counts = want.Counts; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", source, got, want)
		}
	}
	if late := loadScene(t, "anime a { script { W50 } }", Setup{}).Measure(time.Time{}); late.Length != 51 || len(late.Counts) != 1 || late.Loop != 0 || !late.Outlasts {
		t.Errorf("past the deadline the measurement is %+v", late)
	}
}

func TestTheGalleryIsWithinTheLimits(t *testing.T) {
	for _, name := range effects.Names() {
		c := loadScene(t, gallery(t, name), Setup{})
		if picture, status := next(Play(c, nil, c.subject.Fullest, true), Request{}); status.Warning != "" || picture.Size != image.Pt(1000, 1000) {
			t.Errorf("%s is drawn at %v, with the warning %q", name, picture.Size, status.Warning)
		}
	}
}

func shoot(c *LoadedScene, f Film) error {
	s, err := f.Start(c)
	for over := false; err == nil && !over; {
		_, over, err = s.Next()
	}
	return err
}

func TestOverdrawShrinksThePicture(t *testing.T) {
	for _, fields := range []string{`tex "builtin:square"`, `mesh "builtin:cube"`, `tex "builtin:square" facing ribbon`} {
		c := loadScene(t, "anime a { script { @b,10000 W9 } } anime b { "+fields+" size 9 script { !ball 1 W9 } }", Setup{})
		picture, status := next(Play(c, nil, 2, true), Request{})
		if picture.Size.X < 30 || picture.Size.X > 400 || !strings.Contains(status.Warning, "coarsely") {
			t.Errorf("%s is drawn at %v, with the warning %q", fields, picture.Size, status.Warning)
		}
		err := shoot(c, Film{Side: 1000, Ticks: 1, Every: 1})
		if err == nil || !strings.Contains(err.Error(), "times over") {
			t.Errorf("%s: a film's error is %v", fields, err)
		}
	}
}

func TestTooManyTrianglesAreLeftOut(t *testing.T) {
	c := loadScene(t, `anime a { script { @b,9000 W2 } } anime b { mesh "builtin:sphere" size 0.01 script { !ball 9 W2 } }`, Setup{})
	if picture, status := next(Play(c, nil, 1, true), Request{}); picture.Frame.Len() > 0 || !strings.Contains(status.Warning, "1500000 triangles") {
		t.Errorf("there are %d quads, and the warning is %q", picture.Frame.Len(), status.Warning)
	}
}

func TestAFilmOfNothingIsRefused(t *testing.T) {
	c := loadScene(t, "anime a { script { W5 } }", Setup{})
	if err := shoot(c, Film{Side: 16, From: 9, Ticks: 9, Every: 1}); err == nil || !strings.Contains(err.Error(), "over by tick 6") {
		t.Errorf("the error is %v", err)
	}
}

func TestGoLinesKeepNamesAsText(t *testing.T) {
	const file = "a\"); panic(`\n%s"
	lines := loadScene(t, "param 火 1 anime 火花 { script { W1..2$火 } }", Setup{}).GoLines(file)
	tree, err := parser.ParseFile(token.NewFileSet(), "", "package p\nfunc f() {\n"+lines+"}", 0)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for node := range ast.Preorder(tree) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			texts = append(texts, text)
		}
	}
	if want := []string{".", file, "火花", "火"}; !slices.Equal(texts, want) {
		t.Errorf("the strings are %q, want %q", texts, want)
	}
}

func TestGoLinesPlayTheScene(t *testing.T) {
	const source = `param n 0 param area 1,1,0 param team "#f00" anime other { script { W1 } } anime a { script { @b,0..7$n W9 } }
		anime b { tex "builtin:disc" size 1 wind 1 script { box $area color $team (9 until off !bounce 1 !pull 1 W1) } }`
	game := `package main
		import ("fmt"; "image/color"; "log"; "os"; "time"; "github.com/go-gl/mathgl/mgl32"; "github.com/anime/anime"; "github.com/anime/anime/collide")
		type counter struct{}
		func (counter) Draw(frame *anime.Frame) error { fmt.Print(frame.Len()); return nil }
		func main() {
			dt, view, projection, renderer := time.Second/20, mgl32.Ident4(), mgl32.Ortho(-99, 99, -99, 99, -99, 99), counter{}
			` + loadScene(t, source, Setup{Effect: "a", Steering: Steering{Params: []Param{{"n", []float32{1}}}}}).GoLines("a.anime") + "}"
	folder := t.TempDir()
	for name, text := range map[string]string{"main.go": game, "a.anime": source} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	program := filepath.Join(folder, "game.exe")
	if output, err := exec.Command("go", "build", "-o", program, filepath.Join(folder, "main.go")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Chdir(folder)
	if output, err := exec.Command(program).CombinedOutput(); err != nil || string(output) != "7" {
		t.Errorf("it drew %s sprites (%v), want 7", output, err)
	}
}
