package main

import (
	"image/color"
	"regexp"
	"strings"
)

// tokens has a capturing group for each of tokenColors. It only colours text, so it needn't match the parser exactly.
var tokens = regexp.MustCompile(`((?://|#).*|/\*.*?(?:\*/|$))|("[^"]*")|(@[\pL\d_]+|\banime\s+[\pL\d_]+)|(\$[\pL\d_]+)|(-?\.?\d[\d.]*)|([a-z_]{2,}|\bv\b)|([A-Z][a-zL]?|![a-zA-Z]+|~<?>?)`)

var tokenColors = []color.RGBA{
	{128, 142, 166, 255}, // comments
	{158, 214, 148, 255}, // paths
	accent,               // animations
	{244, 150, 186, 255}, // parameters and dice
	{208, 214, 228, 255}, // numbers
	{186, 168, 240, 255}, // fields
	{116, 204, 250, 255}, // commands
}

// highlight colours one line of a script.
func highlight(text string) (spans []span) {
	done := 0
	for _, match := range tokens.FindAllStringSubmatchIndex(text, -1) {
		for group, ink := range tokenColors {
			if match[2+2*group] >= 0 {
				spans = append(spans, span{text[done:match[0]], dim}, span{text[match[0]:match[1]], ink})
			}
		}
		done = match[1]
	}
	return append(spans, span{text[done:], dim})
}

func commentAt(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "#")
}
