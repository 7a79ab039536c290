package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CheckName returns an error if a name can't be given to an animation or a signal or, if forValue is set, to a constant, a
// parameter, a curve or a gradient.
func CheckName(name string, forValue bool) error {
	name = FoldName(name)
	initial, _ := utf8.DecodeRuneInString(name)
	switch {
	case name == "" || strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }):
		return fmt.Errorf("the name %s must be made of letters, digits and _", Quote(name))
	case forValue && !unicode.IsLetter(initial):
		return fmt.Errorf("the name %s must start with a letter", Quote(name))
	case forValue && name == nearName:
		return fmt.Errorf("the name %q is taken: $near is how near the viewer is", nearName)
	}
	return nil
}
