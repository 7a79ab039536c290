package main

import (
	"reflect"
	"testing"
)

func TestAStepIsItsTitleItsScriptAndTheTextAfter(t *testing.T) {
	const markdown = "# Tutorial\r\n\r\n## 1. A dot\r\n\r\n![A dot](a.gif)\r\n\r\n```anime\r\nanime a {}\r\n```\r\n\r\n" +
		"**`~` spreads** a [`C`](b.md).\r\n\r\n<b> *tick*, 2 * 3 * 4\r\n\r\n## The end\r\n\r\n```sh\r\nls\r\n```\r\n"
	steps, err := readTutorial(markdown)
	want := &start{Name: "tutorial-1", Title: "A dot", Deep: true, Source: "anime a {}\n", Paragraphs: [][]span{
		{{"~", "code"}, {" spreads", "strong"}, {" a ", "plain"}, {"C", "code"}, {".", "plain"}},
		{{"<b> ", "plain"}, {"tick", "em"}, {", 2 * 3 * 4", "plain"}},
	}}
	if err != nil || len(steps) != 1 || !reflect.DeepEqual(steps[0], want) {
		t.Errorf("got %+v and %v, want %+v", steps, err, want)
	}
}
