// Package art finds, converts and names the images of an imported effect.
package art

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

// MaxSize bounds an image's file, in bytes.
const MaxSize = 32 << 20

// A File is a name and its contents.
type File struct {
	Name string
	Data []byte
}

// A Store gathers the images of one effect.
type Store struct {
	// Supplied, Find and Taken are the importer's options of the same meaning. Warn reports an image that can't be had.
	Supplied []File
	Find     func(name string) ([]byte, error)
	Taken    func(File) bool
	Warn     func(format string, args ...any)

	// Files are the images that belong beside the source.
	Files []File

	found  map[string]*Picture
	pixels int
	// used holds the name of each picture that is in a sheet.
	used []string
}

// BaseName returns the last part of a path or a URL, as any system writes it.
func BaseName(name string) string {
	if strings.Contains(name, "://") {
		name, _, _ = strings.Cut(name, "?")
	}
	return strings.TrimSpace(name[strings.LastIndexAny(name, `/\:`)+1:])
}

// Named returns the images that a file names, without those that can't be had. If none can, the supplied images stand in.
// Whatever is still missing gets a warning.
func (s *Store) Named(names ...string) (pictures []*Picture, err error) {
	var missing []string
	for _, name := range names {
		picture, err := s.lookUp(name)
		switch quoted := syntax.Quote(BaseName(name)); {
		case err != nil:
			return nil, fmt.Errorf("the image %s: %w", quoted, err)
		case picture != nil:
			pictures = append(pictures, picture)
		case !slices.Contains(missing, quoted):
			missing = append(missing, quoted)
		}
	}
	if len(pictures) == 0 {
		for _, file := range s.Supplied {
			picture, err := s.lookUp(file.Name)
			if err != nil {
				return nil, fmt.Errorf("the image %s: %w", syntax.Quote(BaseName(file.Name)), err)
			}
			if picture != nil {
				pictures = append(pictures, picture)
			}
		}
		if len(pictures) > 0 {
			return pictures, nil
		}
	}
	s.warnOfMissing(missing, len(pictures) > 0)
	return pictures, nil
}

// Unused returns the names of the supplied images that no sheet has taken.
func (s *Store) Unused() (names []string) {
	for _, file := range s.Supplied {
		if !slices.Contains(s.used, BaseName(file.Name)) {
			names = append(names, file.Name)
		}
	}
	return names
}

func (s *Store) warnOfMissing(missing []string, someFound bool) {
	const mostListed = 4
	list := strings.Join(missing[:min(len(missing), mostListed)], ", ")
	if len(missing) > mostListed {
		list += fmt.Sprintf(" and %d more", len(missing)-mostListed)
	}
	switch {
	case len(missing) == 0 && !someFound:
		s.Warn("missing image: the file names none and none was supplied, so a built-in glow stands in")
	case !someFound:
		s.Warn("missing image: %s can't be found, so a built-in glow stands in", list)
	case len(missing) > 0:
		s.Warn("missing image: %s can't be found, so it is left out", list)
	}
}

// lookUp returns nil if there is no such image.
func (s *Store) lookUp(name string) (*Picture, error) {
	if picture, known := s.found[name]; known {
		return picture, nil
	}
	file, err := s.read(name)
	var picture *Picture
	if err == nil {
		picture, err = s.Decode(file)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if s.found == nil {
		s.found = map[string]*Picture{}
	}
	s.found[name] = picture
	return picture, err
}

func (s *Store) read(name string) (File, error) {
	if header, encoded, _ := strings.Cut(name, ","); strings.HasPrefix(header, "data:") {
		data, err := Unpack(encoded)
		return File{"image", data}, err
	}
	base := BaseName(name)
	if base == "" || base == "." || base == ".." {
		return File{}, fs.ErrNotExist
	}
	// An atlas's frame is often named without an extension, and a game may have converted its images.
	for _, candidate := range []string{base, base + ".png", strings.TrimSuffix(base, path.Ext(base)) + ".png"} {
		for _, file := range s.Supplied {
			if file.Name == name || strings.EqualFold(BaseName(file.Name), candidate) {
				return File{BaseName(file.Name), file.Data}, nil
			}
		}
		if s.Find != nil {
			if data, err := s.Find(candidate); !errors.Is(err, fs.ErrNotExist) {
				return File{candidate, data}, err
			}
		}
	}
	return File{}, fs.ErrNotExist
}

// deviceName matches what Windows takes for a device, whatever the extension.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

// save adds an image to Files, under a name that is like the one given, and that is safe on any system.
func (s *Store) save(name string, data []byte) string {
	const longest, extension = 60, ".png"
	if old := strings.ToLower(path.Ext(name)); slices.Contains(load.ImageExtensions, old) || old == ".tif" || old == ".tiff" {
		name = name[:len(name)-len(old)]
	}
	stem := []rune(strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || strings.ContainsRune(" ._-+@()", r) {
			return r
		}
		return '_'
	}, name), " .-"))
	name = string(stem[:min(len(stem), longest)])
	if name == "" || deviceName.MatchString(name) {
		name = strings.TrimSuffix("image_"+name, "_")
	}
	file := File{name + extension, data}
	for n := 2; ; n++ {
		i := slices.IndexFunc(s.Files, func(other File) bool { return strings.EqualFold(other.Name, file.Name) })
		switch {
		case i >= 0 && bytes.Equal(s.Files[i].Data, data):
			return s.Files[i].Name
		case i < 0 && (s.Taken == nil || !s.Taken(file)):
			s.Files = append(s.Files, file)
			return file.Name
		}
		file.Name = fmt.Sprintf("%s-%d%s", name, n, extension)
	}
}
