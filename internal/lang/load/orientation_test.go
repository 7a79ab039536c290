package load

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/anime/anime/internal/asset/exif"
	"github.com/anime/anime/internal/lang/bundle"
)

const cell = 8

// photo returns a JPEG of the grey cells "abc" above "def", with some segments put in front of its own.
func photo(t *testing.T, segments ...[]byte) *fstest.MapFile {
	img := image.NewGray(image.Rect(0, 0, 3*cell, 2*cell))
	for y := range 2 * cell {
		for x := range 3 * cell {
			img.SetGray(x, y, color.Gray{Y: uint8(20 + 40*(y/cell*3+x/cell))})
		}
	}
	file := encoded(t, func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 100}) })
	file.Data = slices.Insert(file.Data, 2, slices.Concat(segments...)...)
	return file
}

// cells spells out the cells of a loaded photo, with a slash between rows.
func cells(img *image.RGBA) string {
	rows := make([]string, img.Rect.Dy()/cell)
	for y := range rows {
		for x := range img.Rect.Dx() / cell {
			rows[y] += string('a' + rune(img.RGBAAt(x*cell, y*cell).R/40))
		}
	}
	return strings.Join(rows, "/")
}

func app1(data []byte) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, 0xe1}, uint16(2+len(data))), data...)
}

// orientation returns an EXIF segment. As some cameras do, it has an empty tag before the orientation.
func orientation(t *testing.T, order binary.ByteOrder, value uint16) []byte {
	type entry struct {
		Tag, Type      uint16
		Count          uint32
		Value, Padding uint16
	}
	mark := map[binary.ByteOrder]uint16{binary.LittleEndian: 0x4949, binary.BigEndian: 0x4d4d}[order]
	data, err := binary.Append([]byte("Exif\x00\x00"), order, struct {
		Mark, Magic uint16
		Directory   uint32
		Count       uint16
		Entries     [2]entry
		Next        uint32
	}{mark, 42, 8, 2, [2]entry{{Tag: 0x010e, Type: 2}, {Tag: 0x0112, Type: 3, Count: 1, Value: value}}, 0})
	must(t, err)
	return app1(data)
}

func TestAJPEGIsTurnedAsItsEXIFSays(t *testing.T) {
	xmp := app1([]byte("http://ns.adobe.com/xap/1.0/\x00<x/>"))
	// 0 and 9 are not orientations.
	for value, want := range []string{"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def"} {
		for name, file := range map[string]*fstest.MapFile{
			"little-endian":    photo(t, orientation(t, binary.LittleEndian, uint16(value))),
			"big-endian":       photo(t, orientation(t, binary.BigEndian, uint16(value))),
			"after XMP":        photo(t, xmp, orientation(t, binary.BigEndian, uint16(value))),
			"after fill bytes": photo(t, []byte{0xff, 0xff}, orientation(t, binary.BigEndian, uint16(value))),
		} {
			if got := cells(loadImage(t, file)); got != want {
				t.Errorf("orientation %d, %s: got %s, want %s", value, name, got, want)
			}
		}
	}
}

func TestARectIsOnTheTurnedImage(t *testing.T) {
	fsys := fstest.MapFS{
		"p.jpg":      photo(t, orientation(t, binary.BigEndian, 6)),
		"tall.anime": text(`anime a { tex "p.jpg" rect 0,0,16,24 size 1 script { W1 } }`),
		"wide.anime": text(`anime a { tex "p.jpg" rect 0,0,24,16 size 1 script { W1 } }`),
	}
	_, err := Files(fsys, "tall.anime")
	must(t, err)
	const want = "rect 0,0,24,16 is outside the image, which is 16x24 once it is turned as its EXIF orientation says"
	if _, err := Files(fsys, "wide.anime"); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestATurnedJPEGsSizeIsCheckedBeforeItIsDecoded(t *testing.T) {
	file := photo(t, orientation(t, binary.BigEndian, 6))
	patched(file, bytes.Index(file.Data, []byte("\xff\xc0"))+7, "\x20\x01")
	if _, err := new(imageSet).decode(&assetFile{data: file.Data}); err == nil || !strings.HasPrefix(err.Error(), "it is 8193x16") {
		t.Errorf("got %v", err)
	}
}

func TestAVersion1BundleKeepsItsJPEGsUnturned(t *testing.T) {
	const versionOffset = 8
	data, err := (&bundle.Bundle{
		Source: []byte(`anime a { tex "p.jpg" rect 0,0,24,16 size 1 script { W1 } }`),
		Files:  []bundle.File{{Name: "p.jpg", Data: photo(t, orientation(t, binary.LittleEndian, 6)).Data}},
	}).Encode()
	must(t, err)
	if data[versionOffset] != 2 {
		t.Fatalf("a bundle with a turned JPEG has version %d", data[versionOffset])
	}
	data[versionOffset] = 1
	data = binary.LittleEndian.AppendUint32(data[:len(data)-4], crc32.ChecksumIEEE(data[:len(data)-4]))

	for _, how := range []string{"as it was built", "built again"} {
		fsys := fstest.MapFS{"a.animb": {Data: data}}
		animations, err := Files(fsys, "a.animb")
		must(t, err)
		if got := cells(animations[0].Texture.Image); got != "abc/def" || data[versionOffset] != 1 {
			t.Errorf("%s, it has version %d and shows %s", how, data[versionOffset], got)
		}
		data = pack(t, fsys, "a.animb")
	}
}

func TestDamagedEXIFDataLeavesThePictureUsable(t *testing.T) {
	segment := orientation(t, binary.BigEndian, 6)
	payload := segment[4:]
	var damaged [][]byte
	for i := range payload {
		damaged = append(damaged, payload[:i])
		for _, flip := range []byte{1, 4, 0x80, 0xff} {
			data := slices.Clone(payload)
			data[i] ^= flip
			damaged = append(damaged, data)
		}
	}
	for _, data := range damaged {
		file := photo(t, app1(data)).Data
		if img, err := new(imageSet).decode(&assetFile{data: file}); err != nil || len(img.Pix) != 4*6*cell*cell {
			t.Fatalf("%x: %v", data, err)
		}
		if o := exif.Read(exif.WithoutOrientation(file)); o != exif.Upright {
			t.Fatalf("%x: the orientation is still %d", data, o)
		}
	}
	for i := range segment {
		if o := exif.Read(append([]byte("\xff\xd8"), segment[:i]...)); o != exif.Upright {
			t.Fatalf("a file that ends %d bytes into its EXIF segment has the orientation %d", i, o)
		}
	}
}
