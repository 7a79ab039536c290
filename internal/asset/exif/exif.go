// Package exif reads and applies a JPEG's EXIF orientation. A camera stores its pixels as the sensor
// saw them, and adds this tag to say how a viewer must turn them.
package exif

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Read returns a file's orientation. It is Upright unless the file is a JPEG with a valid tag that says otherwise.
// Damaged EXIF data is no error, since viewers show such a picture as it is stored.
func Read(file []byte) Orientation {
	entry, order := orientationEntry(file)
	if entry == nil {
		return Upright
	}
	var value uint32
	switch order.Uint16(entry[typeOffset:]) {
	case byteType, signedByteType:
		value = uint32(entry[valueOffset])
	case shortType, signedShortType:
		value = uint32(order.Uint16(entry[valueOffset:]))
	case longType, signedLongType:
		value = order.Uint32(entry[valueOffset:])
	}
	if value < uint32(Upright) || value > uint32(lastOrientation) {
		return Upright
	}
	return Orientation(value)
}

// WithoutOrientation returns a file that shows its pixels as they are stored. If the file's
// tag says to turn them, the result is a copy in which only that tag differs.
func WithoutOrientation(file []byte) []byte {
	if Read(file) == Upright {
		return file
	}
	file = slices.Clone(file)
	entry, order := orientationEntry(file)
	clear(entry[valueOffset:])
	order.PutUint16(entry[typeOffset:], shortType)
	order.PutUint16(entry[valueOffset:], uint16(Upright))
	return file
}

// An entry of a TIFF directory holds a tag's number, the type of its values, their count, and a value.
const typeOffset, countOffset, valueOffset, entrySize = 2, 4, 8, 12

// These are TIFF's types of whole numbers. The standard asks for a short, but some writers use another.
const byteType, shortType, longType, signedByteType, signedShortType, signedLongType = 1, 3, 4, 6, 8, 9

// orientationEntry returns the part of a JPEG that is the orientation's directory entry, or nil if it has none.
//
// The other entries are never decoded, so damage to them does no harm. The library goexif isn't used: on a damaged file its
// walk can loop for ever or allocate gigabytes, and even its decoder of one entry adds 0.1 MB to a game's wasm.
func orientationEntry(file []byte) ([]byte, binary.ByteOrder) {
	const headerSize, orientationTag = 8, 0x0112
	data := exifSegment(file)
	if len(data) < headerSize {
		return nil, nil
	}
	var order binary.ByteOrder = binary.BigEndian
	if data[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := data[min(order.Uint32(data[4:]), uint32(len(data))):]
	if len(directory) < 2 {
		return nil, nil
	}
	count := min(int(order.Uint16(directory)), (len(directory)-2)/entrySize)
	for entry := range slices.Chunk(directory[2:2+count*entrySize], entrySize) {
		if order.Uint16(entry) == orientationTag && order.Uint32(entry[countOffset:]) == 1 {
			return entry, order
		}
	}
	return nil, nil
}

// exifSegment returns the TIFF data in a JPEG's EXIF segment, or nil if it has none.
func exifSegment(file []byte) []byte {
	const fill, app1, startOfScan = 0xff, 0xe1, 0xda
	rest, isJPEG := bytes.CutPrefix(file, []byte("\xff\xd8"))
	for isJPEG && len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan {
		if rest[1] == fill {
			rest = rest[1:]
			continue
		}
		// A segment's length counts its own two bytes, but not those of its marker.
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		// XMP data has the same marker, and may come first.
		if data, isEXIF := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); isEXIF && rest[1] == app1 {
			return data
		}
		rest = rest[end:]
	}
	return nil
}
