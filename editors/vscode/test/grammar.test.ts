import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { Server, type Token } from "./server";

const grammarFile = "anime.tmLanguage.json";

const typeOfScope: Record<string, string> = {
  "comment.line.anime": "comment",
  "comment.block.anime": "comment",
  "keyword.other.anime": "keyword",
  "keyword.control.anime": "keyword",
  "keyword.operator.anime": "operator",
  "entity.name.type.anime": "class",
  "variable.other.anime": "variable",
  "variable.other.event.anime": "event",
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

/** Returns what a token is to a grammar, which can't look up what a name was declared as. */
function typeAlone(token: Token, line: string): string {
  const replaced = /\bwith\s+(\w+\s+)?$/i.test(line.slice(0, token.start));
  return token.type === "parameter" || (token.type === "class" && replaced) ? "variable" : token.type;
}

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
    for (const token of tokens.filter((t) => t.line === number)) want.fill(typeAlone(token, line), token.start, token.end);
    const wrong = got.findIndex((type, i) => type !== want[i]);
    assert(wrong < 0, `in "${line}", "${line.slice(wrong)}" starts with "${got[wrong]}", and should with "${want[wrong]}"`);
  }
}

test("the gallery", async () => {
  const files = readdirSync("../../effects").filter((name) => name.endsWith(".anime"));
  assert(files.length > 0);
  for (const name of files) await agree(readFileSync(`../../effects/${name}`, "utf8"));
});

test("a file that has every form", () => agree(readFileSync("../../internal/lang/syntax/testdata/forms.anime", "utf8")));

test("every word of the table", async () => {
  const starts = ["", "anime a { ", "anime a { pre_script { ", "anime a { script { ", "anime a { script { Z0..1$"];
  starts.push("anime a ", "curve c ", "param p 1 ", "anime a like b { ", "anime a { mask { ", "anime a { script { !");
  for (const command of ["frame", "blend", "scale", "alpha", "color", "speed"]) starts.push(`anime a { script { ${command} `);
  for (const field of await server.offers("anime a { ")) {
    const start = `anime a { ${field} `;
    if (!/script|mask/.test(field) && (await server.offers(start)).length > 0) starts.push(start);
  }
  for (const start of starts) {
    const words = await server.offers(start);
    assert(words.length > 0, start);
    for (const word of words) await agree(start.replace(/!$/, "") + word);
  }
});

test("text as people type it", async () => {
  await agree('ANIME 火_2{size50,.5 TEX"a#b//\\"Script{(5w1)ee(l~<>z+1..2$1@火_2:1,3/.5 ar)el}} # c\n/* a\n*/ param size 1');
  await agree('anime a { script { (5 W1 @script2\nscript { Z0..1$nearly\nanime b { tex "open\n size 1 }');
});
