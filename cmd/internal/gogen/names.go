package gogen

import (
	"fmt"
	"go/token"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A name is something that a library names, and the exported Go identifier that stands for it.
type name struct{ Go, Text string }

// goNames gives each text a different identifier that starts with prefix.
//
// If several texts would share an identifier, none of them gets it, and each is spelt as it was written. So adding
// fireBall beside fire_ball stops a game from compiling, and doesn't quietly hand it the other effect.
func goNames(prefix string, texts []string) []name {
	names := make([]name, len(texts))
	wanted := map[string]int{}
	for i, text := range texts {
		names[i] = name{exported(prefix + camelCase(norm.NFC.String(text))), text}
		wanted[names[i].Go]++
	}
	for i, n := range names {
		if wanted[n.Go] == 1 {
			continue
		}
		exact := exported(prefix + "_" + n.Text)
		for wanted[exact] > 0 {
			exact += "_"
		}
		names[i].Go, wanted[exact] = exact, 1
	}
	return names
}

func camelCase(text string) string {
	var joined []rune
	for word := range strings.SplitSeq(text, "_") {
		letters := []rune(word)
		if len(letters) == 0 {
			continue
		}
		// Two numbers stay apart, or a1_2 would read as a12.
		if len(joined) > 0 && unicode.IsDigit(joined[len(joined)-1]) && unicode.IsDigit(letters[0]) {
			joined = append(joined, '_')
		}
		letters[0] = unicode.ToUpper(letters[0])
		joined = append(joined, letters...)
	}
	return string(joined)
}

// exported spells out the combining marks, which Go doesn't allow, and puts an X before a name that has no capital first.
func exported(text string) string {
	var identifier strings.Builder
	for _, r := range text {
		if r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			identifier.WriteRune(r)
		} else {
			fmt.Fprintf(&identifier, "U%04X", r)
		}
	}
	if token.IsExported(identifier.String()) {
		return identifier.String()
	}
	return "X" + identifier.String()
}
