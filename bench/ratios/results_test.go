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

func TestAMissingMetricIsAnError(t *testing.T) {
	if _, err := tables(parse(sample)); err == nil || !strings.Contains(err.Error(), "Jitter plain") {
		t.Errorf("got %v", err)
	}
}
