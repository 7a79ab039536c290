package cmdline

import (
	"errors"
	"flag"

	"github.com/go-gl/mathgl/mgl32"
)

// A Plane is how a 2D game would show an effect.
type Plane struct {
	// YDown says that the script was written with +Y pointing down.
	YDown bool
	// Tilt is the View.Tilt, or 0 to leave the choice of view to the program.
	Tilt float32
}

// Define adds -y-down and -tilt.
func (p *Plane) Define(flags *flag.FlagSet) {
	flags.BoolVar(&p.YDown, "y-down", false, "show a script that was written with +Y pointing down")
	flags.Func("tilt", "use a 2D view that shows the ground at this `share` of its depth, as a top-down game does; try 0.6", func(text string) error {
		var ok bool
		if p.Tilt, ok = Number(text); !ok || p.Tilt <= 0 || p.Tilt > 1 {
			return errors.New("want a number above 0 and up to 1, such as 0.6")
		}
		return nil
	})
}

// Shown converts a point from the script's axes to the y-up axes that the effect is shown in, or back. It returns nil for nil.
func (p Plane) Shown(point *mgl32.Vec3) *mgl32.Vec3 {
	if point == nil || !p.YDown {
		return point
	}
	// Negating a zero would give -0, which would be printed with its sign. Subtracting doesn't.
	return &mgl32.Vec3{point.X(), 0 - point.Y(), point.Z()}
}
