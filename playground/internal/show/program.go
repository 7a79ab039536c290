package show

import (
	"slices"

	"github.com/anime/anime"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Program is what the web page builds its controls from. Its bounds are proved, and are -1 where there is none.
type Program struct {
	Names  []string `json:"names"`
	Effect string   `json:"effect"`
	// Params and Signals are those that the effect reads, and Windy says that some part of it drifts with the wind.
	Params  []Declaration `json:"params"`
	Signals []string      `json:"signals"`
	Windy   bool          `json:"windy"`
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
		Names: c.library.Names(), Effect: c.effect.Name(), Params: []Declaration{}, Signals: []string{}, Parts: c.parts(),
		Windy: slices.ContainsFunc(c.inputs.Family, func(a *syntax.Animation) bool { return a.Wind != 0 }), Reach: c.subject.Radius(),
		MinLife: bound(info.MinLife), MaxLife: bound(info.MaxLife), MaxSprites: bound(info.MaxSprites),
	}
	for _, param := range c.inputs.Params {
		program.Params = append(program.Params, Declaration{param.Name, defaultOf(param), param.Min, param.Max})
	}
	return program
}
