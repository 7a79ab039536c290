// Package designer imports Particle Designer's effects: the .plist that Cocos2d plays, and the .pex that Starling does.
package designer

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"howett.net/plist"

	"github.com/anime/anime/internal/importer/value"
	"github.com/anime/anime/internal/lang/syntax"
)

// A Player is the program whose rules a file was made for.
type Player uint8

// The players.
const (
	Cocos    Player = iota // a .plist
	Designer               // a .pex with Y up, as Particle Designer's own player reads it
	Starling               // a .pex with Y down
)

// A Config is an effect's settings, by a plist's keys in lower case. A .pex has the same ones under other spellings.
type Config struct {
	Player Player
	texts  map[string]string
	err    error
}

// IsBinary reports whether data is a binary property list.
func IsBinary(data []byte) bool { return bytes.HasPrefix(data, []byte("bplist")) }

// Parse reads a .pex, or a property list in any of its forms.
func Parse(data []byte) (*Config, error) {
	c := &Config{texts: map[string]string{}}
	read := c.readList
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
		read = c.readXML
	}
	if err := read(data); err != nil {
		return nil, err
	}
	switch {
	case c.Has("frames"):
		return nil, errors.New("it is a sprite sheet's property list, and not a particle effect")
	case !c.Has("maxParticles"):
		return nil, errors.New("it has no maxParticles, so it isn't a Particle Designer effect")
	}
	return c, nil
}

// An element is any XML element.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

// readXML reads XML property lists too, since the plist library refuses the placeholders and commas in real ones.
func (c *Config) readXML(data []byte) error {
	// An effect has a few hundred tags, and a large file of another kind would take seconds to read.
	const mostTags = 50_000
	if bytes.Count(data, []byte("<")) > mostTags {
		return fmt.Errorf("it has over %d tags, so it isn't a Particle Designer effect", mostTags)
	}
	decoder := xml.NewDecoder(bytes.NewReader(bytes.TrimSpace(data)))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var root element
	var syntaxError *xml.SyntaxError
	switch err := decoder.Decode(&root); {
	case errors.Is(err, io.EOF) || errors.As(err, &syntaxError) && strings.Contains(syntaxError.Msg, "unexpected EOF"):
		return errors.New("the XML is cut short")
	case err != nil:
		return err
	}
	if root.XMLName.Local == "plist" && len(root.Children) > 0 {
		root = root.Children[0]
	}
	if root.XMLName.Local == "dict" {
		c.readDict(root.Children)
	} else {
		c.readPex(root.Children)
	}
	return nil
}

func (c *Config) readDict(entries []element) {
	for i := 0; i+1 < len(entries); i++ {
		if key, entry := entries[i], entries[i+1]; key.XMLName.Local == "key" {
			if kind := entry.XMLName.Local; kind == "true" || kind == "false" {
				entry.Text = kind
			}
			c.set(key.Text, entry.Text)
		}
	}
}

func (c *Config) readPex(settings []element) {
	for _, setting := range settings {
		for _, attribute := range setting.Attributes {
			switch key := strings.ToLower(setting.XMLName.Local + strings.TrimSuffix(attribute.Name.Local, "value")); key {
			case "texturename":
				c.set("textureFileName", attribute.Value)
			case "texturedata":
				c.set("textureImageData", attribute.Value)
			default:
				c.set(key, attribute.Value)
			}
		}
	}
	// Starling's editors write neither of these, and Starling can't read an embedded image.
	c.Player = Starling
	if c.Number("yCoordFlipped") > 0 || !c.Has("yCoordFlipped") && c.Text("textureImageData") != "" {
		c.Player = Designer
	}
}

// A scalar is a property list's value as text. It is empty for an array or a dictionary.
type scalar string

// UnmarshalPlist tries each type, since the library can't say which one a value has.
func (s *scalar) UnmarshalPlist(unmarshal func(any) error) error {
	var (
		text   string
		number float64
		whole  int64
		flag   bool
	)
	switch {
	case unmarshal(&text) == nil:
		*s = scalar(text)
	case unmarshal(&whole) == nil:
		*s = scalar(strconv.FormatInt(whole, 10))
	case unmarshal(&number) == nil:
		*s = scalar(strconv.FormatFloat(number, 'g', -1, 64))
	case unmarshal(&flag) == nil:
		*s = scalar(strconv.FormatBool(flag))
	}
	return nil
}

func (c *Config) readList(data []byte) (err error) {
	// The library indexes past the end of some damaged binary lists.
	defer func() {
		if recover() != nil {
			err = errors.New("the property list is damaged")
		}
	}()
	var entries map[string]scalar
	if _, err := plist.Unmarshal(data, &entries); err != nil {
		return fmt.Errorf("the property list is cut short or damaged: %w", err)
	}
	for key, text := range entries {
		c.set(key, string(text))
	}
	return nil
}

func (c *Config) set(key, text string) {
	c.texts[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(text)
}

// Has reports whether the file has a key.
func (c *Config) Has(key string) bool {
	_, found := c.texts[strings.ToLower(key)]
	return found
}

// Text returns a setting as it was written.
func (c *Config) Text(key string) string { return c.texts[strings.ToLower(key)] }

// placeholder matches what the editor particle2dx leaves in a key that it has no value for.
var placeholder = regexp.MustCompile(`^__\w+__$`)

// Number returns a setting, or 0 if it is missing. One that is no number is 0 too, and makes the import fail.
func (c *Config) Number(key string) float64 {
	text := c.Text(key)
	switch {
	case text == "" || placeholder.MatchString(text) || strings.EqualFold(text, "false"):
		return 0
	case strings.EqualFold(text, "true"):
		return 1
	}
	x, err := value.ParseNumber(text)
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("%s: %w", syntax.Quote(key), err)
	}
	return x
}

// varied returns a setting that has its variance under the same key and "Variance".
func (c *Config) varied(key string) value.Range {
	return value.Around(c.Number(key), c.Number(key+"Variance"))
}
