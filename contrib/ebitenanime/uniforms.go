package ebitenanime

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/anime/anime/contrib/ebitenanime/internal/runs"
	"github.com/anime/anime/internal/affine"
	"github.com/anime/anime/internal/render/drawlist"
	"github.com/anime/anime/internal/render/shade"
)

// The passes, which say what the shader writes.
const (
	colorPass = iota
	distortionPass
	coarseDepthPass
	fineDepthPass
)

// uniforms holds the variables of kage/scene.kage and kage/shade.kage, which say what each means.
type uniforms struct {
	pass                    [1]int32
	exposure, depthRange    mgl32.Vec2
	unprojection            affine.Axes
	origin, ray, right, up  mgl32.Vec3
	fog                     mgl32.Vec4
	fogColor                mgl32.Vec3
	ambient, sun, toSun     mgl32.Vec3
	fogTints, shines, flipY [1]float32
	// byName has slices of the fields above, so that setting one allocates nothing.
	byName map[string]any
}

func (u *uniforms) init() {
	u.byName = map[string]any{
		"Pass": u.pass[:], "Exposure": u.exposure[:], "DepthRange": u.depthRange[:],
		"Unprojection": unsafe.Slice(&u.unprojection[0].X, 9), "Origin": u.origin[:], "Ray": u.ray[:], "CameraRight": u.right[:], "CameraUp": u.up[:],
		"Fog": u.fog[:], "FogColor": u.fogColor[:], "FogTints": u.fogTints[:],
		"Ambient": u.ambient[:], "Sun": u.sun[:], "ToSun": u.toSun[:], "Shines": u.shines[:], "FlipY": u.flipY[:],
	}
}

func (u *uniforms) setScene(contents *drawlist.Contents, s *screen) {
	camera, fog, light := &contents.Camera, &contents.Lighting.Fog, shade.SolidLight(&contents.Lighting)
	projection := affine.Axes{{X: s.x.x, Y: s.y.x, Z: s.depth.x}, {X: s.x.y, Y: s.y.y, Z: s.depth.y}, {X: s.x.z, Y: s.y.z, Z: s.depth.z}}
	u.unprojection = projection.Inverse()
	u.origin = u.unprojection.Apply(affine.Vec{X: -s.x.offset, Y: -s.y.offset, Z: -s.depth.offset}).Array()
	u.ray, u.right, u.up = camera.Eye, camera.Right, camera.Up
	u.fog, u.fogColor = mgl32.Vec4{fog.Density, fog.Start, fog.PerUnit, fog.EyeDepth}, fog.Color
	u.ambient, u.sun, u.toSun = light.Ambient, light.Sun, light.ToSun
	u.shines[0], u.flipY[0] = oneIf(contents.Lighting.Shines), 1-2*oneIf(bool(contents.FlipY))
}

// setPass prepares for a kind of sprite. The exposures multiply the colours of the sprites that glow, and of the rest.
func (u *uniforms) setPass(pass int32, kind runs.Kind, glowing, others float32) {
	u.pass[0], u.fogTints[0], u.exposure = pass, oneIf(kind != multiplying), mgl32.Vec2{glowing, others}
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}
