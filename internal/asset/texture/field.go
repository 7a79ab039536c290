package texture

// A field is a table of noise that repeats every unit in x and y. Sheets have half a million texels, so they
// look noise up instead of computing it. The first column and row come again at the end, to spare wrapping.
type field [fieldStride * fieldStride]float64

const (
	fieldSize   = 128
	fieldStride = fieldSize + 1
)

// tabulate builds a field a row at a time. It rounds each value to a float32, because the pixels of the released textures
// depend on that rounding.
func tabulate(fill func(r *row, values *line)) *field {
	f := new(field)
	var x, values line
	for i := range fieldSize {
		x[i] = float64(i) / fieldSize
	}
	for j := range fieldStride {
		fill(&row{to: fieldSize, x: &x, y: x[j%fieldSize]}, &values)
		for i := range fieldStride {
			f[j*fieldStride+i] = float64(float32(values[i%fieldSize]))
		}
	}
	return f
}

// at interpolates the field. Coordinates must be above -64.
func (f *field) at(x, y float64) float64 {
	x, y = (x+64)*fieldSize, (y+64)*fieldSize
	column, row := int(x), int(y)
	u, k := x-float64(column), row&(fieldSize-1)*fieldStride+column&(fieldSize-1)
	return mix(mix(f[k], f[k+1], u), mix(f[k+fieldStride], f[k+fieldStride+1], u), y-float64(row))
}

// A layer is weight*noise.at(x*scaleX+shiftX, y*scaleY+shiftY).
type layer struct {
	noise                                  *field
	weight, scaleX, scaleY, shiftX, shiftY float64
}

func (f *field) layer(weight, scale, shiftX, shiftY float64) *layer {
	return &layer{f, weight, scale, scale, shiftX, shiftY}
}

// add sets sum to base plus a layer at the points u, v.
func (r *row) add(sum, base *line, l *layer, u, v *line) {
	f, weight, to := l.noise, l.weight, r.to
	scaleX, scaleY, shiftX, shiftY := l.scaleX*fieldSize, l.scaleY*fieldSize, (l.shiftX+64)*fieldSize, (l.shiftY+64)*fieldSize
	_, _, _, _, _ = f[0], sum[0], base[0], u[0], v[0]
	for i := r.from; i < to; i++ {
		x, y := u[i]*scaleX+shiftX, v[i]*scaleY+shiftY
		column, row := int(x), int(y)
		t, k := x-float64(column), row&(fieldSize-1)*fieldStride+column&(fieldSize-1)
		sum[i] = base[i] + weight*mix(mix(f[k], f[k+1], t), mix(f[k+fieldStride], f[k+fieldStride+1], t), y-float64(row))
	}
}

// addAlong is add for points that all have the same v.
func (r *row) addAlong(sum, base *line, l *layer, u *line, v float64) {
	y := (v*l.scaleY + l.shiftY + 64) * fieldSize
	f := (*[2 * fieldStride]float64)(l.noise[int(y)&(fieldSize-1)*fieldStride:])
	above := l.weight * (y - float64(int(y)))
	below, scale, shift, to := l.weight-above, l.scaleX*fieldSize, (l.shiftX+64)*fieldSize, r.to
	_, _, _ = sum[0], base[0], u[0]
	for i := r.from; i < to; i++ {
		x := u[i]*scale + shift
		k := int(x) & (fieldSize - 1)
		sum[i] = base[i] + mix(f[k]*below+f[k+fieldStride]*above, f[k+1]*below+f[k+fieldStride+1]*above, x-float64(int(x)))
	}
}

// warp sets u, v to the row's points, moved by two layers.
func (r *row) warp(u, v *line, across, up *layer) {
	y := r.y
	for i := r.from; i < r.to; i++ {
		v[i] = y
	}
	r.addAlong(u, r.x, across, r.x, y)
	r.addAlong(v, v, up, r.x, y)
}

// sum sets total to base plus several layers at the points u, v.
func (r *row) sum(total, base *line, layers []*layer, u, v *line) {
	for _, l := range layers {
		r.add(total, base, l, u, v)
		base = total
	}
}

// relief returns the layers for shading a surface. Added to the sum of the given layers, they give how much that sum falls
// in the direction of a light.
func relief(layers []*layer, lightX, lightY float64) (shifted []*layer) {
	for _, l := range layers {
		shifted = append(shifted, &layer{l.noise, -l.weight, l.scaleX, l.scaleY, l.shiftX + lightX*l.scaleX, l.shiftY + lightY*l.scaleY})
	}
	return shifted
}
