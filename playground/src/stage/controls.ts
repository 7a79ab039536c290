import { backdrops, type Param, type Program, type Setup } from "../engine/protocol";
import { box, button, clamp, el, input, part } from "../ui/dom";
import { maxSeed } from "../work/work";

/** The controls show the stage's setup, and report changes to it. */
export class Controls {
  private readonly effects = part("effect", HTMLSelectElement);
  private params: Param[] = [];
  private declared = "";

  constructor(private readonly change: (to: Partial<Setup>) => void) {
    this.effects.onchange = () => change({ effect: this.effects.value, target: null });
    input("seed").onchange = () => change({ seed: clamp(Math.floor(input("seed").valueAsNumber || 1), 1, maxSeed) });
    button("dice").onclick = () => change({ seed: 2 + Math.floor(9998 * Math.random()) });
    button("flat").onclick = () => change({ flat: button("flat").ariaPressed !== "true" });
    for (const backdrop of backdrops) {
      const label = `Background: ${backdrop}`;
      const onchange = () => change({ backdrop });
      const radio = el("input", { type: "radio", name: "backdrop", id: backdrop, ariaLabel: label, title: label, onchange });
      box("backdrops").append(radio);
    }
  }

  showSetup({ seed, flat, backdrop, params }: Setup) {
    this.params = params;
    input("seed").valueAsNumber = seed;
    input(backdrop).checked = true;
    button("flat").ariaPressed = `${flat}`;
  }

  showProgram(program: Program | undefined) {
    // The controls are rebuilt only if the program has changed, since that would end the drag of a slider.
    if (JSON.stringify(program) === this.declared) return;
    this.declared = JSON.stringify(program);
    this.effects.replaceChildren(...(program?.names ?? []).map((name) => new Option(name, name, false, name === program?.effect)));
    this.effects.hidden = !program;
    box("params").replaceChildren(...(program?.params ?? []).map((param) => this.slider(param)));
  }

  private slider({ name, value: usual }: Param) {
    const { value } = this.params.find((param) => param.name === name) ?? { value: usual };
    const slider = el("input", { type: "range", min: "0", max: "1", step: "0.01", value: `${value}`, ariaLabel: name });
    const output = el("span", { className: "value" }, value.toFixed(2));
    slider.oninput = () => {
      output.textContent = slider.valueAsNumber.toFixed(2);
      this.change({ params: [...this.params.filter((param) => param.name !== name), { name, value: slider.valueAsNumber }] });
    };
    return el("label", {}, el("code", {}, name), slider, output);
  }
}
