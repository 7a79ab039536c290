package syntax

import (
	"slices"
	"unicode/utf8"
)

// Format returns a source file in the canonical layout, with its comments, as UTF-8.
// It looks at that file alone, so its children and images need not exist.
func Format(file string, src []byte) ([]byte, error) {
	var report Report
	var o outline
	parse(file, src, &report, &o)
	// Text that isn't UTF-8 is refused. Its encoding would be a guess, and a wrong guess would garble the file for good.
	if i := slices.IndexFunc(o.pieces, func(p piece) bool { return !utf8.ValidString(p.text) }); i >= 0 {
		report.Add(file, o.pieces[i].pos, "this is not UTF-8, but Shift-JIS or another older encoding: save the file as UTF-8 to format it")
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	// The parser records a piece only once it is complete, and so after any comment inside it or just behind it. Sorting
	// restores the source's order.
	slices.SortStableFunc(o.pieces, func(a, b piece) int { return a.pos.compare(b.pos) })
	text := layOut(o.pieces)
	if len(text) > MaxFileSize {
		report.Add(file, Pos{}, "once laid out, the file would be over %d MiB", MaxFileSize>>20)
		return nil, report.Err()
	}
	return text, nil
}

// Print returns source text for animations and parameters in the canonical layout, without the fields that have their defaults.
func Print(animations []*Animation, params ...Param) []byte {
	var o outline
	for _, p := range params {
		o.add(paramPiece, Pos{}, p.text())
	}
	for _, a := range animations {
		o.addAnimation(a)
	}
	return layOut(o.pieces)
}

func (o *outline) addAnimation(a *Animation) {
	defaults := NewAnimation(a.Name)
	defaults.Frames = a.Columns * a.Rows
	addFields := func(table []*field) {
		for _, f := range table {
			required := f.name == "size" && a.Drawn()
			if f.asset != nil {
				switch asset := f.asset(a); asset.Kind {
				case FileAsset:
					o.addAsset(Pos{}, f.name, asset.Name)
				case BuiltinAsset:
					o.addAsset(Pos{}, f.name, BuiltinPrefix+asset.Name)
				case NumberedAsset:
					required = true
				case NoAsset:
				}
			}
			if values := f.get(a); required || !slices.Equal(values, f.get(defaults)) {
				o.add(fieldPiece, Pos{}, f.text(values))
			}
		}
	}

	o.add(openAnimation, Pos{}, a.Name)
	addFields(fields)
	if a.Pre != defaults.Pre {
		o.add(openPreScript, Pos{}, "pre_script")
		addFields(preScriptFields)
		o.add(closeBlock, Pos{}, "}")
	}
	for _, s := range a.Scripts {
		o.add(openScript, Pos{}, "script")
		for i := range s {
			o.addCommand(&s[i], a)
		}
		o.add(closeBlock, Pos{}, "}")
	}
	o.add(closeBlock, Pos{}, "}")
}
