package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// longestQuoted bounds, in bytes, the names that messages repeat and that hints compare.
const longestQuoted = 120

// Quote puts a name in quotes for a message, and shortens it if it is absurdly long.
func Quote(name string) string {
	if len(name) > longestQuoted {
		name = strings.ToValidUTF8(name[:longestQuoted], "") + "…"
	}
	return strconv.Quote(name)
}

// Hint returns `; did you mean "x"?` for the candidate nearest to name, or "" if none is near.
func Hint(name string, candidates []string) string {
	i := nearest(name, candidates)
	if i < 0 {
		return ""
	}
	hint := fmt.Sprintf("; did you mean %s?", Quote(candidates[i]))
	if name != candidates[i] && compose(name) == compose(candidates[i]) {
		hint += " It looks the same, but " + whichIsDecomposed(name)
	}
	return hint
}

func whichIsDecomposed(name string) string {
	const decomposed = " in decomposed Unicode (NFD), where a letter and its accent are two characters: "
	if compose(name) == name {
		return "that one is" + decomposed + "rename it, or copy its name"
	}
	return "this one is" + decomposed + "type it again"
}

// normalized returns a name without the differences that a reader could overlook: letter case, and how accents are encoded.
func normalized(name string) string { return strings.ToLower(compose(name)) }

// nearest returns the index of the candidate that is the fewest edits away from name, or -1 if none is near.
// Near is about one edit in four letters, and three at most. Swapping two neighbouring letters counts as one edit.
func nearest(name string, candidates []string) int {
	if len(name) > longestQuoted {
		return -1
	}
	want := normalized(name)
	best, bestDistance := -1, min((utf8.RuneCountInString(want)+2)/4, 3)+1
	// The search gives up after a fixed amount of work, so that a vast library can't make each error slow.
	effort := 1 << 20
	for i, candidate := range candidates {
		effort -= 16 + len(name)*min(len(candidate), longestQuoted)
		if effort < 0 {
			break
		}
		if len(candidate) > longestQuoted {
			continue
		}
		if d := edlib.OSADamerauLevenshteinDistance(want, normalized(candidate)); d < bestDistance {
			best, bestDistance = i, d
		}
	}
	return best
}
