package show

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/studio/stage"
)

// A Program is what the web page builds its controls from. Its bounds are proved, and are -1 where there is none.
type Program struct {
	Names  []string `json:"names"`
	Effect string   `json:"effect"`
	// Params and Signals are those that the effect reads.
	Params  []Declaration `json:"params"`
	Signals []string      `json:"signals"`
	// Breeze is the stage's own wind, in units a second. It is nil unless the effect drifts with the wind.
	Breeze *mgl32.Vec3 `json:"breeze"`
	// Parts names the effect's animation and those of its descendants.
	Parts []string `json:"parts"`
	// Reach is about how far the effect spreads, in its own units.
	Reach      float32 `json:"reach"`
	MinLife    int64   `json:"minLife"`
	MaxLife    int64   `json:"maxLife"`
	MaxSprites int64   `json:"maxSprites"`
}

// A Declaration is a parameter as the script declares it. The length of its default tells its kind.
type Declaration struct {
	Name    string    `json:"name"`
	Default []float32 `json:"default"`
	Min     float32   `json:"min"`
	Max     float32   `json:"max"`
}

// Program describes the effect, without running it.
func (c *LoadedScene) Program() *Program {
	bound := func(n int64) int64 {
		if n == anime.Forever {
			return -1
		}
		return n
	}
	info := c.effect.Info()
	program := &Program{
		Names: c.library.Names(), Effect: c.effect.Name(), Params: []Declaration{}, Signals: append([]string{}, c.inputs.Signals...),
		Parts: c.parts(), Reach: c.subject.Radius(),
		MinLife: bound(info.MinLife), MaxLife: bound(info.MaxLife), MaxSprites: bound(info.MaxSprites),
	}
	if breeze := c.subject.Breeze.Mul(stage.TickRate); c.inputs.Wind {
		program.Breeze = &breeze
	}
	for _, param := range c.inputs.Params {
		program.Params = append(program.Params, Declaration{param.Name, defaultOf(param), param.Min, param.Max})
	}
	return program
}
