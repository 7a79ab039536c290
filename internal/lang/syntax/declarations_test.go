package syntax

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/anime/anime/internal/asset/material"
)

func readFiles(sources ...string) ([]*Animation, error) {
	var report Report
	var files []*File
	for i, src := range sources {
		files = append(files, Parse(fmt.Sprint("f", i), []byte(src), &report))
	}
	animations := Resolve(files, &report)
	Check(animations, &report)
	return animations, report.Err()
}

func TestNamesMayBeDeclaredLaterAndElsewhere(t *testing.T) {
	const user = `anime a { tex $image size $big script { over $n { scale along c } } }`
	animations, err := readFiles(user, "const n $big\nconst image \"a.png\" const big 3 curve c steps { 0:$n $half:-$n } const half .5")
	if err != nil {
		t.Fatal(err)
	}
	a := animations[0]
	want := &Curve{Name: "c", Span: Steps, Lanes: 1, Keys: []Key{{0, [4]float32{3}}, {0.5, [4]float32{-3}}}}
	if a.Texture.Asset != (Asset{Kind: FileAsset, Name: "a.png", File: "f1", Pos: Pos{2, 13}}) || a.Width != 3 || !reflect.DeepEqual(a.Curves[0], want) {
		t.Errorf("got %+v and %+v", a.Texture, a.Curves[0])
	}
	if _, err := Format("f", []byte(user)); err != nil {
		t.Errorf("one file alone can't be formatted: %v", err)
	}
}

func TestTheNewerFields(t *testing.T) {
	const src = `gradient g { 0:"#000" 1:"#ff000033" }
	anime a { follow radius 2 wind .5 lit .25 fog 0 erode 0 edge "#ff0033" scroll 3/s,0 times 2,3 ramp g fill rim -2 shader 0 amb multiply
		mask { tex "builtin:glow" scroll 0,-6/s times 4,5 warp .125 } stretch 0.05s pre_script { speed 0,6/s,0 } script { } }`
	a := mustRead(t, src)[0]
	want := Shading{Lit: 0.25, Erodes: true, Edge: [4]float32{1, 0, 0.2, 1}, Tiling: Tiling{[2]float32{0.05, 0}, [2]float32{2, 3}}, Fill: true, Rim: -2, HasShader: true,
		Ramp: &Curve{Name: "g", Lanes: 4, Keys: []Key{{0, [4]float32{0, 0, 0, 1}}, {1, [4]float32{1, 0, 0, 0.2}}}},
		Mask: Mask{Texture{Asset: Asset{Kind: BuiltinAsset, Name: "glow", File: "f", Pos: Pos{3, 14}}}, Tiling{[2]float32{0, -0.1}, [2]float32{4, 5}}, 0.125}}
	if !reflect.DeepEqual(a.Shading, want) {
		t.Errorf("got  %+v\nwant %+v", a.Shading, want)
	}
	if !a.Follow || a.Radius != 2 || a.Wind != 0.5 || a.Amb != material.AmbMultiply || a.Stretch != 3 || a.Pre.Speed[1] != 0.1 {
		t.Errorf("got %+v", a)
	}
	checkFormat(t, []byte(src))
}

func TestRefusedDeclarations(t *testing.T) {
	var keys, deep, signals strings.Builder
	for i := range MaxKeys + 1 {
		fmt.Fprintf(&keys, "\n0.%02d:1", i)
	}
	for i := range deepestConstant + 1 {
		fmt.Fprintf(&deep, "const c%d $c%d\n", i, i+1)
	}
	for i := range MaxSignals + 1 {
		fmt.Fprintf(&signals, "\nuntil s%d", i)
	}
	for src, want := range map[string]string{
		"const a 1 curve a { 0:1 }":                          `1:17: the name "a" is given twice: first to a constant in f:1`,
		"const 1a 1":                                         `1:7: the name "1a" must start with a letter`,
		"const a":                                            "1:8: expected a name and its value",
		"const a $b const b $a":                              `1:7: the constant "a" is defined by itself`,
		"const a $c curve c { 0:$a }":                        `1:7: the constant "a" is defined by itself`,
		"const a 1,2,3 const b $a,$a":                        "1:21: a constant holds 4 numbers at most",
		"const a #ff8000\nconst b 1":                         `1:9: a colour goes in quotes, since # starts a comment: write "#ff8000"`,
		"cosnt a 1":                                          `1:1: expected "anime NAME {", found "cosnt"; did you mean "const"?`,
		deep.String() + "const c65 1":                        "65:7: constants are defined by one another too deeply",
		"curve c { }":                                        `1:7: the curve "c" has no keys`,
		"curve c { 0:0 0.5:1 0.4:0 }":                        "1:21: a key's time: the keys are out of order: 0.4 must be above the 0.5 before it",
		"curve c { 0:0 0:1 }":                                "1:15: a key's time: the keys are out of order",
		"curve c { 2:0 }":                                    "1:11: a key's time: 2 is out of range",
		"curve c { 0:1/s }":                                  "1:13: a key's value: the unit /s doesn't suit",
		"curve c { 0:0, 1:1 }":                               `1:14: a curve has no commas`,
		"curve c { 0 1 }":                                    `1:13: expected ":"`,
		"curve c smoth { 0:1 }":                              `1:9: expected a name and its keys`,
		`curve c { 0:"#fff" }`:                               "1:13: a key's value: a curve holds numbers",
		"gradient g { 0:1 }":                                 "1:16: a key's value: it must be a colour",
		"gradient g { 0:#fff\n 1:\"#000\" }":                 "1:16: a colour goes in quotes",
		"curve c {" + keys.String() + "}":                    "34:1: too many keys: a curve has 32 at most",
		"param a 40":                                         `1:7: the default of "a": 40 is out of range: it must be from 0 to 1; for other limits, add "in LOW..HIGH"`,
		"param a 9 in 0..2.5":                                `1:7: the default of "a": 9 is out of range: it must be from 0 to 2.5`,
		"param a 1 in 2..0":                                  `1:14: the limits of "a": they must be a range from a lower number`,
		"param a 1 in 0..99999":                              `1:14: the limits of "a": 99999 is out of range`,
		`param a "#fff" in 0..1`:                             `1:19: the limits of "a": a colour has none`,
		"param a 1,2":                                        `1:7: the parameter "a" must be one number, a vector of three, or a colour`,
		"param a $":                                          "1:10: expected a name, near, or a die",
		"param a 1s":                                         `1:7: the default of "a": the unit s doesn't suit`,
		"param a $b param b 1":                               "1:9: a parameter's default and limits can't come from another parameter",
		"param a 1 param a 1 in 0..2":                        `1:17: the parameter "a" has the default 1 in 0..2 here, but 1 in f:1`,
		"param p 1 anime a { size $p script{} }":             "1:26: size: only a command can take a parameter",
		"anime a { mask { warp 1 } script{} }":               "1:11: mask needs a tex",
		"anime a { warp 1 script{} }":                        "1:11: warp belongs inside mask { }",
		"anime a { ramp g script{} }":                        `1:16: unknown gradient "g"`,
		"anime a { amb 256 script{} }":                       "1:15: amb: 256 is out of range",
		"anime a { const b 1\n script{} }":                   "1:11: const belongs outside anime { }",
		"anime a { throw 1\n script{} }":                     "1:11: throw is a command",
		"anime a { tex 1\nsise 1 script{} }":                 `2:1: unknown field "sise"; did you mean "size"?`,
		"anime a {\nscirpt { over 1 { } } }":                 `2:1: unknown field "scirpt"`,
		"anime a { script { A3 }\ntexdv 2,2 }":               `2:1: unknown field "texdv"`,
		"anime a{script{forever{" + signals.String() + "}}}": "258:7: too many signals",
	} {
		wantOneFault(t, src, want)
	}
}
