package main

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/anime/anime/cmd/internal/cmdline"
	"github.com/anime/anime/internal/lang/analysis"
	"github.com/anime/anime/internal/lang/syntax"
)

var infoCommand = command{
	name:      "info",
	arguments: "FILE...",
	summary:   "print how long each effect lives and how many sprites it needs",
	help: `
Info prints a row for each script: its shortest and longest life in ticks, and
upper bounds on its live sprites and on the commands that it runs in one tick,
children included. These are worked out from the scripts without running them.
All but the work are exact where there is no chance, rate, block or floor. To
hold effects to a budget, use vet -max-sprites and -max-work.

If the files have parameters or signals, further columns list those that each
script or its children use. A parameter is spelt as -param takes it, with its
default, and with its limits if it declares any. The figures hold for any
values and any signals.

Example:

	animbin info effects/*.anime
`,
	define: func(*flag.FlagSet) action { return info },
}

func info(c console, files []string) error {
	_, animations, err := loadFiles(files)
	if err != nil {
		return err
	}
	analyzer := analysis.New(animations)
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	header := "anime\tshortest\tlongest\tsprites\twork"
	hasParams := len(animations) > 0 && len(animations[0].Declared) > 0
	if hasParams {
		header += "\tparameters"
	}
	hasSignals := slices.ContainsFunc(animations, func(a *syntax.Animation) bool { return len(a.Signals) > 0 })
	if hasSignals {
		header += "\tsignals"
	}
	_, _ = fmt.Fprintln(table, header)
	for i, a := range animations {
		if a.Unlisted {
			continue
		}
		for j := range a.Scripts {
			id := syntax.ScriptID{Animation: i, Script: j}
			cost := analyzer.Cost(id)
			sprites := figure(cost.MaxSprites, "unbounded")
			if cost.MaxSpritesStopped > cost.MaxSprites {
				sprites += " (" + figure(cost.MaxSpritesStopped, "unbounded") + " if stopped)"
			}
			row := []string{analyzer.Label(id), figure(cost.MinLife, "forever"), figure(cost.MaxLife, "forever"), sprites, figure(cost.MaxWork, "unbounded")}
			if hasParams {
				inputs := analyzer.Inputs(id)
				row = append(row, listParams(inputs.Read(a.Declared)))
			}
			if hasSignals {
				row = append(row, cmp.Or(strings.Join(analyzer.Inputs(id).Signals, " "), "-"))
			}
			_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
		}
	}
	return table.Flush()
}

func listParams(params []syntax.Param) string {
	if len(params) == 0 {
		return "-"
	}
	pairs := make([]string, len(params))
	for i, p := range params {
		pairs[i] = cmdline.SpellParam(p)
	}
	return strings.Join(pairs, " ")
}

func figure(n int64, endless string) string {
	if n == analysis.Endless {
		return endless
	}
	return strconv.FormatInt(n, 10)
}
