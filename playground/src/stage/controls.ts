import { backdrops, type Program, type Setup } from "../engine/protocol";
import { box, button, clamp, el, input, part } from "../ui/dom";
import { maxSeed } from "../work/setup";

/** The controls choose the animation, the seed and how the stage is seen. */
export class Controls {
  private readonly effects = part("effect", HTMLSelectElement);
  private listed = "";

  constructor(change: (to: Partial<Setup>) => void) {
    this.effects.onchange = () => change({ effect: this.effects.value, target: null });
    input("seed").onchange = () => change({ seed: clamp(Math.floor(input("seed").valueAsNumber || 1), 1, maxSeed) });
    button("dice").onclick = () => change({ seed: 2 + Math.floor(9998 * Math.random()) });
    button("flat").onclick = () => {
      const wasFlat = button("flat").ariaPressed === "true";
      change({ flat: !wasFlat, deep: wasFlat });
    };
    for (const backdrop of backdrops) {
      const label = `Background: ${backdrop}`;
      const onchange = () => change({ backdrop });
      const radio = el("input", { type: "radio", name: "backdrop", id: backdrop, ariaLabel: label, title: label, onchange });
      box("backdrops").append(radio);
    }
  }

  showSetup({ seed, backdrop }: Setup) {
    input("seed").valueAsNumber = seed;
    input(backdrop).checked = true;
  }

  /** The button shows what the user has chosen, or else which stage the effect was given. */
  showFlat({ flat, deep }: Setup, drawnFlat: boolean) {
    const pressed = `${flat || (drawnFlat && !deep)}`;
    if (button("flat").ariaPressed !== pressed) button("flat").ariaPressed = pressed;
  }

  showProgram(program: Program | undefined) {
    // The list is rebuilt only if it has changed, since that would close it.
    const listed = JSON.stringify([program?.names, program?.effect]);
    if (listed === this.listed) return;
    this.listed = listed;
    this.effects.replaceChildren(...(program?.names ?? []).map((name) => new Option(name, name, false, name === program?.effect)));
    this.effects.hidden = !program;
  }
}
