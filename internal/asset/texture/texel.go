package texture

// A texel has straight (not premultiplied) channels from 0 to 1.
type texel struct{ r, g, b, a float64 }

func white(alpha float64) texel       { return texel{1, 1, 1, alpha} }
func grey(level, alpha float64) texel { return texel{level, level, level, alpha} }

// emission is light that is white only at its core. A colour above 128
// therefore burns the core toward white while the halo keeps the hue.
func emission(strength float64) texel { return grey(emissionLevel(strength), emissionGain*strength) }

const emissionGain = 1.25

func emissionLevel(strength float64) float64 { return 0.5 + 0.5*smoothstep(0.3, 1.1, strength) }

func round(v float64) uint8 { return uint8(int(v + 0.5)) }

// share clamps v to the range from 0 to 1, multiplies it by whole, and rounds the result to a byte.
func share(v, whole float64) uint8 { return round(saturate(v) * whole) }

func texelAt(pix []byte, column int) *[4]byte {
	return (*[4]byte)(pix[4*column : 4*column+4 : 4*column+4])
}

// store premultiplies t and writes it to a column of a row. The row must start out transparent.
func (t texel) store(pix []byte, column int) {
	if alpha := share(t.a, 255); alpha > 0 {
		p, whole := texelAt(pix, column), float64(alpha)
		p[0], p[1], p[2], p[3] = share(t.r, whole), share(t.g, whole), share(t.b, whole), alpha
	}
}

// faintest is an alpha that rounds to 0.
const faintest = 0.499 / 255
