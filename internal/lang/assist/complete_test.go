package assist

import (
	"slices"
	"strings"
	"testing"
)

func TestComplete(t *testing.T) {
	const names = `const k 1 curve c { 0:1 } gradient g { 0:"#fff" } `
	for _, c := range []struct{ text, choose, result, without string }{
		{"an‸", "anime", "anime", "size"},
		{"anime a { script { @ember } }\nanime ‸", "ember", "anime a { script { @ember } }\nanime ember", "spark"},
		{"anime a { size 1 s‸", "soft", "anime a { size 1 soft", "size"},
		{"anime a { si‸ze 1 }", "size", "anime a { size 1 }", "W"},
		{"anime a { tint ‸ }", "script", "anime a { tint script }", "tint"},
		{"anime a { amb ‸}", "add", "anime a { amb add}", "size"},
		{"anime a { FACING ri‸", "ribbon", "anime a { FACING ribbon", "add"},
		{"anime a { pre_script { ‸", "scr_num", "anime a { pre_script { scr_num", "size"},
		{"anime a { script { W1 } ‸ }", "size", "anime a { script { W1 } size }", "W"},
		{`anime a { tex ‸`, `"builtin:glow"`, `anime a { tex "builtin:glow"`, `"builtin:cube"`},
		{`anime a { tex "‸" }`, "builtin:glow", `anime a { tex "builtin:glow" }`, "rock.obj"},
		{`anime a { tex "builtin:g‸x" }`, "builtin:glow", `anime a { tex "builtin:glow" }`, "size"},
		{"anime a { mesh \"r‸ size 1\n}", "rock.obj", "anime a { mesh \"rock.obj size 1\n}", "builtin:glow"},
		{`anime a { tex "art/‸`, "art/🔥.PNG", `anime a { tex "art/🔥.PNG`, "builtin:glow"},
		{"anime a { script { (5 @‸", "spark", "anime a { script { (5 @spark", "heat"},
		{"anime a { script { /*🔥*/@sp‸x,2 } }", "spark", "anime a { script { /*🔥*/@spark,2 } }", "W"},
		{"anime a { script { Z0..1$‸ } }", "heat", "anime a { script { Z0..1$heat } }", "spark"},
		{"anime a { script { Z0..1$n‸", "near", "anime a { script { Z0..1$near", "W"},
		{"anime a { script { W1 !‸", "!noise", "anime a { script { W1 !noise", "W"},
		{"anime a { script { (5wa‸", "wait", "anime a { script { (5wait", "tex"},
		{"anime a { script { (5 ~>‸", "Z", "anime a { script { (5 ~>Z", "W"},
		{"anime a { script { ‸\nanime b { }", "(L", "anime a { script { (L\nanime b { }", "tex"},
		{"anime a { script { over 1 { chance 1 { th‸", "throw", "anime a { script { over 1 { chance 1 { throw", "tex"},
		{"anime a { script { aim ‸", "over", "anime a { script { aim over", "along"},
		{"anime a { script { over 1 { ~‸", "alpha", "anime a { script { over 1 { ~alpha", "over"},
		{"anime a { script { emit sp‸", "spark", "anime a { script { emit spark", "speed"},
		{"anime a { script { blend ‸", "screen", "anime a { script { blend screen", "wait"},
		{"anime a { script { frame n‸", "next", "anime a { script { frame next", "noise"},
		{"anime a { script { scale a‸", "along", "anime a { script { scale along", "aim"},
		{names + "anime a { script { scale along ‸", "c", names + "anime a { script { scale along c", "g"},
		{names + "anime a { script { scale along c,‸", "c", names + "anime a { script { scale along c,c", "k"},
		{names + "anime a { script { color along ‸", "g", names + "anime a { script { color along g", "c"},
		{names + "anime a { script { grow -$‸", "c", names + "anime a { script { grow -$c", "g"},
		{names + "anime a { size $‸", "k", names + "anime a { size $k", "heat"},
		{names + "anime a { ramp ‸", "g", names + "anime a { ramp g", "c"},
		{names + "anime a like spark { with ‸", "k", names + "anime a like spark { with k", "heat"},
		{names + "anime a like spark { with c ‸", "c", names + "anime a like spark { with c c", "g"},
		{"anime a like spark { with spark ‸", "a", "anime a like spark { with spark a", "size"},
		{"anime a like spark { ‸", "with", "anime a like spark { with", "like"},
		{"anime a { ‸", "mask", "anime a { mask", "with"},
		{"anime a { mask { tex 1 } ‸", "tex", "anime a { mask { tex 1 } tex", "warp"},
		{"anime a { tex 1 mask { ‸", "warp", "anime a { tex 1 mask { warp", "size"},
		{"anime a { script { (L until go until ‸", "go", "anime a { script { (L until go until go", "wait"},
		{`anime a { sheet "‸"`, "hero.json", `anime a { sheet "hero.json"`, "builtin:glow"},
		{`anime a { tag "‸" sheet "hero.json"`, "dust", `anime a { tag "dust" sheet "hero.json"`, "hero.json"},
		{`anime a { sheet "hero.json" tag ‸`, `"dust"`, `anime a { sheet "hero.json" tag "dust"`, "size"},
		{"anime a { script { pl‸", "play", "anime a { script { play", "tex"},
		{"anime a ‸", "like", "anime a like", "const"},
		{"anime a like ‸", "spark", "anime a like spark", "const"},
		{"curve c ‸", "smooth", "curve c smooth", "const"},
		{"param w 1 ‸", "in", "param w 1 in", "like"},
		{"param w 1\n‸", "const", "param w 1\nconst", "in"},
	} {
		w, at := typing(c.text)
		w.Set("rock.obj", nil)
		w.Set("hero.json", []byte(`{"frames": {"dust_1.png": {"frame": {"w": 1, "h": 1}}}}`))
		w.Set("art/🔥.PNG", nil)
		list := w.Complete(main, at)
		find := func(label string) int {
			return slices.IndexFunc(list, func(c Completion) bool { return c.Label == label })
		}
		if i := find(c.choose); i < 0 || find(c.without) >= 0 {
			t.Errorf("%q: want %q and no %q in %v", c.text, c.choose, c.without, list)
		} else {
			check(t, c.text, applied(t, w, main, list[i].Edit), c.result)
		}
	}
}

func TestNothingIsOfferedInCommentsAndNumbers(t *testing.T) {
	for _, text := range []string{
		"// a‸", "/* a‸", "anime a { /* ‸ */ }", "anime a { size ‸", "anime a { size 1,2‸", `anime a { tex "a.png"‸`,
		"anime a { script { W1‸", "anime a { script { G0,‸", "anime a { script { Z0..‸",
		"anime a { script { wait 1s‸", "anime a { script { wait ‸", "anime a { script { grow 1/‸", "curve c { ‸",
	} {
		w, at := typing(text)
		check(t, text, len(w.Complete(main, at)), 0)
	}
}

func TestHover(t *testing.T) {
	for text, want := range map[string]string{
		"anime a { script { ‸D0.9":                            "D|Dfactor|Multiplies the speed. In a loop, a factor a little under 1 is drag.",
		"anime a { script { h3‸0":                             "30|Hdegrees|Turns the hue.",
		"anime a { script { ‸An":                              "A|An|Shows the next frame. After the last comes 0.",
		"anime a { script { ‸drag 0.9":                        "drag|drag factor|Multiplies the speed. In a loop, a factor a little under 1 is drag.|Its short spelling is D.",
		"anime a { script { wait 1‸s":                         "s|wait 1.5s|Seconds. A second is 60 ticks.",
		"anime a { script { fr‸ame next":                      "frame|frame next|Shows the next frame. After the last comes 0.",
		"anime a { script { blend s‸ub":                       "sub|blend sub|Takes light away.",
		"anime a { script { ‸alpha along c":                   "alpha|alpha along CURVE|Makes the alpha what it was as the loop was entered, times the curve.",
		"anime a { mask { ‸times 1,2":                         "times|times u,v|Repeats the mask that many times across and down.",
		"curve c st‸eps { 0:1 }":                              "steps|curve NAME steps { … }|Holds each key's value until the next key.",
		"param w 1 ‸in 0..2":                                  "in|param NAME default in LOW..HIGH|The parameter's limits. Without them, a number goes from 0 to 1.",
		"curve ‸c {\n 0:1 // top\n 1:0 }":                     "c|curve c { 0:1 1:0 }",
		"anime ‸a { wind 1 script { over 9 { until go } } }":  "a|anime a|Lives 0 to 9 ticks, with at most 1 sprite. Reads the wind, the signal go.",
		"anime a { FILTER near‸est":                           "nearest|filter nearest|Keeps pixel art sharp.",
		"anime a { ‸crossfade }":                              "crossfade|crossfade|Blends each frame into the next.",
		"anime a { script { Z0..1$h‸eat":                      "heat|param heat 0.5|how hot",
		"anime a { script { @sp‸ark } }":                      "spark|anime spark|A bright dot, which fades.|Lives 10 to 20 ticks, with at most 1 sprite. Reads $heat.",
		"anime a { script { @sp‸ark":                          "spark|anime spark|A bright dot, which fades.|Its bounds can be proved once the folder has no errors.",
		"anime ‸a { script { (L @a:1,2 W1) } script { W5 } }": "a|anime a|Script 0: Lives for ever, with at most 11 sprites.|Script 1: Lives 5 ticks, with at most 1 sprite.",
		"anime a { script { @no‸body } }":                     "",
		"// ‸anime":                                           "",
	} {
		w, at := typing(text)
		got := ""
		if h, found := w.Hover(main, at); found {
			got = strings.Join(append([]string{textIn(t, w, main, h.Range), h.Code}, h.Lines...), "|")
		}
		check(t, text, got, want)
	}
}

func TestHoverOnASheetGivesItsFields(t *testing.T) {
	w, at := typing(`anime a { tex "builtin:sm‸oke"`)
	h, _ := w.Hover(main, at)
	check(t, "last line", h.Lines[len(h.Lines)-1], "A sheet of 30 frames, which needs texdev 8,4 and n_anime 30.")
}

func TestBoundsOutlastAnError(t *testing.T) {
	w, at := typing("anime ‸a { script { W3 } }")
	w.Folder(".").Diagnostics()
	w.SetText(main, "anime a { script { W3 G")
	h, _ := w.Hover(main, at)
	check(t, "lines", strings.Join(h.Lines, " "), "Lives 3 ticks, with at most 1 sprite. These bounds are from before the folder's present errors.")
}

func TestSignature(t *testing.T) {
	for text, want := range map[string]string{
		"script { B‸": "Bspeed[,angle]", "script { B1, ‸": "Bspeed[,angle]", "script { W1 !pull ‸ }": "!pull strength[,reach [{ … }]]", "script { throw 1/s, ‸": "throw speed[,angle]",
		"texdev 8,‸": "texdev columns,rows", "script { B1 ‸": "", "tint ‸": "", "script { B1 }‸": "",
	} {
		w, at := typing("anime a { " + text)
		h, _ := w.Signature(main, at)
		check(t, text, h.Code, want)
	}
}
