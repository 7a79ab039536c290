package main

import (
	"bytes"
	"errors"
	"flag"
	"io"

	"github.com/anime/anime/internal/atomicfile"
	"github.com/anime/anime/internal/lang/bundle"
	"github.com/anime/anime/internal/lang/load"
	"github.com/anime/anime/internal/lang/syntax"
)

var fmtCommand = command{
	name:      "fmt",
	arguments: "[-l] [-w] [-words | -letters] [FILE...]",
	summary:   "lay out source files in the canonical way",
	help: `
Fmt prints each file in the canonical layout, with its comments and with the
same meaning. With no files it reads standard input. A file with errors, or
with text that is neither UTF-8 nor UTF-16, is reported and left alone. -l and
-w keep a file's CRLF line ends.

Each command keeps the spelling that it has, unless -words or -letters asks for
the other. A command that has no such spelling is left as it is.

Examples:

	animbin fmt -w effects/*.anime
	animbin fmt -words -w old.anime
	test -z "$(animbin fmt -l effects/*.anime)"
`,
	define: func(flags *flag.FlagSet) action {
		var f formatter
		flags.BoolVar(&f.list, "l", false, "list the files whose layout differs, instead of printing them")
		flags.BoolVar(&f.write, "w", false, "rewrite the files, instead of printing them")
		flags.BoolVar(&f.words, "words", false, "spell commands as words: wait 5")
		flags.BoolVar(&f.letters, "letters", false, "spell commands as letters, with no units: W5")
		return f.run
	},
}

type formatter struct{ list, write, words, letters bool }

func (f *formatter) style() syntax.Style {
	switch {
	case f.words:
		return syntax.InWords
	case f.letters:
		return syntax.InLetters
	}
	return syntax.AsWritten
}

func (f *formatter) run(c console, patterns []string) error {
	if f.words && f.letters {
		return usageError("give -words or -letters, not both")
	}
	if len(patterns) == 0 {
		if f.write {
			return usageError("-w needs files")
		}
		src, err := io.ReadAll(io.LimitReader(c.in, syntax.MaxFileSize+1))
		if err != nil {
			return err
		}
		return f.format(c, "<standard input>", src)
	}
	var faults []error
	for _, pattern := range patterns {
		names, err := load.Match(load.OS, pattern)
		faults = append(faults, inFile(pattern, err))
		for _, name := range names {
			src, err := readFile(name, syntax.MaxFileSize)
			if err == nil {
				err = f.format(c, name, src)
			}
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}

func (f *formatter) format(c console, name string, src []byte) error {
	if bundle.HasMagic(src) {
		return inFile(name, errors.New("this is a bundle: use dump to see its source"))
	}
	text, err := syntax.FormatIn(f.style(), name, src)
	if err != nil {
		return err
	}
	if !f.list && !f.write {
		_, err := c.out.Write(text)
		return err
	}
	// On Windows, Git checks a file out with CRLF line ends. Removing them would be a change that Git only undoes.
	if crlf := bytes.Count(src, []byte("\r\n")); crlf > 0 && crlf == bytes.Count(src, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if bytes.Equal(text, src) {
		return nil
	}
	if f.list {
		c.printf("%s\n", name)
	}
	if f.write {
		return atomicfile.WriteFile(name, text)
	}
	return nil
}
