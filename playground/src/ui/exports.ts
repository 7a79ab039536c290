import { announce, Cancelled, Engine } from "../engine/engine";
import type { FilmRequest, Progress } from "../engine/protocol";
import type { Stage } from "../stage/stage";
import { download } from "../work/files";
import { encodeLink } from "../work/link";
import { fileName, type Work } from "../work/work";
import { box, button, counted, dialog, input, part, setText } from "./dom";
import { complain } from "./toast";

function offerCopy(id: string, field: HTMLInputElement | HTMLTextAreaElement) {
  const copy = button(id);
  const label = copy.textContent;
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      // A web page that isn't served securely has no clipboard, so the text is selected for the user to copy.
      field.select();
      copy.textContent = "Selected: copy it now";
    }
    setTimeout(() => setText(copy, label ?? ""), 2500);
  };
}

export function offerSharing(current: () => Work) {
  offerCopy("copy-link", input("link"));
  input("link").onfocus = () => input("link").select();
  button("share").onclick = async () => {
    const work = current();
    try {
      input("link").value = new URL(`#link=${await encodeLink(work)}`, location.href).href;
    } catch (error) {
      return complain(announce(error));
    }
    box("link-lacks").hidden = work.assets.length === 0;
    box("link-lacks-count").textContent = counted(work.assets.length, "file");
    dialog("sharing").showModal();
  };
}

/** Exports run in a worker of their own, so that cancelling one ends it at once. */
export function offerExports(current: () => Work, stage: Stage) {
  const lines = part("go-lines", HTMLTextAreaElement);
  const bar = part("progress", HTMLProgressElement);
  const form = part("film", HTMLFormElement);
  const engine = new Engine();
  let wasPaused = false;
  let exported: Work | undefined;
  offerCopy("copy-go", lines);

  const attempt = async (doing: string, job: (work: Work) => Promise<string>) => {
    const showBusy = (busy: boolean) => {
      box("working").hidden = !busy;
      for (const id of ["save-bundle", "save-gif", "save-sheet"]) button(id).ariaDisabled = `${busy}`;
    };
    if (!box("working").hidden) return;
    showBusy(true);
    bar.removeAttribute("value");
    Object.assign(box("outcome"), { textContent: doing, className: "" });
    try {
      setText(box("outcome"), await job({ ...current(), ...stage.player.scene }));
    } catch (error) {
      Object.assign(
        box("outcome"),
        error instanceof Cancelled ? { textContent: "Cancelled." } : { textContent: announce(error), className: "fault" },
      );
    }
    showBusy(false);
  };
  const saved = (name: string, contents: BlobPart | undefined) => {
    download(name, contents ?? "");
    return `Saved ${name}.`;
  };
  const film = (format: FilmRequest["format"]) => async (work: Work) => {
    const number = (id: string) => input(id).valueAsNumber;
    const frames = { side: number("film-side"), from: number("film-from"), ticks: number("film-ticks"), every: number("film-every") };
    const onProgress = ({ done, total }: Progress) => {
      Object.assign(bar, { max: total + 1, value: done });
      setText(box("outcome"), done < total ? `Drawing picture ${done + 1} of ${total}…` : "Encoding…");
    };
    const request = { ...stage.player.scene, ...frames, format, camera: stage.player.camera };
    const { result, files } = await engine.call(work, "film", request, { onProgress });
    return saved(fileName(work, format === "gif" ? "gif" : "png"), files[0]) + (result && ` Play it with: ${result}`);
  };

  button("save-source").onclick = () => setText(box("outcome"), saved(fileName(current(), "anime"), current().source));
  button("save-bundle").onclick = () =>
    attempt("Packing…", async (work) => saved(fileName(work, "animb"), (await engine.call(work, "bundle", null)).files[0]));
  button("save-gif").onclick = () => form.reportValidity() && attempt("Starting…", film("gif"));
  button("save-sheet").onclick = () => form.reportValidity() && attempt("Starting…", film("sheet"));
  button("cancel").onclick = () => engine.cancel();
  dialog("exports").onclose = () => {
    engine.cancel();
    if (current() === exported) stage.pause(wasPaused);
  };
  button("export").onclick = async () => {
    const { measurement, player } = stage;
    const work = current();
    [exported, wasPaused] = [work, player.paused];
    stage.pause(true);
    input("film-from").valueAsNumber = measurement?.loop ?? 0;
    input("film-ticks").valueAsNumber = measurement && !measurement.loop ? Math.min(measurement.length, 360) : 120;
    Object.assign(box("outcome"), { textContent: "", className: "" });
    lines.value = "";
    dialog("exports").showModal();
    const file = fileName(work, work.assets.length ? "animb" : "anime");
    lines.value = await engine
      .ask(work, "goLines", { ...player.scene, file })
      .catch((error) => (error instanceof Cancelled ? "" : `// ${announce(error)}`));
  };
}
