package classic

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/anime/anime/internal/lang/syntax"
)

// Encode returns the bytecode of an animation's scripts. The format has no place for the animation's fields. Each command
// that the format can't express is added to report, and then the result must not be used.
func Encode(a *syntax.Animation, report *syntax.Report) []byte {
	headerSize := tableOffset + 2*len(a.Scripts)
	data := make([]byte, headerSize)
	data[countOffset] = byte(len(a.Scripts))
	lastStart := 0
	for i, s := range a.Scripts {
		lastStart = len(data)
		byteOrder.PutUint16(data[tableOffset+2*i:], uint16(lastStart))
		for j := 0; j < len(s) && !report.Full(); j++ {
			code, err := encodeCommand(&s[j])
			if err != nil {
				report.Add(a.File, s[j].Pos, "classic bytecode cannot express %s: %v", syntax.Quote(s[j].Text(a).String()), err)
			}
			data = append(data, code...) //nolint:makezero // the header comes first
		}
	}
	if max(len(data)-headerSize, lastStart) > math.MaxUint16 {
		report.Add(a.File, a.Pos, "the scripts take %d bytes, which is too long for classic bytecode's 16-bit offsets", len(data)-headerSize)
	}
	byteOrder.PutUint16(data, uint16(len(data)-headerSize))
	return data
}

func encodeCommand(c *syntax.Command) ([]byte, error) {
	spec := c.Op.Spec()
	layout, store := spec.Classic, storages[spec.Classic.Storage]
	code := []byte{layout.Opcode}
	switch {
	case layout.Opcode == 0:
		return nil, fmt.Errorf("it has no %s command", spec.Word)
	case c.Ease != syntax.AtOnce:
		return nil, errors.New("it has no ~")
	case slices.ContainsFunc(c.Args[:], func(o syntax.Operand) bool { return o.Pick != syntax.Chance }):
		return nil, errors.New("it has no $")
	case c.Form == syntax.Next:
		return append(code, frameNext), nil
	case c.Form == syntax.Forever:
		return store.append(code, 0), nil
	case c.Op == syntax.OpFrame && c.Form == syntax.Random:
		return append(code, frameRandom), nil
	case c.Op == syntax.OpFrame:
		store.max = frameRandom - 1
	case c.Form == syntax.Random && c.N == 0:
		return nil, errors.New("its r form needs bounds")
	case c.Form == syntax.Random:
		code[0] |= randomBit
	case c.N > 1 && int(c.N) != layout.Operands:
		return nil, errors.New("it has no alpha")
	}
	for i := range layout.Operands {
		operand := c.Args[min(i, int(c.N)-1)] // one operand of V or Z stands for all
		switch v := operand.Lo; {
		case !operand.Fixed():
			return nil, errors.New("it has no ranges")
		case v != float32(int(v)):
			return nil, errors.New("it has no decimals")
		case v < store.min || v > store.max:
			return nil, fmt.Errorf("its operands go from %.0f to %.0f", store.min, store.max)
		}
		code = store.append(code, int(operand.Lo))
	}
	return code, nil
}
