import type { Declaration, Program, Setup, Vec3 } from "../engine/protocol";
import { colorOf, hexOf } from "../ui/colors";
import { box, el } from "../ui/dom";
import { defaultSetup, same } from "../work/setup";
import { type Limits, Slider } from "./slider";

/** In a colour parameter, this number means 1.0. */
const fullColor = 128;
/** These are the limits of a vector that declares none. */
const unlimited = 65536;

interface Input {
  dom: HTMLElement;
  show(setup: Setup): void;
}

/** Returns limits with a span that is centred on 0, and reaches at least as far as is asked, to a round number. */
function roughly(reach: number): Limits {
  const power = 10 ** Math.floor(Math.log10(reach));
  const end = Number((power * ([1, 2, 5].find((times) => times * power >= reach) ?? 10)).toPrecision(1));
  return { min: -unlimited, max: unlimited, span: [-end, end] };
}

/** The inputs play the game's part: they set the effect's parameters, give its signals, and set the wind, the sun and the fog. */
export class Inputs {
  private setup = defaultSetup;
  private declared: Declaration[] = [];
  private built = "";
  private inputs: Input[] = [];

  constructor(
    private readonly change: (to: Partial<Setup>) => void,
    private readonly signal: (name: string) => void,
  ) {}

  showSetup(setup: Setup) {
    this.setup = setup;
    for (const input of this.inputs) input.show(setup);
  }

  showProgram(program: Program | undefined) {
    const { params = [], signals = [], breeze = null, reach = 1 } = program ?? {};
    this.followDefaults(params);
    const wind = breeze && { breeze, limits: roughly(2 * reach) };
    // The inputs are rebuilt only if they have changed, since that would end the drag of a slider.
    const wanted = JSON.stringify([params, signals, wind]);
    if (wanted === this.built) return;
    this.built = wanted;
    const weather = (["sun", "fog"] as const).map((name) =>
      this.slider(
        name,
        { min: 0, max: 1 },
        (setup) => setup[name],
        (to) => ({ [name]: to }),
      ),
    );
    const [own, world] = [params.flatMap((param) => this.inputsOf(param)), [...(wind ? this.wind(wind) : []), ...weather]];
    for (const { dom } of world) dom.classList.add("world");
    const buttons = signals.map((name) => el("button", { title: `Give the signal ${name}`, onclick: () => this.signal(name) }, name));
    this.inputs = [...own, ...world];
    box("signals").replaceChildren(...buttons);
    box("params").replaceChildren(...this.inputs.map(({ dom }) => dom));
    this.showSetup(this.setup);
  }

  /** Whoever edits a default means to see it, so that undoes what the parameter's slider had set. */
  private followDefaults(declared: Declaration[]) {
    const edited = declared.filter((now) => this.declared.some((was) => was.name === now.name && !same(was.default, now.default)));
    this.declared = declared;
    const params = this.setup.params.filter((param) => !edited.some(({ name }) => name === param.name));
    if (params.length < this.setup.params.length) this.change({ params });
  }

  private slider(name: string, limits: Limits, read: (setup: Setup) => number, write: (value: number) => Partial<Setup>): Input {
    const slider = new Slider(name, limits, (value) => this.change(write(value)));
    return { dom: slider.dom, show: (setup) => slider.show(read(setup)) };
  }

  private wind({ breeze, limits }: { breeze: Vec3; limits: Limits }) {
    const read = ({ wind }: Setup) => wind ?? breeze;
    return [..."xyz"].map((axis, lane) =>
      this.slider(
        `wind ${axis}`,
        limits,
        (setup) => read(setup)[lane] ?? 0,
        (to) => ({ wind: read(this.setup).with(lane, to) as Vec3 }),
      ),
    );
  }

  private inputsOf({ name, default: usual, min, max }: Declaration): Input[] {
    const read = ({ params }: Setup) =>
      (params.find((param) => param.name === name && param.value.length === usual.length)?.value ?? usual).map((number) =>
        Math.min(Math.max(number, min), max),
      );
    const write = (value: number[]) => ({ params: [...this.setup.params.filter((param) => param.name !== name), { name, value }] });
    const lane = (label: string, index: number, limits: Limits, unit = 1) =>
      this.slider(
        label,
        limits,
        (setup) => (read(setup)[index] ?? 0) / unit,
        (to) => write(read(this.setup).with(index, to * unit)),
      );
    const limits = max - min < 2 * unlimited ? { min, max } : roughly(2 * (Math.max(...usual.map(Math.abs)) || 1));
    if (usual.length === 1) return [lane(name, 0, limits)];
    if (usual.length === 3) return [..."xyz"].map((axis, index) => lane(`${name} ${axis}`, index, limits));

    const picker = el("input", { type: "color", ariaLabel: name });
    picker.oninput = () => {
      const { red, green, blue } = colorOf(picker.value, 1);
      this.change(write([...[red, green, blue].map((share) => share * fullColor), ...read(this.setup).slice(3)]));
    };
    const opacity = lane(`${name} alpha`, 3, { min: 0, max: 1 }, fullColor);
    opacity.dom.querySelector("code")?.replaceWith(el("code", { title: name }, name), picker);
    const show = (setup: Setup) => {
      const [red = 0, green = 0, blue = 0] = read(setup).map((number) => number / fullColor);
      picker.value = hexOf({ red, green, blue, alpha: 1 });
      opacity.show(setup);
    };
    return [{ dom: opacity.dom, show }];
  }
}
