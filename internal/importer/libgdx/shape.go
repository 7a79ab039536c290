package libgdx

import (
	"math"

	"github.com/anime/anime/internal/importer/script"
	"github.com/anime/anime/internal/importer/value"
)

func (p *particle) inEllipse() bool {
	return p.Shape == "ellipse" && !p.brood.width.Zero() && !p.brood.height.Zero()
}

func (p *particle) onRim() bool { return p.inEllipse() && p.Edges }

// place moves the particle to where it is born. If outward is set, its speed so far is along +X, and it is turned to match.
// moved says that it has left the emitter already.
func (p *particle) place(outward, moved bool) {
	width, height := p.brood.width, p.brood.height
	const what = "a size for its shape"
	pick := ""
	if p.Shape != "ellipse" || p.inEllipse() {
		pick = max(p.sharedPick(what, Value{}, width), p.sharedPick(what, Value{}, height))
	}
	switch {
	case width.Zero() && height.Zero():
	case p.Shape == "square":
		p.Line("box %s,%s,0", script.Picked(width, "", pick), script.Picked(height, "", pick))
	case p.Shape == "line":
		p.line(width, height, pick)
	case p.onRim():
		p.rim(width.Times(0.5), height.Times(0.5), pick, outward)
	case p.inEllipse() && math.Abs(width.Mean()-height.Mean()) <= 0.03*math.Abs(width.Mean()):
		p.Line("disc %s", script.Picked(width.Times(0.5), "", pick))
	case p.inEllipse() && moved:
		// Slabs would undo that move. A disc that is smeared along the longer side spreads particles just as far.
		across, up := halfSide(width), halfSide(height)
		smear := func(side float64) string {
			return script.Number(math.Sqrt(3 * (side*side - min(across, up)*min(across, up))))
		}
		p.Line("disc %s  box %s,%s,0  // an ellipse", script.Number(min(across, up)), smear(across), smear(up))
	case p.inEllipse():
		p.ellipse(halfSide(width), halfSide(height))
	}
	p.Move(p.XOffset.Low, p.YOffset.Low)
}

// halfSide returns half of the one size that spreads particles as far as a draw from sizes does.
func halfSide(sizes value.Range) float64 { return math.Hypot(sizes.Mean(), sizes.Deviation()) / 2 }

func (p *particle) line(width, height value.Range, pick string) {
	if !width.Zero() && !height.Zero() {
		die := p.Die(value.Range{To: 1})
		p.Line("move %s,%s,0", script.Picked(value.Range{To: width.Mean()}, "", die), script.Picked(value.Range{To: height.Mean()}, "", die))
	} else if width.Fixed() && height.Fixed() {
		p.Move(value.Range{To: width.From}, value.Range{To: height.From})
	} else {
		if pick == "" {
			pick = p.Die(value.Range{To: 1})
		}
		p.Line("box %s,%s,0", script.Picked(width, "", pick), script.Picked(height, "", pick))
		p.Line("move %s,%s,0", script.Picked(width.Times(0.5), "", pick), script.Picked(height.Times(0.5), "", pick))
	}
}

// rim places the particle on the edge of an ellipse that has those two radii.
func (p *particle) rim(across, up value.Range, pick string, outward bool) {
	angles := map[string]value.Range{"both": {To: 360}, "top": {From: -179}, "bottom": {To: 179}}[p.Side]
	large := value.Range{From: (across.From + up.From) / 2, To: (across.To + up.To) / 2}
	small := value.Range{From: (across.From - up.From) / 2, To: (across.To - up.To) / 2}
	if small.Zero() && !outward && p.Side == "both" {
		p.Line("scatter %s", script.Picked(large, "", pick))
		return
	}
	die := ""
	if !small.Zero() || !outward {
		die = p.Die(angles)
	}
	// orbit turns the speed too, so that is turned back by as much as it mustn't keep.
	turned := 1.0
	if !small.Zero() {
		p.Line("move %s,0,0  // an ellipse is the sum of two circles that run opposite ways", script.Picked(small, "", pick))
		p.Line("orbit %s", script.Picked(angles.Times(-2), "", die))
		turned = -1
	}
	p.Line("move %s,0,0", script.Picked(large, "", pick))
	p.Line("orbit %s", script.Picked(angles, "", die))
	if outward {
		turned--
	}
	if turned != 0 {
		p.Line("turn %s", script.Picked(angles.Times(-turned), "", die))
	}
}

// ellipse fills an ellipse with slabs across its longer side, each of which has the area of the slice that it stands for.
func (p *particle) ellipse(across, up float64) {
	const slabs = 7
	area := func(x float64) float64 { return x*math.Sqrt(max(1-x*x, 0)) + math.Asin(x) }
	var boxes []script.Patch
	for i := range slabs {
		along := value.Range{From: -math.Cos(math.Pi * (float64(i) + 0.5) / (slabs + 1)), To: -math.Cos(math.Pi * (float64(i) + 1.5) / (slabs + 1))}
		weight := area(along.To) - area(along.From)
		side := value.Around(0, weight/along.Width()/2)
		if across < up {
			along, side = side, along
		}
		boxes = append(boxes, script.Patch{X: along.Times(across), Y: side.Times(up), Weight: weight})
	}
	p.PlaceIn(boxes, false, "an ellipse")
}
