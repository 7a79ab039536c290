package main

import (
	"slices"
	"strings"
	"testing"
)

const sample = `cpu: Abacus
BenchmarkFountain-2   38   2.0 copy64-ns/sprite   4.0 engine-ns/sprite   40 plain-ns/sprite
BenchmarkFountain-2   38   2.0 copy64-ns/sprite   10 engine-ns/sprite   60 plain-ns/sprite
PASS
`

func TestRatiosAreTakenWithinARun(t *testing.T) {
	if got := parse(sample).values("Fountain", "plain", "engine"); !slices.Equal(got, []float64{6, 10}) {
		t.Errorf("got %v", got)
	}
}

func TestAMissedTargetSaysSo(t *testing.T) {
	if met, missed := comparisons[0].target(8), comparisons[0].target(7.9); met != "≥ 8" || missed != "≥ 8, **missed**" {
		t.Errorf("got %q and %q", met, missed)
	}
}

func TestAMissingMetricIsAnError(t *testing.T) {
	if _, err := tables(parse(sample)); err == nil || !strings.Contains(err.Error(), "Jitter plain") {
		t.Errorf("got %v", err)
	}
}
