package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/ecs"
	"github.com/anime/anime/internal/compiled"
	"github.com/anime/anime/internal/sim/host"
	"github.com/anime/anime/internal/sim/program"
	"github.com/anime/anime/internal/studio/stage"
	"github.com/anime/anime/systems"
)

var traceCommand = command{
	name:      "trace",
	arguments: "[flags] FILE...",
	summary:   "run an effect and print every sprite on every tick",
	help: `
Trace starts an animation in the real engine, with no matrix, and prints JSON
Lines until it ends: after each tick, a line for each light, each event and
each live sprite, whether or not it is drawn.

With -param, -signal, -target, -wind and -floor it stands in for the game.

Examples:

	animbin trace smoke.anime
	animbin trace fire.anime -anime ember -ticks 40 -seed 7 | jq -c .pos
	animbin trace orbs.anime -param power=0.5 -target 3,1,0 -floor 0
	animbin trace charge.anime -signal release@30 -param team=#ff0000
`,
	define: func(flags *flag.FlagSet) action {
		var t tracer
		flags.StringVar(&t.name, "anime", "", "the `name` of the animation (default: the first)")
		script := flags.Int("script", 0, "start on script `N` (default: the animation's scr_num)")
		flags.IntVar(&t.ticks, "ticks", 600, "stop after `N` ticks")
		flags.Uint64Var(&t.seed, "seed", 0, "seed the world with `N`")
		t.setting.define(flags)
		return func(c console, files []string) error {
			flags.Visit(func(given *flag.Flag) {
				if given.Name == "script" {
					t.script = script
				}
			})
			return t.run(c, files)
		}
	},
}

type tracer struct {
	name    string
	script  *int
	ticks   int
	seed    uint64
	setting setting
}

type spriteLine struct {
	Tick  int        `json:"tick"`
	Anime string     `json:"anime"`
	Pos   [3]float32 `json:"pos"`
	Speed [3]float32 `json:"speed"`
	Color [4]float32 `json:"color"`
	Size  [2]float32 `json:"size"`
	Frame int        `json:"frame"`
	Angle float32    `json:"angle"`
	Amb   int        `json:"amb"`
}

type lightLine struct {
	Tick   int        `json:"tick"`
	Radius float32    `json:"light"`
	Pos    [3]float32 `json:"pos"`
}

type eventLine struct {
	Tick   int        `json:"tick"`
	Number int        `json:"event"`
	Pos    [3]float32 `json:"pos"`
	Normal [3]float32 `json:"normal,omitzero"`
	Speed  [3]float32 `json:"speed,omitzero"`
}

func (t *tracer) run(c console, files []string) error {
	if t.ticks < 0 || t.script != nil && *t.script < 0 {
		return usageError("-ticks and -script must not be negative")
	}
	effect, settings, err := t.setting.load(files, t.name, cmdline.Plane{})
	if err != nil {
		return err
	}
	engine, entity, err := t.start(effect, settings)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(c.out)
	emit := func(line any) {
		if err == nil {
			err = encoder.Encode(line)
		}
	}
	for tick := 1; tick <= t.ticks && engine.Stats().Live > 0 && err == nil; tick++ {
		for _, cue := range settings.Cues {
			if cue.Tick == tick && err == nil {
				err = engine.Effects.Signals.Give(entity, cue.Signal)
			}
		}
		engine.Step()
		for _, light := range engine.Lights() {
			emit(lightLine{tick, light.Radius, light.Position})
		}
		for _, event := range engine.Events() {
			emit(eventLine{tick, event.Number, event.Position, event.Normal, event.Speed})
		}
		engine.Inspect(func(s program.SpriteState) {
			emit(spriteLine{tick, s.Name, s.Position, s.Speed, s.Color, s.Size, s.Frame, s.Angle, s.Amb})
		})
	}
	if dropped := engine.Stats().Dropped; dropped > 0 {
		c.eprintf("animbin: warning: the world's sprite budget dropped %d births\n", dropped)
	}
	return err
}

func (t *tracer) start(effect *compiled.Effect, settings stage.Settings) (_ *systems.Engine, entity ecs.Entity, err error) {
	library, index := effect.Library().Program(), effect.Index()
	spawn := host.Spawn{Params: settings.Params, Target: settings.Target}
	if t.script != nil {
		if a := effect.Animation(); *t.script >= len(a.Scripts) {
			return nil, entity, fmt.Errorf("%s has no script %d: its last is %d", a.Name, *t.script, len(a.Scripts)-1)
		}
		spawn.Start, spawn.HasStart = library.Animations[index].Start, true
		spawn.Start.Script = int32(*t.script)
	}
	engine := systems.NewEngine(host.Config{Seed: t.seed})
	engine.SetCollider(t.setting.collider(cmdline.Plane{}))
	for name, vector := range settings.Vectors {
		engine.Effects.Params.SetWorld(name, program.VectorLane, vector[:]...)
	}
	for name, c := range settings.Colors {
		level := func(n uint8) float32 { return float32(128 * float64(n) / math.MaxUint8) }
		engine.Effects.Params.SetWorld(name, program.ColorLane, level(c.R), level(c.G), level(c.B), level(c.A))
	}
	if settings.Wind != nil {
		engine.SetWind(*settings.Wind)
	}
	entity, err = engine.Spawn(library, index, &spawn)
	return engine, entity, err
}
