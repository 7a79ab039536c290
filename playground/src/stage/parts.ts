import { box, el, grouped, setText } from "../ui/dom";
import { same } from "../work/setup";

/** The list of parts shows how many sprites each of the effect's animations has, and can show one alone. */
export class Parts {
  private names: string[] = [];
  private rows: { button: HTMLButtonElement; count: HTMLElement }[] = [];

  /** onPress is given the name of the part that was pressed. */
  constructor(private readonly onPress: (name: string) => void) {}

  list(names: string[], solo: string) {
    if (!same(names, this.names)) {
      this.names = names;
      this.rows = names.map((name) => {
        const count = el("b");
        return {
          count,
          button: el("button", { title: `Show ${name} alone`, onclick: () => this.onPress(name) }, el("code", {}, name), count),
        };
      });
      box("parts").replaceChildren(...this.rows.map(({ button }) => button));
    }
    box("parts").hidden = names.length < 2;
    for (const [i, { button }] of this.rows.entries()) button.ariaPressed = `${names[i] === solo}`;
  }

  count(counts: number[]) {
    for (const [i, { count }] of this.rows.entries()) setText(count, grouped(counts[i] ?? 0));
  }
}
