package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// results holds the value of each metric in each run. A key of metrics is a benchmark's name and
// a metric's name without its unit, such as "Fountain engine".
type results struct {
	cpu     string
	metrics map[string][]float64
	// missing lists the metrics that were asked for and never reported.
	missing []string
}

func parse(output string) *results {
	r := &results{metrics: map[string][]float64{}}
	for line := range strings.Lines(output) {
		if cpu, found := strings.CutPrefix(line, "cpu: "); found {
			r.cpu = strings.TrimSpace(cpu)
		}
		rest, found := strings.CutPrefix(line, "Benchmark")
		fields := strings.Fields(rest)
		for i := 2; found && i+1 < len(fields); i += 2 {
			benchmark, _, _ := strings.Cut(fields[0], "-")
			metric, _, _ := strings.Cut(fields[i+1], "-")
			if value, err := strconv.ParseFloat(fields[i], 64); err == nil {
				r.metrics[benchmark+" "+metric] = append(r.metrics[benchmark+" "+metric], value)
			}
		}
	}
	return r
}

// values returns a metric's value in each run, sorted. If over names another metric, each value is
// first divided by that metric's value in the same run.
func (r *results) values(benchmark, metric, over string) []float64 {
	values, divisors := slices.Clone(r.metrics[benchmark+" "+metric]), r.metrics[benchmark+" "+over]
	if len(values) == 0 || over != "" && len(divisors) != len(values) {
		r.missing = append(r.missing, fmt.Sprint(benchmark, " ", metric, " ", over))
		return []float64{0}
	}
	for i, divisor := range divisors {
		values[i] /= divisor
	}
	slices.Sort(values)
	return values
}

func median(sorted []float64) float64 { return sorted[len(sorted)/2] }
