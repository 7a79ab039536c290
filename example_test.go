package anime_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/systems"
)

// files stands in for os.DirFS or an embed.FS.
var files = fstest.MapFS{"sparks.anime": {Data: []byte(`
	anime sparks { script { N1 F5 (L @spark,10 W1) } }
	anime spark { tex "builtin:spark" size 0.1 amb add script { B0.1 W30 } }`)}}

func loadEffect(name string) *anime.Effect {
	library, err := anime.Load(files, "*.anime")
	if err != nil {
		log.Fatal(err)
	}
	effect, err := library.Effect(name)
	if err != nil {
		log.Fatal(err)
	}
	return effect
}

func Example() {
	library, err := anime.Load(files, "*.anime")
	if err != nil {
		log.Fatal(err)
	}
	sparks, err := library.Effect("sparks")
	if err != nil {
		log.Fatal(err)
	}
	world := anime.NewWorld(anime.Config{})
	world.Spawn(sparks, anime.SpawnOptions{Position: mgl32.Vec3{0, 1, 0}})

	view := anime.View{View: mgl32.LookAt(0, 2, 8, 0, 1, 0, 0, 1, 0), Projection: mgl32.Perspective(1, 16.0/9, 0.1, 100)}
	var frame anime.Frame
	for range 144 {
		world.Update(time.Second / 144)
		world.Collect(&frame, view) // and then a gpu.Renderer draws it
	}
	fmt.Println(world.Len(), "live,", frame.Len(), "to draw")
	// Output: 301 live, 300 to draw
}

func ExampleLoad_errors() {
	_, err := anime.Load(fstest.MapFS{"bad.anime": {Data: []byte("anime a { script { (L G0,-1,0) } }")}}, "bad.anime")
	var fault *anime.Error
	if errors.As(err, &fault) {
		fmt.Println(fault.File, fault.Line, fault.Column)
	}
	// Output: bad.anime 1 20
}

func ExampleNewLibrary() {
	library, err := anime.NewLibrary(nil, anime.Animation{
		Name: "flash", Tex: "builtin:glow", SizeW: 2, SizeH: 2, V: 128, Amb: anime.BlendAdd,
		Scripts: []string{"(8 W1 V-16)"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(library.Names())
	// Output: [flash]
}

func ExampleEffect_Info() {
	info := loadEffect("sparks").Info()
	fmt.Println(info.MaxSprites, info.MaxLife == anime.Forever)
	// Output: 301 true
}

func ExampleWorld_Spawn_follow() {
	var rocket mgl32.Vec3
	flying := true
	world := anime.NewWorld(anime.Config{})
	trail := world.Spawn(loadEffect("sparks"), anime.SpawnOptions{
		Follow: func() (mgl32.Mat4, bool) { return mgl32.Translate3D(rocket.Elem()), flying },
	})
	ticks := 0
	for ; trail.Alive(); ticks++ {
		rocket[0] += 0.5
		flying = ticks < 60
		world.Step()
	}
	fmt.Println("the last spark went out on tick", ticks)
	// Output: the last spark went out on tick 90
}

func ExampleWorld_NewAnime() {
	world, matrix := anime.NewWorld(anime.Config{}), mgl32.Translate3D(3, 0, 0)
	const cellar, attic = 1, 2
	world.NewAnime(&matrix, cellar, loadEffect("spark"))
	world.Step()

	var frame anime.Frame
	for _, areas := range []uint32{cellar, attic} {
		world.Collect(&frame, anime.View{Areas: areas})
		fmt.Println(frame.Len())
	}
	// Output:
	// 1
	// 0
}

func ExampleHandle_Stop() {
	world := anime.NewWorld(anime.Config{})
	handle := world.Spawn(loadEffect("sparks"), anime.SpawnOptions{Prewarm: time.Second})
	handle.Stop()
	for range 3 {
		fmt.Println(handle.Alive(), world.Len())
		world.Update(250 * time.Millisecond)
	}
	// Output:
	// true 301
	// true 150
	// false 0
}

func ExampleWorld_Events() {
	world := anime.NewWorld(anime.Config{})
	handle := world.Spawn(loadEffect("sparks"), anime.SpawnOptions{Position: mgl32.Vec3{1, 2, 3}})
	world.Step()
	for _, event := range world.Events() {
		fmt.Println("sound", event.Number, "at", event.Position, event.Handle == handle)
	}
	for _, light := range world.Lights() {
		fmt.Println("light of radius", light.Radius, "and colour", light.Color)
	}
	// Output:
	// sound 1 at [1 2 3] true
	// light of radius 5 and colour [1 1 1]
}

func ExampleWorld_AddSystem() {
	world := anime.NewWorld(anime.Config{})
	world.AddSystem(func(batch systems.Batch) {
		for i := range batch.Transforms {
			if batch.Name(i) == "spark" {
				batch.Transforms[i].Speed = mgl32.Vec3{1, 0, 0} // a gale
			}
		}
	})
	handle := world.Spawn(loadEffect("spark"), anime.SpawnOptions{Prewarm: time.Second / 3})
	lo, _, _ := handle.Bounds()
	fmt.Printf("blown %.0f m\n", lo.X())
	// Output: blown 18 m
}

func ExampleWorld_Reload() {
	world := anime.NewWorld(anime.Config{})
	handle := world.Spawn(loadEffect("sparks"), anime.SpawnOptions{})
	world.Step()

	edited, err := anime.Load(fstest.MapFS{"sparks.anime": {Data: []byte("anime sparks { script { W9 } }")}}, "*.anime")
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Reload(edited); err != nil {
		log.Fatal(err)
	}
	world.Step()
	fmt.Println(handle.Alive(), world.Len())
	// Output: true 1
}

func ExampleFrame_Quad() {
	world := anime.NewWorld(anime.Config{})
	world.Spawn(loadEffect("spark"), anime.SpawnOptions{Position: mgl32.Vec3{320, 240, 0}, Scale: 100})
	world.Step()

	var frame anime.Frame
	world.Collect(&frame, anime.View2D(640, 480))
	for i := range frame.Len() {
		quad := frame.Quad(i)
		fmt.Printf("%.0f pixels wide, added: %v\n", quad.Corners[1].Sub(quad.Corners[0]).Len(), quad.Blend == anime.BlendAdd)
	}
	// Output: 10 pixels wide, added: true
}
