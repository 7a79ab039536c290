import type { Vec2 } from "../engine/protocol";
import { clamp } from "../ui/dom";
import type { Player } from "./player";

/** One notch of zoom multiplies the camera's distance by this. */
const notch = 0.88;

export const arrows: Partial<Record<string, Vec2>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const zooms: Partial<Record<string, number>> = { "+": 1, "=": 1, "-": -1 };

/** Orbits, pans and zooms by mouse, touch and keys. A 2D stage has nothing to orbit, so there every drag pans. */
export function steerCamera(view: HTMLElement, player: Player, isFlat: () => boolean) {
  const pointers = new Map<number, PointerEvent>();
  const spread = () => {
    const [a, b] = pointers.values();
    return a && b ? Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1) : 1;
  };
  view.oncontextmenu = (event) => event.preventDefault();
  view.onpointerdown = (event) => {
    view.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  };
  view.onlostpointercapture = (event) => pointers.delete(event.pointerId);
  view.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const before = spread();
    pointers.set(event.pointerId, event);
    const [x, y] = [(event.x - last.x) / pointers.size, (event.y - last.y) / pointers.size];
    if (pointers.size > 1 || event.shiftKey || event.buttons > 1 || isFlat()) {
      player.move({ pan: [x / view.clientWidth, y / view.clientHeight], zoom: Math.log(before / spread()) / Math.log(notch) });
    } else player.move({ orbit: [x / view.clientHeight, y / view.clientHeight] });
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small steps, with Ctrl.
    player.move({ zoom: clamp(-event.deltaY / (event.ctrlKey ? 12 : 100), -2, 2) });
  };
  view.addEventListener("wheel", wheel, { passive: false });
  view.addEventListener("keydown", (event) => {
    const [[x, y], zoom] = [arrows[event.key] ?? [0, 0], zooms[event.key] ?? 0];
    if (event.ctrlKey || event.metaKey || event.altKey || !(x || y || zoom)) return;
    event.preventDefault();
    player.move({ [event.shiftKey || isFlat() ? "pan" : "orbit"]: [0.04 * x, 0.04 * y], zoom });
  });
}
