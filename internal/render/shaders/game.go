package shaders

import (
	"regexp"
	"strings"
)

// gamePrefix is put before each name in a game's source that the fragment shader has already taken.
const gamePrefix = "game_"

// GameShader returns what to append to the fragment shader of a program that has Custom, given the game's source.
// The source keeps its own line numbers, and may use any name, including those of the fragment shader's globals and macros.
func GameShader(source string) string {
	var text strings.Builder
	for _, name := range append(names[:], "STYLED", "SHADINGS") {
		text.WriteString("#undef " + name + "\n")
	}
	for line := range strings.Lines(layout + common + level + sheet + host + shade + styledFragment) {
		for _, name := range declaredBy(line) {
			if name != "shade" {
				text.WriteString("#define " + name + " " + gamePrefix + name + "\n")
			}
		}
	}
	return text.String() + "#line 1\n" + strings.TrimPrefix(source, "\ufeff") + "\n"
}

// UniformLine returns the line of a game's source on which it first declares a uniform, or 0 if it declares none.
func UniformLine(source string) int {
	// Comments are matched too, so that the word is passed over inside one.
	for _, match := range regexp.MustCompile(`//.*|/\*(?s:.*?)\*/|\buniform\b`).FindAllStringIndex(source, -1) {
		if source[match[0]] != '/' {
			return 1 + strings.Count(source[:match[0]], "\n")
		}
	}
	return 0
}

// GameLog returns a driver's messages about such a shader, with the game's names as it wrote them.
func GameLog(log string) string { return strings.ReplaceAll(log, gamePrefix, "") }

// declaredBy returns the global names that one line of this package's shaders declares. Only such a line starts with a letter.
func declaredBy(line string) (declared []string) {
	if line[0] < 'A' || line[0] > 'z' {
		return nil
	}
	line = strings.TrimPrefix(line, "layout(location = 0)")
	for part := range strings.SplitSeq(line[:strings.IndexAny(line, "(;{")], ",") {
		before, _, _ := strings.Cut(part, "=")
		words := strings.Fields(before)
		declared = append(declared, words[len(words)-1])
	}
	return declared
}
