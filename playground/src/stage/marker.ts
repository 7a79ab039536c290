import type { Status, Vec2 } from "../engine/protocol";
import { button, clamp } from "../ui/dom";
import { arrows } from "./gestures";
import type { Player } from "./player";

/** The marker's centre stays this many pixels inside the picture, so that all of it can be pressed. */
const inset = 20;

/** The marker shows where the target is, and lets it be dragged or moved with the arrows. */
export class Marker {
  private readonly element = button("target");
  private point: Vec2 = [0.5, 0.5];

  constructor(
    private readonly view: HTMLElement,
    player: Player,
  ) {
    const { element } = this;
    const drag = (x: number, y: number) => {
      this.point = this.inside([x, y]);
      player.drag(this.point);
    };
    element.onpointerdown = (event) => element.setPointerCapture(event.pointerId);
    element.onpointermove = (event) => {
      const { left, top, width, height } = view.getBoundingClientRect();
      if (element.hasPointerCapture(event.pointerId)) drag((event.x - left) / width, (event.y - top) / height);
    };
    element.onkeydown = (event) => {
      const way = arrows[event.key];
      if (!way) return;
      event.preventDefault();
      drag(this.point[0] + 0.03 * way[0], this.point[1] + 0.03 * way[1]);
    };
  }

  show(target: Status["target"]) {
    this.element.hidden = !target;
    if (!target) return;
    this.point = this.inside(target.point);
    this.element.classList.toggle("away", !target.visible);
    Object.assign(this.element.style, { left: `${100 * this.point[0]}%`, top: `${100 * this.point[1]}%` });
  }

  private inside([x, y]: Vec2): Vec2 {
    const [across, down] = [inset / this.view.clientWidth, inset / this.view.clientHeight];
    return [clamp(x, across, 1 - across), clamp(y, down, 1 - down)];
  }
}
