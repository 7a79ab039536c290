package assist

import (
	"fmt"
	"slices"
	"testing"
)

func TestDefinitionAndReferences(t *testing.T) {
	const spark, heat = "[{sparks.anime {{4 6} {4 11}}}]", "[{sparks.anime {{0 6} {0 10}}}]"
	for text, want := range map[string]string{
		"script { @‸spark": spark, "script { ‸@spark": spark, "script { (2 @spark‸)": spark, "script { @ｓｐａｒｋ‸": spark,
		"script { Z0..1‸$heat": heat, "script { @he‸at": "[]", "script { ‸W1": "[]",
		`tex "art\d‸ot.png"`: "[{art/dot.png {{0 0} {0 0}}}]", `tex "n‸one.png"`: "[]",
	} {
		w, at := typing("anime a { " + text)
		w.Set("art/dot.png", nil)
		check(t, text, fmt.Sprint(w.Definition(main, at)), want)
	}
	w, at := typing("anime a { script { @‸spark /* @spark */ @Spark @spark:0")
	const uses = "{main.anime {{0 20} {0 25}}} {main.anime {{0 47} {0 52}}}"
	check(t, "uses", fmt.Sprint(w.References(main, at, false)), "["+uses+"]")
	check(t, "all", fmt.Sprint(w.References(main, at, true)), "["+uses+" "+spark[1:])
}

func TestRenameKeepsTheFolderSound(t *testing.T) {
	for text, want := range map[string]string{
		"param heat .5 anime heat { script { @‸spark Z0..1$heat @spark } } // spark":                      "param heat .5 anime heat { script { @火𠮷 Z0..1$heat @火𠮷 } } // spark",
		"param heat .5 anime heat { script { @spark Z0..1$‸heat } }":                                      "param 火𠮷 .5 anime heat { script { @spark Z0..1$火𠮷 } }",
		"const ‸k 1 anime k { script { N1 Z-$k } } anime b like k { with k -$k }":                         "const 火𠮷 1 anime k { script { N1 Z-$火𠮷 } } anime b like k { with 火𠮷 -$火𠮷 }",
		"anime a { script { emit ‸k } } anime k like spark { } anime b like a { with k spark } const k 1": "anime a { script { emit 火𠮷 } } anime 火𠮷 like spark { } anime b like a { with 火𠮷 spark } const k 1",
		"gradient g { 0:\"#fff\" } anime a like spark { ramp g script { over 9 { color along ‸g } } }":    "gradient 火𠮷 { 0:\"#fff\" } anime a like spark { ramp 火𠮷 script { over 9 { color along 火𠮷 } } }",
		"anime go { script { over 9 { until ‸go { N1 } } over 9 { until go } } }":                         "anime go { script { over 9 { until 火𠮷 { N1 } } over 9 { until 火𠮷 } } }",
	} {
		w, at := typing(text)
		places, err := w.Rename(main, at, "火𠮷")
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range slices.Backward(places) {
			w.SetText(p.File, applied(t, w, p.File, Edit{p.Range, "火𠮷"}))
		}
		check(t, text, string(w.memory[main].Data), want)
		check(t, "diagnostics", fmt.Sprint(w.Folder(".").Diagnostics()), "[]")
	}
}

func TestRenameRefuses(t *testing.T) {
	for _, c := range []struct{ script, name, why string }{
		{"‸W1", "b", "only a name can be renamed"},
		{"@‸spark", "a", `the name "a" is taken, in main.anime:1`},
		{"@‸spark", "a b", `the name "a b" must be made of letters, digits and _`},
		{"@‸spark", "", `the name "" must be made of letters, digits and _`},
		{"Z0..1$‸heat", "near", `the name "near" is taken: $near is how near the viewer is`},
		{"forever { until ‸go until halt }", "halt", `the name "halt" is taken, in main.anime:1`},
		{"@‸spark\nQ1@spark", "b", `an error hides what "spark" means in main.anime:2: fix that first`},
	} {
		w, at := typing("anime a { script { " + c.script + " } }")
		_, err := w.Rename(main, at, c.name)
		check(t, c.script, fmt.Sprint(err), c.why)
	}
}

func TestSymbolsOfAHalfTypedFile(t *testing.T) {
	w, _ := typing("param p 1\nanime a { pre_script { } script { W1 } script { (\nanime b\nanime c { }")
	var outline []string
	var walk func([]Symbol)
	walk = func(symbols []Symbol) {
		for _, s := range symbols {
			outline = append(outline, fmt.Sprintf("%s=%s", s.Name, textIn(t, w, main, s.Range)))
			walk(s.Children)
		}
	}
	walk(w.Symbols(main))
	check(t, "outline", fmt.Sprintf("%q", outline), `["p=param p 1" "a=anime a { pre_script { } script { W1 } script { (\n" "pre_script=pre_script { }" `+
		`"script 0=script { W1 }" "script 1=script { (\n" "b=anime b" "c=anime c { }"]`)
}

func TestSymbolsOfDeclarationsAndCopies(t *testing.T) {
	w, _ := typing("const up 0, 1,0 param w 1 in 0..5 curve c steps { 0:1 } anime b like spark { mask { } script { over 1 { until go } } }")
	var outline []string
	for _, s := range w.Symbols(main) {
		outline = append(outline, fmt.Sprint(s.Kind, " ", s.Name, "|", s.Detail, "|", len(textIn(t, w, main, s.Range)), len(s.Children)))
	}
	check(t, "outline", fmt.Sprintf("%q", outline), `["constant up|0, 1,0|15 0" "parameter w|1 in 0..5|17 0" "curve c|steps|21 0" "animation b|like spark|62 2"]`)
	check(t, "signals", fmt.Sprint(w.Signals("sparks.anime")), "[go]")
}
