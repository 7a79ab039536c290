package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// family describes an animation and its descendants on one line.
func family(animations []*Animation, name string) string {
	var texts []string
	seen := map[string]bool{name: true}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		for _, a := range animations {
			if a.Name != queue[0] {
				continue
			}
			text := fmt.Sprintf("%s %v: %s", a.Name, a.Width, commandsOf(a))
			for _, c := range a.Curves {
				text += fmt.Sprint(" ", c.Keys[0].Value[0])
			}
			texts = append(texts, text)
			for _, child := range a.Children {
				if !seen[child.Name] {
					seen[child.Name], queue = true, append(queue, child.Name)
				}
			}
		}
	}
	return strings.Join(texts, "; ")
}

const originals = `const k 1  const j $k  const other 9  curve c { 0:$k }  curve d { 0:-$k }
anime fire { size 1 script { Z$k @ember } }
anime ember { size $j script { W1 } }
anime spark { script { (1 alpha along c) } }
anime shell { script { @ember } }
anime twin { script { @twin:1 } script { Z$k } }
`

func TestCopies(t *testing.T) {
	for src, want := range map[string]string{
		"anime b like fire { }":                                                                "b 1: Z1 @b__ember; b.ember 1: W1",
		"anime b like fire { size 2 with k 5 }":                                                "b 2: Z5 @b__ember; b.ember 5: W1",
		"anime b like fire { with k -$k }":                                                     "b 1: Z-1 @b__ember; b.ember -1: W1",
		"anime b like fire { with k 2 size $k script { W$k } }":                                "b 2: W2",
		"anime b like fire { script { @fire } with j 3 }":                                      "b 1: @b__fire; b.fire 1: Z1 @b__ember; b.ember 3: W1",
		"anime b like fire { with ember spark with k 4 }":                                      "b 1: Z4 @b__ember___spark; b.ember=spark 0: (1 alpha along c) 4",
		"anime b like fire { with ember shell }":                                               "b 1: Z1 @b__ember___shell; b.ember=shell 0: @b__ember___ember; b.ember=ember 1: W1",
		"anime b like spark { with c d }":                                                      "b 0: (1 alpha along d) -1",
		"anime b like spark { with c $d with k 3 }":                                            "b 0: (1 alpha along d) -3",
		"anime b like twin { with k 3 }":                                                       "b 0: @b:1",
		"anime b like m { with k 3 } anime m like fire { size 7 with k 2 }":                    "b 7: Z3 @b__ember; b.ember 3: W1",
		"anime b like m { with other 3 } anime m like fire { with k $other }":                  "b 1: Z3 @b__ember; b.ember 3: W1",
		"anime b like m { script { Z$k } } anime m like fire { with k 2 }":                     "b 1: Z2",
		"anime b like fire { with ember m with other 6 } anime m like ember { with j $other }": "b 1: Z1 @b__ember___m; b.ember=m 6: W1",
	} {
		animations := mustRead(t, originals+src)
		if got := family(animations, "b"); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", src, got, want)
		}
		if got := family(animations, "fire"); got != "fire 1: Z1 @ember; ember 1: W1" {
			t.Errorf("%s changes the original to %s", src, got)
		}
		for _, a := range animations {
			if a.Unlisted != strings.Contains(a.Name, ".") {
				t.Errorf("%s: Unlisted is %v for %s", src, a.Unlisted, a.Name)
			}
		}
		checkFormat(t, []byte(originals+src))
	}
}

func TestACopyReplacesASectionWhole(t *testing.T) {
	b := mustRead(t, "anime a { texdev 2,1 pre_script { pos 1,2,3 } script { } } anime b like a { texdev 4,1 pre_script { s_anim 3 } }")[1]
	if b.Pre != (PreScript{Frame: 3}) || b.Frames != 4 {
		t.Errorf("got %+v, with %d frames", b.Pre, b.Frames)
	}
}

func TestACopyOfAnotherFileStandsAtItsLike(t *testing.T) {
	animations, err := readFiles("\n\n"+`anime a { tex "a.png" size 1 script { W1 } }`, "anime b like a { }")
	if err != nil {
		t.Fatal(err)
	}
	if b := animations[1]; b.File != "f1" || b.Scripts[0][0].Pos != (Pos{1, 9}) || b.Texture.File != "f0" {
		t.Errorf("got %+v", b)
	}
}

func TestRefusedCopies(t *testing.T) {
	for src, want := range map[string]string{
		"anime b like fier { }":                                  `7:9: unknown animation "fier"; did you mean "fire"?`,
		"anime b like { }":                                       "7:14: expected the name of an animation to copy",
		"anime b like b { }":                                     `7:9: "b" is a copy of itself`,
		"anime b like m { } anime m like b { }":                  `7:9: "b" is a copy of itself`,
		"anime m { script { @b } } anime b like m { }":           "7:35: scripts start each other in a cycle",
		"anime b like fire { with ember b }":                     "7:9: scripts start each other in a cycle",
		"anime b { with k 1 script { } }":                        "7:11: with belongs in a copy",
		"anime b like fire { with other 1 }":                     `7:26: this with replaces nothing: "b" and its descendants don't use "other"`,
		"anime b like ember { size 2 with j 1 }":                 "7:34: this with replaces nothing",
		"anime b like fire { with spark ember }":                 "7:26: this with replaces nothing",
		"anime b like fire { with othre 1 }":                     `7:26: this with replaces nothing: there is no constant, curve, gradient or animation "othre"; did you mean "other"?`,
		"anime b like fire { with k 1 with k 2 }":                "7:35: with k is given twice",
		"anime b like fire { with k other }":                     `7:28: "k" is a constant, so it needs a value in its place; for another constant's, write $other`,
		"anime b like fire { with ember 1 }":                     `7:26: "ember" is an animation`,
		"anime b like fire { with ember sprak }":                 `7:32: unknown animation "sprak"; did you mean "spark"?`,
		"anime b like spark { with c 1 }":                        `7:27: "c" is a curve, so only another curve's name`,
		"anime b like spark { with c k }":                        `7:29: "k" is a constant, and a curve is needed here`,
		"anime b like fire { with p 1 } param p 1":               `7:26: with can't replace "p": it is a parameter`,
		"anime b like twin { with k 1,2,3 }":                     `6:42: wrong number of operands: Z has 3; write Zw[,h] (in the copy "b")`,
		"anime m { script { W-1 } } anime b like m { }":          "7:21: W: -1 is out of range: it must be from 0 to 65536",
		"anime m { script { @nobody } } anime b like m { }":      `7:20: unknown child "nobody"`,
		"anime m { script { (L Z1) } } anime b like m { }":       "7:20: this forever-loop has no wait",
		"anime b like twin { script { } } anime m{script{@b:1}}": `7:49: "b" has no script 1`,
	} {
		wantOneFault(t, originals+src, want)
	}
}

func TestAnExplosionOfCopiesIsRefused(t *testing.T) {
	var branching, chained strings.Builder
	for i := range MaxNesting - 1 {
		emits := ""
		for j := range 9 {
			fmt.Fprintf(&branching, "anime b%d_%d like a%d { }\n", i, j, i+1)
			emits += fmt.Sprintf(" W1 @b%d_%d", i, j)
		}
		fmt.Fprintf(&branching, "anime a%d { script {%s } }\n", i, emits)
	}
	for i := range 3000 {
		fmt.Fprintf(&chained, "anime a%d like a%d { }\n", i, i+1)
	}
	for _, src := range []string{branching.String() + "anime a7 { script { } }", chained.String() + "anime a3000 { script { } }"} {
		animations, faults := read(src)
		if len(faults) != 1 || !strings.HasPrefix(faults[0].Cause, "too many copies") || !strings.HasPrefix(faults[0].Source[faults[0].Pos.Column-1:], "like") {
			t.Errorf("%.60s: got %.300v", src, faults)
		}
		if copies := len(animations) - strings.Count(src, "anime "); copies > MaxCopies {
			t.Errorf("%d copies were made", copies)
		}
	}
}
