package paint

import _ "embed" // for the shaders

var (
	//go:embed shaders/lighting.glsl
	lightingSource string
	//go:embed shaders/floor.vert
	floorVertexSource string
	//go:embed shaders/floor.frag
	floorFragmentSource string
	//go:embed shaders/solids.vert
	solidsVertexSource string
	//go:embed shaders/solids.frag
	solidsFragmentSource string
	//go:embed shaders/pane.frag
	paneSource string
)
