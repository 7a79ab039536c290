package texture

import "math"

const smokeFrames = 30

// paintSmoke is a churning puff, lit from above. The frames loop, because each
// layer of noise slides once round a circle.
func paintSmoke(c *cell, frame int) {
	sin, cos := math.Sincos(turn * float64(frame) / smokeFrames)
	eddies, bumps := turbulence(), billows()
	across, up := eddies.layer(0.11, 0.3, 0.05*sin, 0.05*cos), eddies.layer(0.11, 0.3, 0.5-0.05*cos, 0.3+0.05*sin)
	lumps := []*layer{bumps.layer(0.6, 0.36, 0.05*cos, 0.05*sin), bumps.layer(0.3, 0.8, 0.3-0.1*sin, -0.1*cos)}
	shadows, wispy := relief(lumps, -0.04, 0.08), eddies.layer(1, 0.7, -0.06*cos, -0.06*sin)
	var u, v, lump, wisps, facingLight, level, alpha line
	c.rows(0.97, func(r row) {
		r.warp(&u, &v, across, up)
		r.sum(&lump, &zeros, lumps, &u, &v)
		r.add(&wisps, &zeros, wispy, &u, &v)
		y := r.y
		for i := r.from; i < r.to; i++ {
			squared := r.x[i]*r.x[i] + y*y
			density := 0.8 - 1.25*squared + 0.62*lump[i] + 0.26*wisps[i]
			alpha[i] = 0.95 * smoothstep(-0.1, 1, density) * rim(math.Sqrt(squared))
		}
		r = r.above(&alpha, faintest)
		r.sum(&facingLight, &lump, shadows, &u, &v)
		for i := r.from; i < r.to; i++ {
			level[i] = 0.78 + 0.3*y + 0.6*facingLight[i] + 0.12*lump[i] - 0.08*r.x[i] + 0.06*wisps[i]
		}
		r.setGrey(&level, &alpha)
	})
}

// paintMist is thin, unlit vapour drawn out into wisps; each frame is a
// different one.
func paintMist(c *cell, frame int) {
	noise := turbulence()
	shiftX, shiftY := random(frame, 0), random(frame, 1)
	across, up := noise.layer(0.24, 0.2, shiftX, shiftY), noise.layer(0.24, 0.2, shiftY+0.5, shiftX)
	wispy := []*layer{noise.layer(1, 0.3, shiftY, 0), noise.layer(0.3, 0.9, 0, shiftX)}
	var u, v, wisps, alpha line
	c.rows(0.97, func(r row) {
		r.warp(&u, &v, across, up)
		r.sum(&wisps, &zeros, wispy, &u, &v)
		for i := r.from; i < r.to; i++ {
			alpha[i] = saturate(0.5+0.75*wisps[i]) * decay((u[i]*u[i]+v[i]*v[i])*(1/0.49)) * smoothstep(0.97, 0.6, length(r.x[i], r.y))
		}
		r.setWhite(&alpha)
	})
}
