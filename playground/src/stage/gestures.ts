import type { Vec2 } from "../engine/protocol";
import { clamp } from "../ui/dom";
import type { Player } from "./player";

/** One notch of zoom multiplies the camera's distance by this. */
const notch = 0.88;

const arrows: Partial<Record<string, Vec2>> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const zooms: Partial<Record<string, number>> = { "+": 1, "=": 1, "-": -1 };

/** Orbits and zooms by mouse, touch and keys. */
export function steerCamera(canvas: HTMLCanvasElement, player: Player) {
  const pointers = new Map<number, PointerEvent>();
  const spread = () => {
    const [a, b] = pointers.values();
    return a && b ? Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1) : 1;
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  };
  canvas.onlostpointercapture = (event) => pointers.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const before = spread();
    pointers.set(event.pointerId, event);
    if (pointers.size > 1) player.move([0, 0], Math.log(before / spread()) / Math.log(notch));
    else player.move([(event.x - last.x) / canvas.clientHeight, (event.y - last.y) / canvas.clientHeight], 0);
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a trackpad comes as small steps, with Ctrl.
    player.move([0, 0], clamp(-event.deltaY / (event.ctrlKey ? 12 : 100), -2, 2));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const [[x, y], zoom] = [arrows[event.key] ?? [0, 0], zooms[event.key] ?? 0];
    if (event.ctrlKey || event.metaKey || event.altKey || !(x || y || zoom)) return;
    event.preventDefault();
    player.move([0.04 * x, 0.04 * y], zoom);
  });
}

/** Lets the target's marker be dragged, or moved with the arrows. Returns the function that places it. */
export function steerTarget(marker: HTMLElement, canvas: HTMLCanvasElement, player: Player) {
  let point: Vec2 = [0.5, 0.5];
  const drag = (x: number, y: number) => {
    point = [clamp(x, 0.02, 0.98), clamp(y, 0.02, 0.98)];
    player.drag(point);
  };
  marker.onpointerdown = (event) => marker.setPointerCapture(event.pointerId);
  marker.onpointermove = (event) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    if (marker.hasPointerCapture(event.pointerId)) drag((event.x - left) / width, (event.y - top) / height);
  };
  marker.onkeydown = (event) => {
    const way = arrows[event.key];
    if (!way) return;
    event.preventDefault();
    drag(point[0] + 0.03 * way[0], point[1] + 0.03 * way[1]);
  };
  return (to: Vec2 | undefined) => {
    marker.hidden = !to;
    if (!to) return;
    // The marker stays within reach even when the target is out of the picture.
    point = [clamp(to[0], 0.02, 0.98), clamp(to[1], 0.02, 0.98)];
    Object.assign(marker.style, { left: `${100 * point[0]}%`, top: `${100 * point[1]}%` });
  };
}
