import { clamp } from "./dom";

/** A finger must go this many pixels sideways before it drags, so that a scroll that wavers changes nothing. */
const fingerSlack = 12;

interface Follower {
  move(event: PointerEvent): void;
  /** The event is a pointercancel if the browser has taken the touch for a scroll. */
  end?(event: PointerEvent): void;
}

/** Follows a pointer from a press until it is let go, wherever it goes and whatever happens to the element under it. */
export function follow(down: PointerEvent, { move, end }: Follower) {
  const listening = new AbortController();
  const finish = (event: PointerEvent) => {
    if (event.pointerId !== down.pointerId) return;
    listening.abort();
    end?.(event);
  };
  addEventListener("pointermove", (event) => event.pointerId === down.pointerId && move(event), listening);
  addEventListener("pointerup", finish, listening);
  addEventListener("pointercancel", finish, listening);
}

/** Follows a sideways drag in something that scrolls up and down. The element needs "touch-action: pan-y". */
export function followSideways(down: PointerEvent, { move, end }: Follower) {
  let way = down.pointerType === "mouse" ? "sideways" : "unknown";
  follow(down, {
    move(event) {
      const [across, along] = [Math.abs(event.x - down.x), Math.abs(event.y - down.y)];
      if (way === "unknown" && Math.max(across, along) > fingerSlack) way = across > 2 * along ? "sideways" : "scroll";
      if (way === "sideways") move(event);
    },
    end,
  });
}

/**
 * A browser's own slider jumps to a finger that only means to scroll. So where there is a touch screen, the style sheet lets
 * pointers through a slider to the track round it, and this moves it.
 */
export function slideByTouch(track: HTMLElement, slider: HTMLInputElement) {
  const move = (event: PointerEvent) => {
    const { left, width } = track.getBoundingClientRect();
    const [min, max] = [Number(slider.min), Number(slider.max)];
    slider.valueAsNumber = min + (max - min) * clamp((event.x - left) / width, 0, 1);
    slider.dispatchEvent(new Event("input"));
  };
  track.onpointerdown = (down) => {
    if (down.target === slider) return;
    const isTap = (up: PointerEvent) => up.type === "pointerup" && Math.hypot(up.x - down.x, up.y - down.y) < fingerSlack;
    followSideways(down, { move, end: (up) => isTap(up) && move(up) });
  };
}
