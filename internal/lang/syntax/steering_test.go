package syntax

import (
	"fmt"
	"strings"
	"testing"
)

const someParams = "\nparam throttle 1 param Näher_2 0.25 param land 0"

func TestSteeringAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"B0.2..0.05$1,0..5":               "B0.2..0.05$1,0..5",
		"Z5..1 $ throttle Z5..1":          "Z5..1$throttle Z1..5",
		"Z0..1$0W1Z1..1$near":             "Z0..1$0 W1 Z1..1$near",
		"Z0..1$Näher_2,1..0$land":         "Z0..1$Näher_2,1..0$land",
		"(4..8$2~c1,2,3~<v1~>z1~<> r5w1)": "(4..8$2 ~C1,2,3 ~<V1 ~>Z1 ~<>R5 W1 )",
		"(2~!scale2,3~!TOWARD .5~Gr)":     "(2 ~!scale 2,3 ~!toward 0.5 ~Gr )",
		"!aim!land!bounce1,0!pull 1 , 2":  "!aim !land !bounce 1,0 !pull 1,2",
		"!ball1!disc-2!turn3!noise1,2,3":  "!ball 1 !disc -2 !turn 3 !noise 1,2,3",
		"（３　～Ｚ０．．１＄１　！ａｉｍ）":               "(3 ~Z0..1$1 !aim )",
		"@kid/0.5 @kid,64/1 @kid,1 / 2":   "@kid/0.5 @kid/1 @kid,1/2",
		"@kid:1,9/1..2$3 @kid//2\n":       "@kid:1,9/1..2$3 @kid",
		"@kid,0..0.5$throttle":            "@kid,0..0.5$throttle",
	} {
		if got := spell(mustRead(t, withScript(typed)+someParams)[0]); got != want {
			t.Errorf("%s is read as %s, want %s", typed, got, want)
		}
	}
}

func TestRefusedSteering(t *testing.T) {
	for commands, want := range map[string]string{
		"W1 Z0..1$throtle":           `2:9: unknown parameter "throtle"; did you mean "throttle"?`,
		"Z0..1$Throttle":             `2:6: unknown parameter "Throttle"; did you mean "throttle"?`,
		"Z0..1$zzzzzzzzzzzzzzzzzzzz": `2:6: unknown parameter "zzzzzzzzzzzzzzzzzzzz"; declare it`,
		"Z0..1$5":                    `2:6: there is no die "$5"`,
		"Z0..1$99999999999999999999": "2:6: there is no die",
		"Z0..1$ )(1":                 "2:8: expected a name",
		"Z1$1":                       "2:2: $ picks a point in a range",
		"Gr0..1$1,1,1":               "2:3: Gr takes bounds",
		"W0..1.5$1":                  "2:2: W: 1.5 must be a whole number",
		"(0..3$1 W1)":                "2:2: a loop's range starts at 1",
		"@kid,0.5":                   "2:6: a child's count: 0.5 must be a whole number",
		"@kid:0..2$1":                `2:1: "kid" has no script 2`,
		"A0..8$1":                    "2:1: frame 8 is past n_anime",
		"W1 ~Z1":                     "2:4: ~ must be inside a counted loop",
		"(3 (L ~Z1 W1))":             "2:7: ~ must be directly inside a counted loop",
		"(3 ~W1)":                    "2:4: ~ can't spread W",
		"(3 ~D0.5)":                  "2:4: ~ can't spread D",
		"(3 ~!noise 1,1)":            "2:4: ~ can't spread !noise",
		"(3 ~@kid)":                  "2:4: ~ can't spread @",
		"(3 ~(2 W1))":                "2:4: ~ can't spread (",
		"(3 ~)":                      "2:5: expected a command after ~",
		"(3 ~R1,2)":                  "2:4: ~ can't spread a spin",
		"(3 ~!toward 1.5)":           "2:4: ~!toward goes no further",
		"(3 ~~Z1)":                   "2:5: expected a command after ~",
		"!bonce 1":                   `2:1: unknown command "!bonce"; did you mean "!bounce"`,
		"!landW1":                    `2:1: unknown command "!landW"; did you mean "!land"? A word runs on`,
		"! aim":                      `2:1: unknown command "!"`,
		"!aim 1":                     "2:1: wrong number of operands: !aim has 1",
		"!noise 1":                   "2:1: wrong number of operands: !noise has 1",
		"!noise 1,0":                 "2:10: !noise: 0 is out of range: it must be above 0",
		"!noise 1,0..2":              "2:10: !noise: 0 is out of range",
		"!bounce 1,2":                "2:11: !bounce: 2 is out of range",
		"!pull 1,-1":                 "2:9: !pull: -1 is out of range",
		"@kid/0":                     "2:6: the distance between children: 0 is out of range",
		"(L (L !land W1))":           "2:1: this forever-loop could go round with no wait",
		"(L (9 W1 !pull 1,1))":       "2:1: this forever-loop could go round with no wait",
		"(65536 @kid/1)":             "2:1: too much work",
	} {
		_, faults := read(withScript(commands) + someParams)
		if len(faults) == 0 || !strings.HasPrefix(faults[0].Error(), "f:"+want) {
			t.Errorf("%s: got %v, want %s", commands, faults, want)
		}
	}
}

func TestRefusedParams(t *testing.T) {
	var many strings.Builder
	for i := range MaxParams + 1 {
		fmt.Fprintf(&many, "param p%d 1\n", i)
	}
	for source, want := range map[string]string{
		"param a 1\nparam a 0.5":                `2:7: the parameter "a" has the default 0.5 here, but 1 in f:1`,
		"param a 2":                             `1:7: the default of "a": 2 is out of range`,
		"param a":                               "1:8: expected a name and its default",
		"param near 1":                          `1:7: the name "near" is taken`,
		"param _a 1":                            `1:7: the name "_a" must start with a letter`,
		"anime a { param b 1\n script { W1 } }": "1:11: param belongs outside anime",
		many.String():                           "257:7: too many parameters",
		withScript(strings.Repeat("@kid/1 ", 18)): "1:22: this script's sprites would each keep 131 numbers",
	} {
		if _, faults := read(source); len(faults) != 1 || !strings.HasPrefix(faults[0].Error(), "f:"+want) {
			t.Errorf("%.40s: got %v, want %s", source, faults, want)
		}
	}
}

func TestTheNewWordsAreStillGoodNames(t *testing.T) {
	mustRead(t, "param a 1 param a 1 anime param { script { @near @land @noise } }"+
		"anime near { script { W1 } } anime land { script { W1 } } anime noise { script { (L (L !land W1) W1) } }")
}

func TestParamsAreLaidOutTogether(t *testing.T) {
	const want = "// top\nparam a 1  // why\nparam b 0.5\n\nanime c {\n    script  { Z1..0$a }\n}\n\nparam d 0\n"
	source := []byte("// top\nparam  a 1.0 // why\n\n\nPARAM b .5 anime c{script{Z1..0$a}} param d 0")
	if got, err := Format("f", source); err != nil || string(got) != want {
		t.Errorf("got, with error %v:\n%s", err, got)
	}
}
