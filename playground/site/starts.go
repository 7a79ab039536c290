package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/anime/anime/effects"
	"github.com/anime/anime/playground/internal/project"
	"github.com/anime/anime/playground/internal/show"
	"github.com/anime/anime/playground/internal/wire"
)

// A start is one of the gallery's effects, or one of the tutorial's steps, as src/work/starts.ts reads it.
type start struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Source string `json:"source"`
	// Subject is worked out here, so that the web page needn't frame the effect before it shows it.
	Subject    string   `json:"subject"`
	Backdrop   string   `json:"backdrop"`
	Picture    string   `json:"picture"`
	Paragraphs [][]span `json:"paragraphs"`
	// Deep keeps the tutorial on one stage, though a step may happen to stay in one plane.
	Deep bool `json:"deep"`
}

type span struct {
	Text  string `json:"text"`
	Style string `json:"style"`
}

func writeStarts() error {
	tutorial, err := os.ReadFile("../docs/tutorial.md")
	if err != nil {
		return err
	}
	steps, err := readTutorial(string(tutorial))
	if err != nil {
		return err
	}
	gallery, err := readGallery()
	if err != nil {
		return err
	}
	textures, err := writeTextures()
	if err != nil {
		return err
	}
	for _, s := range append(gallery, steps...) {
		if err := s.finish(); err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return writeJSON("starts.json", struct {
		Gallery  []*start  `json:"gallery"`
		Tutorial []*start  `json:"tutorial"`
		Textures []builtin `json:"textures"`
	}{gallery, steps, textures})
}

func writeJSON[T any](name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(out+"/"+name, data, 0o666)
}

func (s *start) finish() error {
	loaded, err := show.LoadScene(project.New(s.Source), show.Scene{Setup: show.Setup{Seed: 1, Deep: s.Deep}})
	if err != nil {
		return err
	}
	subject, _ := loaded.Frame(false)
	if s.Subject, err = wire.JSON(subject); err != nil {
		return err
	}
	s.Picture, s.Backdrop = "stills/"+s.Name+".jpg", "dusk"
	if s.Name == "haze" {
		// Haze is visible only by bending what is behind it, so it needs a pattern there.
		s.Backdrop = "bricks"
	}
	return writeStill("../docs/pictures/"+s.Name+".gif", out+"/"+s.Picture)
}

var (
	openingComment = regexp.MustCompile(`^(\s*//.*)*`)
	firstSentence  = regexp.MustCompile(`^.*?[.:](\s|$)`)
)

func readGallery() (gallery []*start, err error) {
	for _, name := range effects.Names() {
		source, err := fs.ReadFile(effects.FS, name+".anime")
		if err != nil {
			return nil, err
		}
		comment := openingComment.FindString(string(source))
		about := firstSentence.FindString(strings.Join(strings.Fields(strings.ReplaceAll(comment, "//", "")), " "))
		paragraphs := [][]span{{{strings.TrimRight(about, ".: "), "plain"}}}
		gallery = append(gallery, &start{Name: name, Title: strings.ReplaceAll(name, "_", " "), Source: string(source), Paragraphs: paragraphs})
	}
	return gallery, nil
}

var (
	numberedStep = regexp.MustCompile("(?s)^(\\d+)\\. ([^\n]+)\n.*?```anime\n(.*?)```\n(.*)")
	inline       = regexp.MustCompile("`([^`]+)`|\\*\\*(.+?)\\*\\*|\\[([^]]+)\\]\\([^)]+\\)|\\*([^*\\s][^*]*)\\*")
)

// readTutorial takes each numbered section's title, its script, and the text after that.
func readTutorial(markdown string) (steps []*start, err error) {
	for section := range strings.SplitSeq(strings.ReplaceAll(markdown, "\r\n", "\n"), "\n## ") {
		parts := numberedStep.FindStringSubmatch(section)
		if parts == nil {
			continue
		}
		step := &start{Name: "tutorial-" + parts[1], Title: parts[2], Source: parts[3], Deep: true}
		for paragraph := range strings.SplitSeq(strings.TrimSpace(parts[4]), "\n\n") {
			step.Paragraphs = append(step.Paragraphs, spansOf(paragraph, "plain"))
		}
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		return nil, errors.New("the tutorial has no numbered steps")
	}
	return steps, nil
}

// spansOf reads code, and bold and italic text. A link is left as its words.
func spansOf(text, style string) (spans []span) {
	for text != "" {
		at := inline.FindStringSubmatchIndex(text)
		if at == nil {
			return append(spans, span{text, style})
		}
		if at[0] > 0 {
			spans = append(spans, span{text[:at[0]], style})
		}
		switch {
		case at[2] >= 0:
			spans = append(spans, span{text[at[2]:at[3]], "code"})
		case at[4] >= 0:
			spans = append(spans, spansOf(text[at[4]:at[5]], "strong")...)
		case at[8] >= 0:
			spans = append(spans, spansOf(text[at[8]:at[9]], "em")...)
		default:
			spans = append(spans, spansOf(text[at[6]:at[7]], style)...)
		}
		text = text[at[1]:]
	}
	return spans
}
