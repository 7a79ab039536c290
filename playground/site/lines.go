package main

import (
	"bytes"
	"encoding/binary"
)

// These describe the runtime's table of functions, as Go has written it since 1.20: see pcHeader and _func in its package runtime.
// Each number is a field's offset in bytes.
const (
	// tableStart is the format's magic number, two bytes of padding, and the sizes of an instruction and of a pointer.
	tableStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	headerFuncCount, headerNames, headerUnits, headerPCTables, headerFuncs = 8, 32, 40, 56, 64
	funcStack, funcFiles, funcLines, funcDataCount, funcDataList           = 16, 20, 24, 28, 44
)

// dropLines erases from a module's data the tables that give each instruction's function, file and line, which take about 300 kB
// gzipped. The runtime reads them only to describe a stack. A panic then still has its message, but no useful trace.
func dropLines(image []byte) error {
	if bytes.Count(image, []byte(tableStart)) != 1 {
		return errModule
	}
	header := image[bytes.Index(image, []byte(tableStart)):]
	tables, funcs := header[wordAt(header, headerPCTables):], header[wordAt(header, headerFuncs):]
	clearNames(header[wordAt(header, headerNames):wordAt(header, headerUnits)])
	// The files' names lie between the list of each compilation unit's files and the tables.
	clear(header[wordAt(header, headerUnits):wordAt(header, headerPCTables)])
	// The linker stores equal tables once, so a table of lines may also be one that the garbage collector needs.
	dropped, needed := map[int]bool{}, map[int]bool{0: true}
	for i := range wordAt(header, headerFuncCount) {
		// The list has two words for each function: its address, and the offset of its record.
		record := funcs[wordAt(funcs, 8*i+4):]
		needed[wordAt(record, funcStack)] = true
		for j := range wordAt(record, funcDataCount) {
			needed[wordAt(record, funcDataList+4*j)] = true
		}
		for _, field := range []int{funcFiles, funcLines} {
			dropped[wordAt(record, field)] = true
			// An offset of 0 tells the runtime that there is no table.
			clear(record[field:][:4])
		}
	}
	for offset := range dropped {
		if !needed[offset] {
			clearTable(tables[offset:])
		}
	}
	return nil
}

// clearNames zeroes a list of functions' names, but for those that the runtime and reflect recognise by name.
func clearNames(list []byte) {
	for name := range bytes.SplitSeq(list, []byte{0}) {
		if !bytes.HasPrefix(name, []byte("runtime.")) && !bytes.HasPrefix(name, []byte("reflect.")) {
			clear(name)
		}
	}
}

// clearTable zeroes a table of pairs of varints. A zero ends it, unless that is its first byte.
func clearTable(table []byte) {
	rest := table
	for first := true; first || rest[0] != 0; first = false {
		_, rest = cutNumber(rest)
		_, rest = cutNumber(rest)
	}
	clear(table[:len(table)-len(rest)])
}

func wordAt(data []byte, offset int) int { return int(binary.LittleEndian.Uint32(data[offset:])) }
