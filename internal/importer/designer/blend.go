package designer

// OpenGL's blend factors.
const (
	zero             = 0
	one              = 1
	sourceColor      = 768
	oneMinusSrcColor = 769
	sourceAlpha      = 770
	oneMinusSrcAlpha = 771
	destAlpha        = 772
	oneMinusDstAlpha = 773
	destColor        = 774
	oneMinusDstColor = 775
	alphaSaturate    = 776
)

// A blend is how a pair of blend factors is written.
type blend struct {
	// amb is empty for the default.
	amb string
	// ignoresAlpha says that the particle's alpha plays no part.
	ignoresAlpha bool
	// alphaTwice says that the image's alpha dims what is added twice, since the players premultiply their images too.
	alphaTwice bool
}

// onOpaque returns what a factor comes to when the target has no transparency.
func onOpaque(factor float64) float64 {
	switch factor {
	case destAlpha:
		return one
	case oneMinusDstAlpha, alphaSaturate:
		return zero
	}
	return factor
}

func (t *translator) chooseBlend() blend {
	source, destination := t.Number("blendFuncSource"), t.Number("blendFuncDestination")
	if !t.Has("blendFuncSource") || source == one && destination == oneMinusSrcAlpha {
		return blend{}
	}
	start, end := t.channel("start", "Alpha").Within(0, 1), t.channel("finish", "Alpha").Within(0, 1)
	opaque, clear := min(start.Min(), end.Min()) > 0.95, max(start.Max(), end.Max()) < 0.05

	nearest := blend{}
	switch factors := [2]float64{onOpaque(source), onOpaque(destination)}; factors {
	case [2]float64{sourceAlpha, one}:
		return blend{amb: "add", alphaTwice: true}
	case [2]float64{sourceAlpha, oneMinusSrcAlpha}:
		return blend{}
	case [2]float64{one, one}:
		return blend{amb: "add", ignoresAlpha: true}
	case [2]float64{one, oneMinusSrcColor}, [2]float64{oneMinusDstColor, one}:
		return blend{amb: "screen", ignoresAlpha: true}
	case [2]float64{destColor, oneMinusSrcAlpha}:
		if nearest.amb = "multiply"; opaque {
			return nearest
		}
	case [2]float64{one, oneMinusSrcAlpha}:
		// The colour isn't scaled by the particle's alpha, so a particle turns additive as it fades.
		if start.Mean()+end.Mean() < 1.2 {
			nearest = blend{amb: "add", ignoresAlpha: true}
		}
		if opaque || clear {
			return nearest
		}
	default:
		nearest = nearestBlend(factors[0], factors[1])
	}
	name := nearest.amb
	if name == "" {
		name = "alpha"
	}
	t.document.Warn("no blend mode has the factors %v and %v, so the nearest, %s, stands in", source, destination, name)
	return nearest
}

func nearestBlend(source, destination float64) blend {
	switch {
	case source == destColor && destination != one, source == zero && destination == sourceColor:
		return blend{amb: "multiply"}
	case source == zero && destination == oneMinusSrcColor:
		return blend{amb: "sub", ignoresAlpha: true}
	case destination == oneMinusSrcColor:
		return blend{amb: "screen"}
	case destination == one, destination == destColor, destination == sourceColor:
		return blend{amb: "add", ignoresAlpha: source != sourceAlpha}
	}
	return blend{}
}
