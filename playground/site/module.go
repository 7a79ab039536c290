package main

import (
	"encoding/binary"
	"errors"
)

// Go's linker has no option for any of the changes that are made here to the wasm module that it writes.

const (
	// mostMemory is how many bytes each of the web page's workers may take.
	mostMemory = 1 << 30

	moduleHeader               = 8
	memorySection, dataSection = 5, 11
	pageSize                   = 64 << 10
	// A segment of data starts with these bytes: it is for memory 0, at "i32.const".
	segmentStart = "\x00\x41"
)

var errModule = errors.New("the wasm module is not of the form that Go writes")

func refit(module []byte) (refitted []byte, err error) {
	refitted = append(refitted, module[:moduleHeader]...)
	for rest := module[moduleHeader:]; len(rest) > 0; {
		id := rest[0]
		var section []byte
		switch section, rest = cutVector(rest[1:]); id {
		case memorySection:
			section, err = limitMemory(section)
		case dataSection:
			section, err = shrinkData(section)
		}
		if err != nil {
			return nil, err
		}
		refitted = appendVector(append(refitted, id), section)
	}
	return refitted, nil
}

// limitMemory gives the module's memory a maximum. A worker that wants more then fails alone, where otherwise the browser
// might end the whole tab.
func limitMemory(section []byte) ([]byte, error) {
	// The section must say that there is one memory, with no maximum. Its initial size follows.
	if section[0] != 1 || section[1] != 0 {
		return nil, errModule
	}
	return binary.AppendUvarint(append([]byte{1, 1}, section[2:]...), mostMemory/pageSize), nil
}

// shrinkData merges the data segments into one, without its tables of lines. The linker writes tens of thousands, split at runs
// of zeros, and a single one loads faster and gzips smaller.
func shrinkData(section []byte) ([]byte, error) {
	var image []byte
	_, rest := cutNumber(section)
	for len(rest) > 0 {
		if string(rest[:len(segmentStart)]) != segmentStart {
			return nil, errModule
		}
		// The address is a signed number, but it is never negative, so it can be read as unsigned. The "end" opcode follows it.
		address, after := cutNumber(rest[len(segmentStart):])
		var data []byte
		data, rest = cutVector(after[1:])
		image = append(image, make([]byte, max(address+len(data)-len(image), 0))...)
		copy(image[address:], data)
	}
	if err := dropLines(image); err != nil {
		return nil, err
	}
	return appendVector([]byte("\x01"+segmentStart+"\x00\x0b"), image), nil
}

func cutNumber(data []byte) (number int, rest []byte) {
	value, width := binary.Uvarint(data)
	return int(value), data[width:]
}

func cutVector(data []byte) (vector, rest []byte) {
	size, rest := cutNumber(data)
	return rest[:size], rest[size:]
}

func appendVector(data, vector []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(vector))), vector...)
}
