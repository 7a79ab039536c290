import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { Server } from "./server";

const grammarFile = "anime.tmLanguage.json";

const typeOfScope: Record<string, string> = {
  "comment.line.anime": "comment",
  "comment.block.anime": "comment",
  "keyword.other.anime": "keyword",
  "keyword.control.anime": "keyword",
  "keyword.operator.anime": "operator",
  "entity.name.type.anime": "class",
  "variable.parameter.anime": "parameter",
  "support.type.property-name.anime": "property",
  "support.function.anime": "function",
  "constant.language.anime": "enumMember",
  "constant.numeric.anime": "number",
  "string.quoted.double.anime": "string",
};

const onigLib = loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
  createOnigScanner,
  createOnigString,
}));
const loadGrammar = async () => parseRawGrammar(readFileSync(grammarFile, "utf8"), grammarFile);
const grammar = new Registry({ onigLib, loadGrammar }).loadGrammar("source.anime");
const server = new Server();
after(() => server.stop());

/** Checks that the grammar classifies each character as the parser does. */
async function agree(text: string): Promise<void> {
  const [highlighter, tokens] = [await grammar, await server.tokens(text)];
  assert(highlighter && tokens.length > 0);
  let stack = INITIAL;
  for (const [number, line] of text.split("\n").entries()) {
    const [got, want] = [Array<string>(line.length).fill(""), Array<string>(line.length).fill("")];
    const result = highlighter.tokenizeLine(line, stack);
    stack = result.ruleStack;
    for (const token of result.tokens) got.fill(typeOfScope[token.scopes.at(-1) ?? ""] ?? "", token.startIndex, token.endIndex);
    for (const token of tokens.filter((t) => t.line === number)) want.fill(token.type, token.start, token.end);
    const wrong = got.findIndex((type, i) => type !== want[i]);
    assert(wrong < 0, `in "${line}", "${line.slice(wrong)}" starts with "${got[wrong]}", and should with "${want[wrong]}"`);
  }
}

test("the gallery", async () => {
  const files = readdirSync("../../effects").filter((name) => name.endsWith(".anime"));
  assert(files.length > 0);
  for (const name of files) await agree(readFileSync(`../../effects/${name}`, "utf8"));
});

test("every word of the table", async () => {
  const starts = ["", "anime a { ", "anime a { pre_script { ", "anime a { script { ", "anime a { script { Z0..1$"];
  for (const field of await server.offers("anime a { ")) {
    const start = `anime a { ${field} `;
    if (!field.includes("script") && (await server.offers(start)).length > 0) starts.push(start);
  }
  for (const start of starts) {
    const words = await server.offers(start);
    assert(words.length > 0, start);
    for (const word of words) await agree(start + word);
  }
});

test("text as people type it", async () => {
  await agree('ANIME 火_2{size50,.5 TEX"a#b//\\"Script{(5w1)ee(l~<>z+1..2$1@火_2:1,3/.5 ar)el}} # c\n/* a\n*/ param size 1');
  await agree('anime a { script { (5 W1 @script2\nscript { Z0..1$nearly\nanime b { tex "open\n size 1 }');
});
