package wire

import (
	"encoding/json"
	"math"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"

	"github.com/anime/anime/internal/lang/assist"
	"github.com/anime/anime/internal/studio/stage"
	"github.com/anime/anime/playground/internal/show"
)

func roundTrip[T any](t *testing.T, value T) {
	t.Helper()
	text, err := JSON(value)
	if err != nil {
		t.Fatal(err)
	}
	var got T
	if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got, value) {
		t.Fatalf("%+v was written as %s, and read as %+v: %v", value, text, got, err)
	}
}

func TestEncodingJSONReadsWhatIsWritten(t *testing.T) {
	type answers struct {
		Status      show.Status
		Measurement show.Measurement
		Setup       show.Setup
		Subject     stage.Subject
		Tokens      []assist.Token
		Completion  *assist.Completion
	}
	random := rand.New(rand.NewSource(1))
	for range 100 {
		value, _ := quick.Value(reflect.TypeFor[answers](), random)
		roundTrip(t, value.Interface().(answers))
	}
	roundTrip(t, [][]string{nil, {}, {"[", "", "{", "\"\\\n\x00\x1f\u2028煙"}})
}

// The web page's names are case-sensitive, and it stores a subject's text.
func TestNamesAreThoseOfEncodingJSON(t *testing.T) {
	value := struct {
		Subject stage.Subject
		Tokens  []assist.Token
	}{stage.Subject{Tilt: 0.1}, []assist.Token{{}, {Declares: true}}}
	want, _ := json.Marshal(value)
	if got, err := JSON(value); got != string(want) || err != nil {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestWhatJSONCannotHoldIsRefused(t *testing.T) {
	if _, err := JSON([]float64{math.NaN()}); err == nil || err.Error() != "the answer holds the number NaN" {
		t.Errorf("got %v", err)
	}
	if _, err := JSON(map[string]int{}); err == nil || err.Error() != "the answer holds a map" {
		t.Errorf("got %v", err)
	}
}
