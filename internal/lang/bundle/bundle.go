// Package bundle reads and writes .animb files.
//
// A bundle holds canonical source text and the images and meshes that it names, as they were saved.
// It holds nothing of the engine's compiled form, so the engine is free to change,
// and what is read from one goes through every check that a source file does.
package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/anime/anime/internal/asset/exif"
	"github.com/anime/anime/internal/lang/syntax"
)

const (
	// Extension ends the name of a bundle.
	Extension = ".animb"
	// MaxSize bounds a bundle, in bytes.
	MaxSize = 256 << 20

	// magic starts every bundle. Its high bit and line ends reveal a transfer that treated the file as text.
	magic = "\x89ANIMB\r\n"

	// The two versions of the format have one layout. In the first, a JPEG's pixels are shown as they are stored,
	// and in the second its EXIF orientation applies. A bundle has the second only if that makes a difference.
	unturnedVersion, turnedVersion = 1, 2

	wordSize   = 4
	headerSize = len(magic) + 2*wordSize
)

var byteOrder = binary.LittleEndian

// Bundle is the contents of a .animb file.
type Bundle struct {
	Source []byte
	Files  []File
	// index maps each file's name to its index in Files. Decode fills it in.
	index map[string]int
}

// File is an image or a mesh, under the name that the source's tex or mesh fields use.
type File struct {
	Name string
	Data []byte
}

// HasMagic reports whether data starts as a bundle does.
func HasMagic(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Encode returns the file's bytes.
func (b *Bundle) Encode() ([]byte, error) {
	if len(b.Source) > syntax.MaxFileSize {
		return nil, fmt.Errorf("the bundle's text would be over %d MiB: build several bundles", syntax.MaxFileSize>>20)
	}
	version := uint32(unturnedVersion)
	if slices.ContainsFunc(b.Files, func(file File) bool { return exif.Read(file.Data) != exif.Upright }) {
		version = turnedVersion
	}
	data := byteOrder.AppendUint32([]byte(magic), version)
	data = byteOrder.AppendUint32(data, 0) // the size, known at the end
	data = appendBlock(data, b.Source)
	for _, file := range b.Files {
		data = appendBlock(appendBlock(data, []byte(file.Name)), file.Data)
		if len(data)+wordSize > MaxSize {
			return nil, fmt.Errorf("the bundle would be over %d MiB: build several bundles", MaxSize>>20)
		}
	}
	byteOrder.PutUint32(data[headerSize-wordSize:], uint32(len(data)+wordSize))
	return byteOrder.AppendUint32(data, crc32.ChecksumIEEE(data)), nil
}

func appendBlock(data, block []byte) []byte {
	return append(byteOrder.AppendUint32(data, uint32(len(block))), block...)
}

// Decode parses a bundle's bytes. The result points into data.
//
// In a bundle of version 1, rect and texdev describe a JPEG's stored pixels. So Decode
// resets the orientation of its JPEGs, and they stay as they were even if they are unpacked.
func Decode(data []byte) (*Bundle, error) {
	if err := checkEnvelope(data); err != nil {
		return nil, err
	}
	blocks, err := countBlocks(data)
	if err != nil {
		return nil, err
	}
	rest := data[headerSize:]
	next := func() (block []byte) {
		end := wordSize + byteOrder.Uint32(rest)
		block, rest = rest[wordSize:end], rest[end:]
		return block
	}
	b := &Bundle{Source: next(), Files: make([]File, blocks/2), index: make(map[string]int, blocks/2)}
	for i := range b.Files {
		name := string(next())
		if _, taken := b.index[name]; taken || name != PlainName(name) {
			return nil, fmt.Errorf("the image name %s is repeated or is not a plain file name", syntax.Quote(name))
		}
		b.index[name], b.Files[i] = i, File{name, next()}
		if versionOf(data) == unturnedVersion {
			b.Files[i].Data = exif.WithoutOrientation(b.Files[i].Data)
		}
	}
	return b, nil
}

func versionOf(data []byte) uint32 { return byteOrder.Uint32(data[len(magic):]) }

// File returns the contents of one of a decoded bundle's files.
func (b *Bundle) File(name string) (data []byte, found bool) {
	i, found := b.index[name]
	if !found {
		return nil, false
	}
	return b.Files[i].Data, true
}

// countBlocks returns the number of length-prefixed blocks. It checks that they fill the bundle exactly, and that each
// name is followed by a file.
func countBlocks(data []byte) (blocks int, err error) {
	for offset, end := headerSize, len(data)-wordSize; offset < end; blocks++ {
		if end-offset < wordSize || int64(byteOrder.Uint32(data[offset:])) > int64(end-offset-wordSize) {
			return 0, fmt.Errorf("offset %d: a block runs past the end of the bundle", offset)
		}
		size := int(byteOrder.Uint32(data[offset:]))
		if size == 0 && blocks > 0 {
			return 0, fmt.Errorf("offset %d: an image or its name is empty", offset)
		}
		offset += wordSize + size
	}
	if blocks%2 == 0 {
		return 0, fmt.Errorf("offset %d: the bundle ends where a block should start", len(data)-wordSize)
	}
	return blocks, nil
}

func checkEnvelope(data []byte) error {
	if !HasMagic(data) && !strings.HasPrefix(magic, string(data[:min(len(data), len(magic))])) {
		return errors.New("not an animb bundle, or one that was altered by being copied as text")
	}
	if len(data) < headerSize+wordSize {
		return fmt.Errorf("the bundle is cut short at offset %d", len(data))
	}
	if v := versionOf(data); v != unturnedVersion && v != turnedVersion {
		return fmt.Errorf("the bundle has format version %d, and this release reads up to version %d: upgrade, or build it again", v, turnedVersion)
	}
	end := len(data) - wordSize
	switch size := int64(byteOrder.Uint32(data[headerSize-wordSize:])); {
	case size > int64(len(data)):
		return fmt.Errorf("the bundle is cut short at offset %d of %d", len(data), size)
	case size < int64(len(data)):
		return fmt.Errorf("the bundle is damaged: it has %d bytes, and its header says %d", len(data), size)
	case crc32.ChecksumIEEE(data[:end]) != byteOrder.Uint32(data[end:]):
		return errors.New("the bundle is damaged: its checksum does not match")
	}
	return nil
}

// PlainName replaces the characters that a file's name in a bundle may not have. The result can be written between quotes
// in a source, and can't lead out of a folder on any system.
func PlainName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:"＂：`, r) {
			return '_'
		}
		return r
	}, name)
	if strings.HasPrefix(name, ".") {
		name = "_" + name[1:]
	}
	return name
}
