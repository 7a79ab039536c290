import type { Span, Starts } from "../work/starts";
import type { Work } from "../work/work";
import { box, button, el, part } from "./dom";

const prose = (spans: Span[]) => spans.map(({ text, style }) => (style === "plain" ? text : el(style, {}, text)));

/** Shows the tutorial's text for the step that a work began as, or hides it. */
export function showLesson({ tutorial }: Starts, { lesson: number }: Work, replaceScript: (source: string) => void) {
  const step = tutorial[number - 1];
  box("lesson").hidden = !step;
  if (!step) return;
  box("lesson-count").textContent = `Step ${number} of ${tutorial.length}`;
  box("lesson-title").textContent = step.title;
  box("lesson-text").replaceChildren(...step.paragraphs.map((spans) => el("p", {}, ...prose(spans))));
  box("lesson-text").scrollTop = 0;
  button("lesson-reset").onclick = () => replaceScript(step.source);
  const last = number === tutorial.length;
  Object.assign(part("lesson-back", HTMLAnchorElement), { href: `#step=${number - 1}`, hidden: number === 1 });
  Object.assign(part("lesson-next", HTMLAnchorElement), {
    href: last ? "#example=campfire" : `#step=${number + 1}`,
    text: last ? "The campfire" : "Next",
  });
}
