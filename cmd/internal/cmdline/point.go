package cmdline

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Point is the value of a flag that takes x,y,z.
type Point struct {
	// At is nil until the flag is given. It can be used as SpawnOptions.Target.
	At *mgl32.Vec3
}

var errPoint = errors.New("want three numbers, such as 2,1.5,0")

// Set parses the point.
func (p *Point) Set(text string) error {
	var at mgl32.Vec3
	parts := strings.Split(text, ",")
	if len(parts) != len(at) {
		return errPoint
	}
	for i, part := range parts {
		var ok bool
		if at[i], ok = Number(part); !ok {
			return errPoint
		}
	}
	p.At = &at
	return nil
}

func (p *Point) String() string {
	if p.At == nil {
		return ""
	}
	return fmt.Sprintf("%v,%v,%v", p.At.X(), p.At.Y(), p.At.Z())
}

// Number reads a finite float32.
func Number(text string) (float32, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 32)
	return float32(value), err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}
