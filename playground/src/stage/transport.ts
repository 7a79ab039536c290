import { box, button } from "../ui/dom";

type Actions = Record<"play" | "back" | "forward" | "rewind" | "fit", () => void>;

const keys: Partial<Record<string, keyof Actions>> = { " ": "play", ",": "back", ".": "forward", r: "rewind", f: "fit" };

/** Gives the stage's actions to their buttons and their keys. */
export function bindTransport(actions: Actions) {
  for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
  box("theatre").onkeydown = (event) => {
    const action = keys[event.key];
    const typedIn = event.key === " " ? "button, select, [type=color]" : "select, [type=number]";
    if (!action || (event.target instanceof Element && event.target.matches(typedIn))) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[action]();
  };
}

export function showPaused(paused: boolean) {
  const play = button("play");
  play.ariaLabel = play.title = paused ? "Play" : "Pause";
  play.querySelector("use")?.setAttribute("href", paused ? "#i-play" : "#i-pause");
}

/** The camera holds still during edits, so its button says when the effect no longer suits it. */
export function showOutgrown(outgrown: boolean) {
  button("fit").classList.toggle("wanted", outgrown);
  button("fit").title = outgrown ? "The effect has changed size or moved: fit the camera" : "Fit the camera";
}
