package classic

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/anime/anime/internal/lang/syntax"
)

func build(src []byte) ([]byte, error) {
	var report syntax.Report
	animations := syntax.Resolve([]*syntax.File{syntax.Parse("f", src, &report)}, &report)
	syntax.Check(animations, &report)
	return Encode(animations[0], &report), report.Err()
}

func fromHex(t *testing.T, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func roundTrip(t *testing.T, data []byte) (source string) {
	t.Helper()
	a, err := Decode("a", append(bytes.Clone(data), 0, 0xCD, 0))
	if err != nil {
		t.Fatal(err)
	}
	text := syntax.Print([]*syntax.Animation{a})
	if again, err := build(text); err != nil || !bytes.Equal(again, data) {
		t.Errorf("%x\ndumped as\n%s\nbuilds as %x, error %v", data, text, again, err)
	}
	return string(text)
}

func TestConformance(t *testing.T) {
	names, err := filepath.Glob("../../../testdata/conformance/*.classic.hex")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		src, err := os.ReadFile(strings.TrimSuffix(name, ".classic.hex") + ".anime")
		if err != nil {
			t.Fatal(err)
		}
		want := fromHex(t, string(text))
		if got, err := build(src); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s: got %x, error %v", name, got, err)
		}
		roundTrip(t, want)
	}
}

func TestDumpOfEveryForm(t *testing.T) {
	got := roundTrip(t, fromHex(t, `0028 03 0009 0021 0021
		01fe 01ff 01fd 820005 86fff60001000a 08807f00 09 7fff 0f
		0c0000 0a8000ffff 07ff 0bff 020000 0d`))
	const want = `anime a {
    texdev  254,1
    wrap
    script  { Ar An A253 Wr5 Gr-10,1,10 V-128,127,0 F32767 EE }
    script  { }
    script  { (L Z-32768,-1 T255 N255 W0) }
}
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestOneOperandStandsForAll(t *testing.T) {
	got, err := build([]byte("anime a { script { V-8 Z3 } }"))
	if want := fromHex(t, "0009 01 0005 08f8f8f8 0a00030003"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, error %v", got, err)
	}
}

func TestInexpressibleCommandsAreNamed(t *testing.T) {
	for command, want := range map[string]string{
		"D0.5":       "it has no drag command",
		"@b":         "it has no emit command",
		"W1..2":      "it has no ranges",
		"Z0.5":       "it has no decimals",
		"Gr":         "its r form needs bounds",
		"V1,2":       "it has no alpha",
		"V1,2,3,4":   "it has no alpha",
		"V128":       "its operands go from -128 to 127",
		"W32768":     "its operands go from -32768 to 32767",
		"A254":       "its operands go from 0 to 253",
		"P0,0,40000": "its operands go from -32768 to 32767",
	} {
		_, err := build([]byte("anime a { texdev 256,1 script {\n" + command + " } } anime b { script {} }"))
		if want = `f:2:1: classic bytecode cannot express "` + command + `": ` + want; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_, err := build([]byte("anime a { script {" + strings.Repeat("W1", 21846) + "} }"))
	if err == nil || !strings.Contains(err.Error(), "65538 bytes") {
		t.Errorf("too long: got %v", err)
	}
}

func TestRefusedBytes(t *testing.T) {
	for data, want := range map[string]string{
		"":                           "offset 0: cut short in the header",
		"0000 00":                    "offset 2: the script count is 0",
		"0000 05":                    "offset 2: the script count is 5",
		"0004 01 0005 020001":        "offset 8: cut short: the header promises 9 bytes",
		"0003 01 0005 0f 0200":       "offset 6: cut short: the script ends inside this W command",
		"0002 01 0006 0f0f":          "offset 3: script 0 is said to start at 6",
		"0002 02 0007 000a 0f0f":     "offset 5: script 1 is said to start at 10",
		"0002 01 0005 0f 00":         "offset 6: unknown opcode 0x00",
		"0001 01 0005 10":            "offset 5: unknown opcode 0x10",
		"0002 01 0005 8701":          "offset 5: unknown opcode 0x87",
		"0003 01 0005 02ffff":        `offset 5: "W-1" has no text form`,
		"0002 02 0007 0008 0f 0d":    `offset 8: ")" has no text form: unbalanced`,
		"0005 01 0005 0f 0c0000 0d":  `offset 6: "(0" has no text form: this forever-loop has no wait`,
		"0006 01 0005 020001 0c0002": `offset 8: "(2" has no text form: unbalanced`,
	} {
		if _, err := Decode("a", fromHex(t, data)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", data, err, want)
		}
	}
}
