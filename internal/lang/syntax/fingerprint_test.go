package syntax

import (
	"bytes"
	"strings"
	"testing"
)

func fingerprintOf(t *testing.T, declarations, body string) []byte {
	t.Helper()
	var report Report
	src := "anime a { " + body + " } anime kid { script { W1 } } anime kin { script { W1 } } " + declarations
	a := Resolve([]*File{Parse("f", []byte(src), &report)}, &report)[0]
	if err := report.Err(); err != nil {
		t.Fatalf("%s\n%v", src, err)
	}
	return Fingerprint(a)
}

const (
	meaningfulNames = `param p 0.5 in 0..2  param q 0.5 in 0..2  curve c { 0:0 1:1 }  gradient g { 0:"#fff" }  gradient h { 0:"#000" }`
	meaningfulBody  = `tex "a.png" size 1 texdev 4,4 ramp g mask { tex 1 warp 1 } pre_script { pos 1,2,3 }
		script { size $p grow 1..2$1 over 9 { ~grow 1 scale along c chance 0.5 { emit kid } event 1 until go frame next } }`
)

func TestEveryEditChangesTheFingerprint(t *testing.T) {
	seen := map[string]string{string(fingerprintOf(t, meaningfulNames, meaningfulBody)): "nothing"}
	try := func(edit, names, body string) {
		meaning := string(fingerprintOf(t, names, body))
		if other, same := seen[meaning]; same {
			t.Errorf("%s means the same as %s", edit, other)
		}
		seen[meaning] = edit
	}
	for _, edit := range [][2]string{
		{"p 0.5", "p 1"}, {"0..2", "0..3"}, {"c {", "c steps {"}, {"1:1", "1:2"}, {"1:1", "0.5:1"}, {"#fff", "#ffe"}, {"#fff", "#ffffffff"},
		{"a.png", "b.png"}, {`"a.png"`, `"builtin:a.png"`}, {`"a.png"`, "0"}, {"size 1", "size 1,2"}, {"4,4", "2,8"}, {"ramp g", "ramp h"}, {"ramp g", ""},
		{"tex 1", "tex 2"}, {"warp 1", ""}, {"1,2,3", "1,2,4"}, {"$p", "$q"}, {"$p", "-$p"}, {"1..2$1", "2..1$1"}, {"$1", "$2"}, {"$1", ""},
		{"~grow", "~<grow"}, {"~grow", "~hue"}, {"kid", "kin"}, {"} event 1", "event 1 }"}, {"go", "stop"}, {"next", "random"}, {"script { size", "script { } script { size"},
	} {
		try(edit[1]+" for "+edit[0], strings.Replace(meaningfulNames, edit[0], edit[1], 1), strings.Replace(meaningfulBody, edit[0], edit[1], 1))
	}
	for _, f := range fields {
		if f.set == nil || strings.Contains(" "+meaningfulBody, " "+f.name+" ") {
			continue
		}
		values := []float64{1, 1, 1, 1}[:f.least]
		if f.name == "fog" || f.name == "glow" || f.name == "times" {
			values[0] = 0.5
		}
		try(f.name, meaningfulNames, f.text(values)+" "+meaningfulBody)
	}
}

func TestSpellingLeavesTheFingerprintAlone(t *testing.T) {
	words := fingerprintOf(t, "const n 2 param unread 1", `size $n tex 1 script { over 1s { push 0,-0,60/s } }`)
	if letters := fingerprintOf(t, "", "tex 1 size 2,2\nscript { (60 G0,0,1 W1) } // a comment\n"); !bytes.Equal(words, letters) {
		t.Errorf("words give\n%x\nand letters\n%x", words, letters)
	}
}
