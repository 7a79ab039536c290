package show

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/internal/lang/syntax"
)

func vectorText(v mgl32.Vec3) string {
	return fmt.Sprintf("mgl32.Vec3{%.4g, %.4g, %.4g}", v[0], v[1], v[2])
}

// GoLines returns statements that play the scene from a file. Every name in them is a quoted string.
func (c *LoadedScene) GoLines(file string) string {
	var lines strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&lines, format+"\n", args...) }
	const check = "if err != nil {\n\tlog.Fatal(err)\n}"
	line("library, err := anime.Load(os.DirFS(\".\"), %q)\n"+check, file)
	line("effect, err := library.Effect(%q)\n"+check, c.effect.Name())
	line("world, frame := anime.NewWorld(anime.Config{}), new(anime.Frame)")
	if c.inputs.Collider {
		line("world.SetCollider(collide.Plane(mgl32.Vec3{0, %v, 0}, mgl32.Vec3{0, 1, 0}))", c.subject.Floor())
	}
	options := []string{fmt.Sprint("Seed: ", c.Setup.Seed)}
	settings := c.settings(c.Setup.Steering)
	if c.inputs.Wind {
		line("world.SetWind(%s)", vectorText(*cmp.Or(settings.Wind, &c.subject.Breeze)))
	}
	if c.inputs.Target {
		target := c.subject.Drift.At(0)
		if c.Setup.Target != nil {
			target = *c.Setup.Target
		}
		line("target := %s", vectorText(target))
		options = append(options, "Target: &target")
	}
	spawn := fmt.Sprintf("world.Spawn(effect, anime.SpawnOptions{%s})", strings.Join(options, ", "))
	if len(c.inputs.Params) > 0 {
		spawn = "handle := " + spawn
	}
	line("%s", spawn)
	for _, param := range c.inputs.Params {
		switch param.Kind {
		case syntax.NumberParam:
			line("handle.SetParam(%q, %v)", param.Name, settings.Number(param))
		case syntax.VectorParam:
			line("handle.SetVector(%q, %s)", param.Name, vectorText(settings.Vector(param)))
		case syntax.ColorParam:
			value := settings.Color(param)
			line("handle.SetColor(%q, color.NRGBA{R: %d, G: %d, B: %d, A: %d})", param.Name, value.R, value.G, value.B, value.A)
		}
	}
	for _, name := range c.inputs.Signals {
		line("// When the time comes, call Signal(%q) on the handle that Spawn returned.", name)
	}
	line("\n// In each frame, with a renderer from gpu.NewRenderer:")
	line("world.Update(dt)\nworld.Collect(frame, anime.View{View: view, Projection: projection})\nerr = renderer.Draw(frame)")
	return lines.String()
}
