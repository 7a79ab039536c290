package main

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// progress is a line of status that overwrites itself, on a terminal only.
type progress struct {
	terminal io.Writer
	width    int
}

func newProgress(stderr io.Writer) *progress {
	if file, ok := stderr.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			return &progress{terminal: file}
		}
	}
	return &progress{terminal: io.Discard}
}

func (p *progress) show(status string) {
	p.width = max(p.width, len(status))
	_, _ = fmt.Fprintf(p.terminal, "\r%-*s", p.width, status)
}

func (p *progress) clear() { _, _ = fmt.Fprintf(p.terminal, "\r%s\r", strings.Repeat(" ", p.width)) }
