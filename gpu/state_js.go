package gpu

import "github.com/anime/anime/internal/render/gl"

// In a browser the only host is this module's own playground. It binds whatever it draws with, and otherwise keeps to
// WebGL's defaults. So hostState saves nothing, and restoring means going back to those defaults.
type hostState struct {
	borrowedUnits unitSet
	answer        [1]int32
	floats        [4]float32
}

func newHostState(context) hostState { return hostState{} }

func (s *hostState) save(units unitSet) { s.borrowedUnits = units }

func (s *hostState) skipSaving(units unitSet) { s.borrowedUnits = units }

func (*hostState) set() {
	gl.ActiveTexture(gl.TEXTURE0 + atlasUnit)
	gl.Enable(gl.DEPTH_TEST)
	gl.DepthMask(false)
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

// The playground draws its own pictures in linear light, so it would gain nothing by asking.
func (*hostState) targetHasBytes() bool { return false }

func (*hostState) useProgram(program uint32) { gl.UseProgram(program) }

// WebGL always encodes what is written to an sRGB target.
func (*hostState) encodeSRGB() {}

func (s *hostState) restore() {
	for unit := range (s.borrowedUnits & hostUnits).all {
		gl.BindSampler(unit, 0)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	gl.Disable(gl.DEPTH_TEST)
	gl.DepthMask(true)
	gl.DepthFunc(gl.LESS)
	gl.Disable(gl.BLEND)
	gl.BlendEquationi(0, gl.FUNC_ADD)
}
