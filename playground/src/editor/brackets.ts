// This file finds a script's blocks from its brackets alone, so that it needn't wait for the language service.

import { indentService } from "@codemirror/language";

/** Returns a text of the same length, with spaces in place of its strings and comments. */
export const codeOf = (text: string) => text.replace(/"[^"\n]*"?|(\/\/|#).*|\/\*[\s\S]*?(\*\/|$)/g, (part) => " ".repeat(part.length));

/** Returns where the innermost bracket is that is still open at the end of some code. */
export function openBracket(code: string) {
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(/[{}()]/g)) {
    if (bracket === "{" || bracket === "(") open.push(index);
    // A brace also closes any parenthesis that was left open inside it.
    else if (bracket === "}")
      open.length = Math.max(
        open.findLastIndex((at) => code[at] === "{"),
        0,
      );
    else if (code[open.at(-1) ?? -1] === "(") open.pop();
  }
  return open.at(-1);
}

/** A line is indented one step further than the line of the bracket that it is in. */
export const indentation = indentService.of((context, at) => {
  const bracket = openBracket(codeOf(context.state.sliceDoc(0, at)));
  if (bracket === undefined) return 0;
  // A loop's parenthesis usually ends its last line, so a break just before one starts another line of the loop.
  const closes = (context.simulatedBreak === at ? /^\s*\}/ : /^\s*[})]/).test(context.textAfterPos(at));
  return context.lineIndent(context.state.doc.lineAt(bracket).from, -1) + (closes ? 0 : context.unit);
});
