package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func animbin(args ...string) outcome { return animbinReading("", args...) }

func animbinReading(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed runs animbin and returns what it printed.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := animbin(args...)
	if got.status != 0 || got.stderr != "" {
		t.Fatalf("animbin %q: status %d\n%s", args, got.status, got.stderr)
	}
	return got.stdout
}

func refuse(t *testing.T, status int, message string, args ...string) {
	t.Helper()
	if got := animbin(args...); got.status != status || got.stdout != "" || !strings.Contains(got.stderr, message) {
		t.Errorf("animbin %q: got %+v, want status %d and %q", args, got, status, message)
	}
}

// inFolderWith moves the test to a new folder that holds these files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func contents(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const tidySource = "anime a {\n    script  { N1 W2 EE }\n}\n"

func TestHelp(t *testing.T) {
	for _, cmd := range commands {
		text := succeed(t, "help", cmd.name)
		if !strings.Contains(succeed(t, "help"), cmd.summary) || !strings.Contains(text, "\tanimbin "+cmd.name) || succeed(t, cmd.name, "-h") != text {
			t.Errorf("%s lacks a summary, an example or -h:\n%s", cmd.name, text)
		}
	}
}

func TestFaultsInTheCommandLine(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": tidySource, "a.txt": tidySource})
	refuse(t, exitUsage, "Commands:")
	refuse(t, exitUsage, `unknown command "biuld"; did you mean "build"?`, "biuld")
	refuse(t, exitUsage, `unknown command "nothing"`, "help", "nothing")
	refuse(t, exitUsage, "not defined: -x\nusage: animbin vet", "vet", "a.anime", "-x")
	refuse(t, exitUsage, "no files", "info")
	refuse(t, exitUsage, "-o is required", "build", "a.anime")
	refuse(t, exitUsage, "source file's name", "build", "-o", "a.anime", "a.txt")
	refuse(t, exitUsage, "is also an input", "build", "-o", "./a.txt", "a.txt")
	refuse(t, exitUsage, "-anime needs -classic", "build", "-o", "x", "-anime", "a", "a.anime")
	refuse(t, exitUsage, "name one file", "dump", "a", "b")
	refuse(t, exitUsage, "-w needs files", "fmt", "-w")
	refuse(t, exitUsage, "negative", "vet", "-max-sprites", "-1", "a.anime")
	refuse(t, exitFailure, "-x: no such file", "vet", "--", "-x")
}

func TestErrorsShowTheLineAndACaret(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": "anime a {\n\tscript { /*煙*/ Q \x1b }\n}", "out.animb": "old"})
	const want = "a.anime:2:17: unknown command \"Q\"\n" +
		"\t\tscript { /*煙*/ Q \uFFFD }\n" +
		"\t\t                ^\n" +
		"a.anime:2:19: expected a command"
	for _, args := range [][]string{{"vet"}, {"info"}, {"fmt", "-w"}, {"build", "-o", "out.animb"}} {
		refuse(t, exitFailure, want, append(args, "a.anime")...)
	}
	if contents(t, "out.animb") != "old" {
		t.Error("a failed build changed its output")
	}
}

func TestBundleSurvivesDumpAndBuild(t *testing.T) {
	sheet := contents(t, releaseDir+"sheet.png")
	source := strings.Replace(contents(t, releaseDir+"release.anime"), "sheet.png", `..\art\sheet.png`, 1)
	inFolderWith(t, map[string]string{"fx/r.anime": source, "art/sheet.png": sheet, "taken/sheet.png": "mine"})
	succeed(t, "build", "fx/*.anime", "-o", "one.animb")
	succeed(t, "dump", "-o", "out/r.anime", "one.animb")
	if succeed(t, "dump", "one.animb") != contents(t, "out/r.anime") || succeed(t, "fmt", "-l", "out/r.anime") != "" {
		t.Error("the dump differs between runs, or isn't in the canonical layout")
	}
	absolute, err := filepath.Abs("out/r.anime")
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, "build", "-o", "two.animb", absolute)
	if contents(t, "one.animb") != contents(t, "two.animb") {
		t.Error("the bundles differ")
	}
	refuse(t, exitFailure, "exists and differs", "dump", "-o", "taken/r.anime", "one.animb")
	refuse(t, exitUsage, "is also an input", "build", "-o", "art/sheet.png", "fx/r.anime")
	refuse(t, exitFailure, "use dump", "fmt", "-w", "one.animb")
	refuse(t, exitFailure, "add -classic", "dump", "fx/r.anime")
}

func TestClassicSurvivesDumpAndBuild(t *testing.T) {
	const code = "\x00\x0b\x01\x00\x05\x0c\x00\x00\x01\x05\x02\x00\x01\x0d\x0b\x07"
	inFolderWith(t, map[string]string{"my fx.bin": code + "\x00\x00", "cut.bin": code[:9], "new.anime": "anime a { script { W1 } } anime b { script { D2 } }"})
	succeed(t, "dump", "-classic", "-o", "fx.anime", "my fx.bin")
	if got := contents(t, "fx.anime"); got != "anime my_fx {\n    texdev  6,1\n    wrap\n    script  { (L A5 W1) N7 }\n}\n" {
		t.Errorf("got:\n%s", got)
	}
	succeed(t, "build", "-classic", "-o", "again.bin", "fx.anime")
	if got := contents(t, "again.bin"); got != code {
		t.Errorf("got %x", got)
	}
	refuse(t, exitFailure, "cut.bin: offset 9: cut short", "dump", "-classic", "cut.bin")
	refuse(t, exitFailure, `new.anime:1:46: classic bytecode cannot express "D2"`, "build", "-classic", "-anime", "b", "-o", "x", "new.anime")
}

func TestEmptySourceBuildsWithAWarning(t *testing.T) {
	inFolderWith(t, map[string]string{"a.anime": ""})
	refuse(t, 0, "the bundle is empty", "build", "-o", "a.animb", "a.anime")
}

func TestFmt(t *testing.T) {
	const untidy = "anime a{script{n1w2e}}"
	inFolderWith(t, map[string]string{"bad.anime": "anime {", "tidy.anime": tidySource, "untidy.anime": untidy})
	if succeed(t, "fmt", "untidy.anime") != tidySource || animbinReading(untidy, "fmt").stdout != tidySource {
		t.Error("fmt didn't print the canonical layout")
	}
	if got := succeed(t, "fmt", "-l", "*tidy.anime"); got != "untidy.anime\n" || contents(t, "untidy.anime") != untidy {
		t.Errorf("-l printed %q, or changed the file", got)
	}
	refuse(t, exitFailure, "bad.anime:1:7", "fmt", "-w", "*.anime")
	if contents(t, "untidy.anime") != tidySource || contents(t, "bad.anime") != "anime {" {
		t.Error("-w must rewrite the good file and leave the bad one")
	}
}

func TestVetAndInfo(t *testing.T) {
	inFolderWith(t, map[string]string{
		"a.anime": tidySource,
		"b.anime": "anime b { script { (L @a,3 W1) @a,9 } script { @a W1..5 } }",
		"c.anime": "anime c { script { Sr1,1,1 (L @b W1) } }",
	})
	succeed(t, "vet", "a.anime", "b.anime", "-max-sprites", "16")
	refuse(t, exitFailure, "over the budget of 6", "vet", "a.anime", "b.anime", "-max-sprites", "6")
	refuse(t, exitFailure, "c.anime:1:20: warning: Sr1,1,1 always gives 0", "vet", "*.anime")
	refuse(t, exitFailure, `"b" may run 44 commands in one tick, over the limit of 43`, "vet", "-max-work", "43", "*.anime")
	const want = `anime  shortest  longest  sprites            work
a      2         2        1                  2
b      forever   forever  7 (16 if stopped)  44
b:1    2         5        2                  4
c      forever   forever  unbounded          unbounded
`
	if got := succeed(t, "info", "*.anime"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, os.ErrClosed }

func TestFailedOutputIsAnError(t *testing.T) {
	var stderr bytes.Buffer
	if status := run([]string{"help"}, nil, fullDisk{}, &stderr); status != exitFailure || !strings.Contains(stderr.String(), os.ErrClosed.Error()) {
		t.Errorf("status %d, %q", status, stderr.String())
	}
}

func TestFmtKeepsCRLFAndLeavesOtherEncodingsAlone(t *testing.T) {
	tidy, legacy := strings.ReplaceAll(tidySource, "\n", "\r\n"), "anime a{script{W1}} // \x89\x8c"
	inFolderWith(t, map[string]string{"tidy.anime": tidy, "untidy.anime": "anime a{\r\nscript{n1w2e}}", "legacy.anime": legacy})
	if got := succeed(t, "fmt", "-l", "-w", "*tidy.anime"); got != "untidy.anime\n" || contents(t, "untidy.anime") != tidy {
		t.Errorf("listed %q, and wrote %q", got, contents(t, "untidy.anime"))
	}
	refuse(t, exitFailure, "legacy.anime:1:21: this is not UTF-8", "fmt", "-w", "legacy.anime")
	if contents(t, "legacy.anime") != legacy {
		t.Error("the file changed")
	}
}
