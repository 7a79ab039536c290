// Package exif reads and applies a JPEG's EXIF orientation. A camera stores its pixels as the sensor
// saw them, and adds this tag to say how a viewer must turn them.
package exif

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/rwcarlsen/goexif/tiff"
)

// Read returns a file's orientation. It is Upright unless the file is a JPEG with a valid tag that says otherwise.
// Damaged EXIF data is no error, since viewers show such a picture as it is stored.
func Read(file []byte) Orientation {
	entry, order := orientationEntry(file)
	if entry == nil {
		return Upright
	}
	tag, err := tiff.DecodeTag(bytes.NewReader(entry), order)
	if err != nil {
		return Upright
	}
	value, err := tag.Int(0)
	if err != nil || value < int(Upright) || value > int(lastOrientation) {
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
	order.PutUint16(entry[typeOffset:], uint16(tiff.DTShort))
	order.PutUint16(entry[valueOffset:], uint16(Upright))
	return file
}

// An entry of a TIFF directory holds a tag's number, the type of its values, their count, and a value.
const typeOffset, countOffset, valueOffset, entrySize = 2, 4, 8, 12

// orientationEntry returns the part of a JPEG that is the orientation's directory entry, or nil if it has none.
//
// The other entries are never decoded. On a damaged file, goexif's own walk can loop for ever, or allocate
// gigabytes for a tag whose count is wrong. It also gives up on every tag when any one of them is empty.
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
