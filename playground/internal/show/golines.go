package show

import (
	"fmt"
	"strings"
)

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
	if len(c.inputs.Params) > 0 {
		var values []string
		for _, param := range c.inputs.Params {
			values = append(values, fmt.Sprintf("%q: %v", param.Name, c.Setup.value(param)[0]))
		}
		options = append(options, "Params: map[string]float32{"+strings.Join(values, ", ")+"}")
	}
	if c.inputs.Target {
		target := c.subject.Drift.At(0)
		if c.Setup.Target != nil {
			target = *c.Setup.Target
		}
		line("target := mgl32.Vec3{%.4g, %.4g, %.4g}", target[0], target[1], target[2])
		options = append(options, "Target: &target")
	}
	line("world.Spawn(effect, anime.SpawnOptions{%s})", strings.Join(options, ", "))
	line("\n// In each frame, with a renderer from gpu.NewRenderer:")
	line("world.Update(dt)\nworld.Collect(frame, anime.View{View: view, Projection: projection})\nerr = renderer.Draw(frame)")
	return lines.String()
}
