package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/anime/anime/internal/lang/syntax"
)

// largest is far beyond any real effect's numbers, and small enough that products of a few stay finite.
const largest = 1e12

// ParseNumber reads a number. An editor in some locales writes a comma for its point, and none groups thousands.
func ParseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || math.IsNaN(x) {
		return 0, fmt.Errorf("%s is not a number", syntax.Quote(text))
	}
	if math.Abs(x) > largest {
		return 0, fmt.Errorf("%s is too large", syntax.Quote(text))
	}
	return x, nil
}
