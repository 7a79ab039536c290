// Package classic converts between scripts and classic bytecode, the older binary format that docs/formats.md describes.
//
// Whatever Decode accepts, Encode turns back into the same bytes, less any padding.
package classic

import (
	"encoding/binary"
	"math"

	"github.com/anime/anime/internal/lang/syntax"
)

const (
	// The header is the scripts' total length, their number, and then an offset for each.
	countOffset = 2
	tableOffset = 3

	randomBit   = 0x80
	frameNext   = 255
	frameRandom = 254
)

var byteOrder = binary.BigEndian

// A storage reads and writes one kind of operand.
type storage struct {
	size     int
	min, max float32
	read     func([]byte) int
	append   func([]byte, int) []byte
}

func appendByte(data []byte, v int) []byte { return append(data, byte(v)) }

var storages = [...]storage{
	syntax.Uint8: {1, 0, math.MaxUint8, func(b []byte) int { return int(b[0]) }, appendByte},
	syntax.Int8:  {1, math.MinInt8, math.MaxInt8, func(b []byte) int { return int(int8(b[0])) }, appendByte},
	syntax.Int16: {2, math.MinInt16, math.MaxInt16, func(b []byte) int { return int(int16(byteOrder.Uint16(b))) },
		func(data []byte, v int) []byte { return byteOrder.AppendUint16(data, uint16(v)) }},
}
