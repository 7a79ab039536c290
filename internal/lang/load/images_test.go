package load

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"
)

func encoded(t *testing.T, encode func(io.Writer) error) *fstest.MapFile {
	var data bytes.Buffer
	must(t, encode(&data))
	return &fstest.MapFile{Data: data.Bytes()}
}

func bmpFile(t *testing.T, img image.Image) *fstest.MapFile {
	return encoded(t, func(w io.Writer) error { return bmp.Encode(w, img) })
}

// bmpWithAlpha returns a BMP with the longer header, whose fourth bytes count, and every pixel alike.
func bmpWithAlpha(t *testing.T, c color.NRGBA) *fstest.MapFile {
	const short, long, fileHeader = 40, 108, 14
	data := bmpFile(t, filled(image.NewNRGBA(oddSize), c)).Data
	data = slices.Insert(data, fileHeader+short, make([]byte, long-short)...)
	binary.LittleEndian.PutUint32(data[10:], fileHeader+long)
	binary.LittleEndian.PutUint32(data[fileHeader:], long)
	return &fstest.MapFile{Data: data}
}

func gifFile(t *testing.T, size image.Point, frames ...*image.Paletted) *fstest.MapFile {
	film := gif.GIF{Image: frames, Delay: make([]int, len(frames)), Config: image.Config{Width: size.X, Height: size.Y}}
	return encoded(t, func(w io.Writer) error { return gif.EncodeAll(w, &film) })
}

// webpFile returns one that libwebp wrote: 32×16, with a left half that is black or clear, and an orange right half.
func webpFile(t *testing.T, name string) *fstest.MapFile {
	data, err := os.ReadFile("testdata/" + name + ".webp")
	must(t, err)
	return &fstest.MapFile{Data: data}
}

func patched(file *fstest.MapFile, offset int, data string) *fstest.MapFile {
	copy(file.Data[offset:], data)
	return file
}

// loadImage loads a file as it is, and again from a bundle.
func loadImage(t *testing.T, file *fstest.MapFile) *image.RGBA {
	t.Helper()
	fsys := fstest.MapFS{"fx/a.anime": textured("a", `..\art\i.png`), "art/i.png": file}
	animations, err := Files(fsys, "fx/*.anime")
	must(t, err)
	bundled, err := Files(fstest.MapFS{"a.animb": {Data: pack(t, fsys, "fx/a.anime")}}, "a.animb")
	must(t, err)
	if bundled[0].Texture.Image != animations[0].Texture.Image {
		t.Error("the bundle has another image")
	}
	return animations[0].Texture.Image
}

func alike(a, b color.RGBA, tolerance uint8) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= tolerance }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B) && a.A == b.A
}

var (
	translucent, orange = color.NRGBA{200, 100, 0, 128}, color.RGBA{200, 100, 0, 255}
	premultiplied, grey = color.RGBA{100, 50, 0, 128}, color.RGBA{90, 90, 90, 255}
)

func TestImagesAsArtistsSaveThem(t *testing.T) {
	jpegFile := func(img image.Image) *fstest.MapFile {
		return encoded(t, func(w io.Writer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 100}) })
	}
	plain := func(c color.Color) *image.Paletted { return image.NewPaletted(oddSize, color.Palette{c, grey}) }
	for name, c := range map[string]struct {
		file *fstest.MapFile
		want color.RGBA
	}{
		"alpha":        {pngFile(t, filled(image.NewNRGBA(oddSize), translucent)), premultiplied},
		"opaque":       {pngFile(t, filled(image.NewRGBA(oddSize), orange)), orange},
		"16-bit alpha": {pngFile(t, filled(image.NewNRGBA64(oddSize), translucent)), premultiplied},
		"16-bit":       {pngFile(t, filled(image.NewRGBA64(oddSize), orange)), orange},
		"palette":      {pngFile(t, image.NewPaletted(oddSize, color.Palette{translucent, orange})), premultiplied},
		"grey":         {pngFile(t, filled(image.NewGray(oddSize), grey)), grey},
		"16-bit grey":  {pngFile(t, filled(image.NewGray16(oddSize), grey)), grey},
		"JPEG":         {jpegFile(filled(image.NewRGBA(oddSize), orange)), orange},
		"grey JPEG":    {jpegFile(filled(image.NewGray(oddSize), grey)), grey},
		"BMP":          {bmpFile(t, filled(image.NewRGBA(oddSize), orange)), orange},
		"palette BMP":  {bmpFile(t, plain(orange)), orange},
		"alpha BMP":    {bmpWithAlpha(t, translucent), premultiplied},
		"padded BMP":   {bmpWithAlpha(t, color.NRGBA{200, 100, 0, 0}), orange},
		"GIF":          {gifFile(t, oddSize.Max, plain(orange)), orange},
		"clear GIF":    {gifFile(t, oddSize.Max, plain(color.RGBA{})), color.RGBA{}},
		"animated GIF": {gifFile(t, oddSize.Max, plain(orange), plain(grey)), orange},
	} {
		img := loadImage(t, c.file)
		if got := img.RGBAAt(6, 2); img.Rect != oddSize || !alike(got, c.want, 1) {
			t.Errorf("%s: %v pixels of %v, want %v", name, img.Rect, got, c.want)
		}
	}
}

func TestAGIFsFrameKeepsItsPlace(t *testing.T) {
	img := loadImage(t, gifFile(t, oddSize.Max, image.NewPaletted(image.Rect(5, 1, 7, 3), color.Palette{orange})))
	if img.Rect != oddSize || img.RGBAAt(6, 2) != orange || img.RGBAAt(0, 0) != (color.RGBA{}) {
		t.Errorf("got %v", img)
	}
}

func TestWebPKeepsItsColoursAndItsBlack(t *testing.T) {
	for name, want := range map[string][2]color.RGBA{
		"lossless": {{}, premultiplied}, "lossy-alpha": {{}, premultiplied}, "lossy": {{A: 255}, orange},
	} {
		img := loadImage(t, webpFile(t, name))
		if left, right := img.RGBAAt(4, 8), img.RGBAAt(28, 8); img.Rect.Max != image.Pt(32, 16) || left != want[0] || !alike(right, want[1], 2) {
			t.Errorf("%s: %v pixels of %v and %v, want %v", name, img.Rect, left, right, want)
		}
	}
}

// claimingSize returns a PNG whose header gives a size that its pixels don't have, so that decoding it would fail.
func claimingSize(t *testing.T, width, height uint32) *fstest.MapFile {
	file := pngFile(t, image.NewGray(oddSize))
	binary.BigEndian.PutUint32(file.Data[16:], width)
	binary.BigEndian.PutUint32(file.Data[20:], height)
	binary.BigEndian.PutUint32(file.Data[29:], crc32.ChecksumIEEE(file.Data[12:29]))
	return file
}

func TestRefusedImages(t *testing.T) {
	good := pngFile(t, image.NewGray(oddSize))
	fsys := fstest.MapFS{
		"Smoke.png": good, "cut.png": {Data: good.Data[:50]},
		"wide.png": claimingSize(t, 8193, 1), "vast.png": claimingSize(t, 1, 1<<20), "dir.png/x": good,
		"wide.bmp": patched(bmpFile(t, image.NewGray(oddSize)), 18, "\x01\x20"), "rle.bmp": patched(bmpFile(t, image.NewGray(oddSize)), 30, "\x01"),
		"wide.gif":  gifFile(t, image.Pt(8193, 3), image.NewPaletted(oddSize, color.Palette{orange})),
		"wide.webp": patched(webpFile(t, "lossy"), 26, "\x01\x20"), "liar.webp": patched(webpFile(t, "lossy-alpha"), 24, "\x00"),
		"film.webp": webpFile(t, "animated"),
		"a.TGA":     text("\x00\x00\x02"), "tga.png": text("\x00\x00\x02TRUEVISION-XFILE.\x00"),
		"a.txt": text("smoke"), "empty.png": text(""), "lfs.png": text("version https://git-lfs.github.com/spec/v1"),
	}
	for tex, want := range map[string]string{
		"smoke.png":    `missing image "smoke.png": no such file; did you mean "Smoke.png"?`,
		"../up.png":    `missing image "../up.png": it lies outside the file system`,
		"dir.png":      `missing image "dir.png": it is not a regular file`,
		"cut.png":      `image "cut.png": it can't be decoded`,
		"wide.bmp":     `image "wide.bmp": it is 8193x3`,
		"wide.gif":     `image "wide.gif": it is 8193x3`,
		"wide.webp":    `image "wide.webp": it is 8193x16`,
		"liar.webp":    `image "liar.webp": it can't be decoded: webp: the picture is not the size that the header gives`,
		"film.webp":    `image "film.webp": it is an animated WebP: lay its frames out as a sheet, and save it as a PNG`,
		"rle.bmp":      `image "rle.bmp": it is a kind of BMP that tex doesn't take`,
		"a.TGA":        `image "a.TGA": it is not a PNG, JPEG, GIF, BMP or WebP: save it as a PNG`,
		"tga.png":      `image "tga.png": it is not a PNG, JPEG, GIF, BMP or WebP, despite its name: open it in an image editor, and save it as a PNG`,
		"a.txt":        `image "a.txt": it is not a PNG, JPEG, GIF, BMP or WebP: save it as a PNG`,
		"empty.png":    `image "empty.png": the file is empty`,
		"lfs.png":      `image "lfs.png": it is a Git LFS pointer`,
		"wide.png":     `image "wide.png": it is 8193x1, and a side may be 8192 at most`,
		"vast.png":     `image "vast.png": it is 1x1048576`,
		"builtin:glwo": `unknown built-in texture "glwo"; did you mean "glow"?`,
	} {
		fsys["a.anime"] = textured("a", tex)
		if _, err := Files(fsys, "a.anime"); err == nil || !strings.HasPrefix(err.Error(), "a.anime:1:15: "+want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestALibrarysImagesShareOneBudget(t *testing.T) {
	s := imageSet{pixels: maxPixels - 20}
	if _, err := s.decode(&assetFile{data: pngFile(t, image.NewGray(oddSize)).Data}); err == nil || !strings.Contains(err.Error(), "over 1024 MiB") {
		t.Errorf("got %v", err)
	}
}

// Every byte of a small file of each newer format is damaged in turn.
func TestADamagedImageNeverPanics(t *testing.T) {
	for _, file := range []*fstest.MapFile{
		bmpFile(t, image.NewPaletted(oddSize, color.Palette{orange})), bmpWithAlpha(t, translucent),
		gifFile(t, oddSize.Max, image.NewPaletted(oddSize, color.Palette{orange})), webpFile(t, "lossless"), webpFile(t, "lossy-alpha"),
	} {
		for i := range file.Data {
			for _, flip := range []byte{1, 4, 0xff} {
				data := slices.Clone(file.Data)
				data[i] ^= flip
				// A small budget keeps a damaged size quick.
				s := imageSet{pixels: maxPixels - 1<<16}
				if img, err := s.decode(&assetFile{data: data}); (img == nil) == (err == nil) {
					t.Fatalf("%x: an image of %v with the error %v", data, img, err)
				}
			}
		}
	}
}
