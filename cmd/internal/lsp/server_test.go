package lsp

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

const (
	spark  = "// See [this](x) <b>\nanime spark { script { N1 W3 } }\n"
	rocket = "anime 𠮷 { script { C255,0,51 @spark,2 } }"
	doc    = `"textDocument":{"uri":"DIR/main.anime"}`
)

func at(character int, more string) string {
	return fmt.Sprintf(`{%s,"position":{"line":0,"character":%d}%s}`, doc, character, more)
}

func TestRequests(t *testing.T) {
	c := start(t, `"textDocument":{"hover":{"contentFormat":["markdown"]},"documentSymbol":{"hierarchicalDocumentSymbolSupport":true}}`)
	c.save("spark.anime", spark)
	c.open("DIR/main.anime", rocket)
	const declaration, use = "{uri:DIR/spark.anime,range:1:6-1:11}", "{uri:DIR/main.anime,range:0:31-0:36}"
	for _, r := range [][3]string{
		{"hover", at(32, ""), "{contents:{kind:markdown,value:```anime\\nanime spark\\n```\\n\\nSee \\\\[this](x) \\\\\\u003cb\\u003e\\n\\nLives 3 ticks, with at most 1 sprite.},range:0:31-0:36}"},
		{"hover", `{` + doc + `,"position":{"line":0,"character":10}}`, "null"},
		{"completion", at(33, ""), "[{label:𠮷,kind:7,detail:anime 𠮷,documentation:,textEdit:{range:0:31-0:36,newText:𠮷}}," +
			`{label:spark,kind:7,detail:anime spark,documentation:See [this](x) \u003cb\u003e,textEdit:{range:0:31-0:36,newText:spark}}]`},
		{"signatureHelp", at(25, ""), "{signatures:[{label:Cgrey[,a] or Cr,g,b[,a],documentation:Sets the colour. In hex, ff means 1.0. In numbers 128 does: red, green and blue go up to 255, and alpha to 128.}]}"},
		{"definition", at(32, ""), "[" + declaration + "]"},
		{"references", at(32, `,"context":{"includeDeclaration":true}`), "[" + use + "," + declaration + "]"},
		{"references", at(32, `,"context":{"includeDeclaration":false}`), "[" + use + "]"},
		{"documentHighlight", at(32, ""), "[{range:0:31-0:36}]"},
		{"prepareRename", at(32, ""), "0:31-0:36"},
		{"prepareRename", at(20, ""), "null"},
		{"rename", at(32, `,"newName":"dot"`), "{changes:{DIR/main.anime:[{range:0:31-0:36,newText:dot}],DIR/spark.anime:[{range:1:6-1:11,newText:dot}]}}"},
		{"rename", at(32, `,"newName":"𠮷"`), `error -32803 the name "𠮷" is taken, in main.anime:1`},
		{"documentSymbol", "{" + doc + "}", "[{name:𠮷,detail:,kind:5,range:0:0-0:42,selectionRange:0:6-0:8,children:[{name:script 0,detail:,kind:6,range:0:11-0:40,selectionRange:0:11-0:17}]}]"},
		{"formatting", "{" + doc + "}", `[{range:0:0-0:42,newText:anime 𠮷 {\n    script  { C255,0,51 @spark,2 }\n}\n}]`},
		{"documentColor", "{" + doc + "}", "[{range:0:21-0:29,color:{red:1,green:0,blue:0.2,alpha:1}}]"},
		{"colorPresentation", "{" + doc + `,"color":{"red":0,"green":1,"blue":0,"alpha":0.5},"range":{"start":{"line":0,"character":21},"end":{"line":0,"character":29}}}`,
			"[{label:'#00ff0080',textEdit:{range:0:21-0:29,newText:'#00ff0080'}}]"},
		{"semanticTokens/full", `{"textDocument":{"uri":"DIR/spark.anime"}}`, "{data:[0,0,20,0,0,1,0,5,1,0,0,6,5,8,1,0,8,6,1,0,0,9,1,6,0,0,1,1,5,0,0,2,1,6,0,0,1,1,5,0]}"},
	} {
		c.expect("textDocument/"+r[0], r[1], r[2])
	}
	c.expect("workspace/symbol", `{"query":"SPA"}`, "[{name:spark,kind:5,location:{uri:DIR/spark.anime,range:1:0-1:32}}]")

	c.save("spark.anime", "\n"+spark)
	c.expect("textDocument/definition", at(32, ""), "[{uri:DIR/spark.anime,range:2:6-2:11}]")
}

func TestAPlainClientGetsPlainAnswers(t *testing.T) {
	c := start(t, "")
	c.open("DIR/main.anime", "anime a { script { H")
	c.expect("textDocument/hover", at(19, ""), `{contents:{kind:plaintext,value:Hdegrees\n\nTurns the hue.},range:0:19-0:20}`)
	c.expect("textDocument/documentSymbol", "{"+doc+"}", "[{name:a,kind:5,location:{uri:DIR/main.anime,range:0:0-0:20}}]")
	c.expect("textDocument/formatting", "{"+doc+"}", "[]")
}

func TestDiagnosticsFollowTheWholeFolder(t *testing.T) {
	c := start(t, `"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}`)
	c.until("a request to watch", func(m message) bool { return m.Method == "client/registerCapability" })
	const unknown = "{uri:DIR/rocket.anime,diagnostics:[{range:0:30-0:38,severity:1,source:animbin,message:unknown child 'spark'}]}"
	const clean = "{uri:DIR/rocket.anime,diagnostics:[]}"
	c.save("rocket.anime", rocket)
	c.open("DIR/main.anime", "")
	c.await(unknown)

	c.notify("textDocument/didChange", `{"textDocument":{"uri":"DIR/main.anime","version":2},"contentChanges":[{"text":"anime spark { script { N1 Wr1 } }"}]}`)
	c.until("a warning", func(m message) bool {
		return strings.HasPrefix(c.brief(m.Params), "{uri:DIR/main.anime,version:2,diagnostics:[{range:0:26-0:29,severity:2,")
	})
	c.await(clean)

	c.open("DIR/other.anime", "")
	c.notify("textDocument/didClose", "{"+doc+"}")
	c.await("{uri:DIR/main.anime,diagnostics:[]}")
	c.await(unknown)

	c.save("spark.anime", spark)
	c.notify("workspace/didChangeWatchedFiles", `{"changes":[{"uri":"DIR/spark.anime","type":1}]}`)
	c.await(clean)

	c.save("spark.anime", "")
	c.notify("textDocument/didSave", `{"textDocument":{"uri":"DIR/other.anime"}}`)
	c.await(unknown)
	c.notify("textDocument/didClose", `{"textDocument":{"uri":"DIR/other.anime"}}`)
	c.await(clean)
}

func TestABufferWithNoFileStandsAlone(t *testing.T) {
	c := start(t, "")
	c.open("untitled:Untitled-1", spark)
	c.open("untitled:Untitled-2", rocket)
	c.await("{uri:untitled:Untitled-2,version:1,diagnostics:[{range:0:30-0:38,severity:1,source:animbin,message:unknown child 'spark'}]}")
}

func TestURIsComeBackAsTheyWere(t *testing.T) {
	for _, uri := range []string{"file:///a%20b/%C3%A9%23%25.anime", "file://server/share/a.anime", "file:///c:/fx/a.anime"} {
		if got := new(server).uri(fileName(uri)); got != uri {
			t.Errorf("%s came back as %s", uri, got)
		}
	}
}

func TestAMalformedMessageIsAnsweredAndPassedOver(t *testing.T) {
	c := start(t, "")
	const parse, invalid = jsonrpc2.CodeParseError, jsonrpc2.CodeInvalidRequest
	for raw, code := range map[string]int64{
		framed(`{"jsonrpc":`): parse, framed(""): parse, framed("\xff\x00"): parse, framed(strings.Repeat("[", 1<<20)): parse,
		framed("null"): invalid, framed("[]"): invalid, framed("[null]"): invalid, framed("{}"): invalid,
		framed(`{"id":{},"method":"x"}`): invalid, framed(`{"id":1,"method":5}`): invalid,
		"Content-Type: text\r\n\r\n{}": parse, "Content-Length: -2\r\n\r\n{}": parse, "hello\n\n": parse,
		"Content-Length: 3\r\n\r\n{\"id\":1}": parse, "Content-Length: 99999999999999999999\r\n\r\n{}": invalid,
		"Content-Length: 1\r\n\r\n" + strings.Repeat("x", 4090): parse,
	} {
		c.write(raw)
		if m := c.until("an error", func(m message) bool { return m.Error != nil }); m.Error.Code != code || string(m.ID) != "null" {
			t.Errorf("%.40q: got %v with the id %s, want %d", raw, m.Error, m.ID, code)
		}
		c.expect("workspace/symbol", "{}", "[]")
	}
	c.expect("nothing", "{}", "error -32601 there is no method nothing")
	if got := c.call("textDocument/hover", `{"position":{"line":-1}}`); !strings.HasPrefix(got, "error -32602 ") {
		t.Errorf("bad parameters got %s", got)
	}
	c.expect("textDocument/hover", "null", "null")
	c.notify("$/unknown", "{}")
	c.notify("textDocument/didChange", "{"+doc+"}")
	c.await("{type:1,message:textDocument/didChange: the document is not open}")
}

func TestLifeCycle(t *testing.T) {
	c := connect(t)
	c.expect("workspace/symbol", "{}", "error -32002 initialize must come first")
	c.call("initialize", "{}")
	c.expect("initialize", "{}", "error -32600 initialize may be sent only once")
	c.expect("shutdown", "null", "null")
	c.expect("workspace/symbol", "{}", "error -32600 the server has been shut down")
	c.notify("exit", "null")
	if err := <-c.done; err != nil {
		t.Errorf("exit after shutdown: %v", err)
	}

	c = start(t, "")
	c.notify("exit", "null")
	if err := <-c.done; !errors.Is(err, errNoShutdown) {
		t.Errorf("exit alone: %v", err)
	}

	c = start(t, "")
	c.write("Content-Length: 9\r\n\r\n{")
	_ = c.in.Close()
	if err := <-c.done; err != nil {
		t.Errorf("the end of the input: %v", err)
	}
}
