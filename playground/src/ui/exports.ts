import { announce, Cancelled, Engine } from "../engine/engine";
import type { Stage } from "../stage/stage";
import { namedBy, respelled } from "../work/assets";
import { loadArchive } from "../work/files";
import { fileName, type Work } from "../work/work";
import { offerCopy } from "./copy";
import { box, button, dialog, input, part, setText } from "./dom";
import { download } from "./download";
import { FilmCrew } from "./film";

/** Exports run in a worker of their own, so that cancelling one ends it at once. */
export function offerExports(current: () => Work, stage: Stage) {
  const lines = part("go-lines", HTMLTextAreaElement);
  const bar = part("progress", HTMLProgressElement);
  const form = part("film", HTMLFormElement);
  const engine = new Engine();
  const crew = new FilmCrew();
  let wasPaused = false;
  let exported: Work | undefined;
  offerCopy("copy-go", lines);

  const attempt = async (doing: string, job: (work: Work) => Promise<string>) => {
    const showBusy = (busy: boolean) => {
      box("working").hidden = !busy;
      for (const id of ["save-folder", "save-bundle", "save-gif", "save-sheet"]) button(id).ariaDisabled = `${busy}`;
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
  const film = (format: "gif" | "sheet") => async (work: Work) => {
    const number = (id: string) => input(id).valueAsNumber;
    const frames = { side: number("film-side"), from: number("film-from"), ticks: number("film-ticks"), every: number("film-every") };
    const { file, fields } = await crew.shoot(
      work,
      { ...stage.player.scene, ...frames, camera: stage.player.camera, transparent: format === "sheet" },
      format,
      (done, total) => {
        Object.assign(bar, { max: total + 1, value: done });
        setText(box("outcome"), done < total ? `Drawing picture ${done + 1} of ${total}…` : "Encoding…");
      },
    );
    return saved(fileName(work, format === "gif" ? "gif" : "png"), file) + (fields && ` Play it with: ${fields}`);
  };
  const lacks = () => (stage.broken ? " It won't load until it has an animation and no errors." : "");
  const cancel = () => {
    engine.cancel();
    crew.cancel();
  };

  button("save-source").onclick = () => {
    const work = current();
    const needed = namedBy(work.source, work.assets).map(({ name }) => name);
    const needs = needed.length ? ` It needs ${needed.join(", ")} where its paths say.` : "";
    const textContent = saved(fileName(work, "anime"), respelled(work.source, work.assets, "kept")) + (lacks() || needs);
    Object.assign(box("outcome"), { textContent, className: "" });
  };
  button("save-folder").onclick = () =>
    attempt("Packing…", async (work) => saved(fileName(work, "zip"), (await loadArchive()).zipWorks([work])) + lacks());
  button("save-bundle").onclick = () =>
    attempt("Packing…", async (work) => saved(fileName(work, "animb"), (await engine.call(work, "bundle", null)).files[0]));
  button("save-gif").onclick = () => form.reportValidity() && attempt("Starting…", film("gif"));
  button("save-sheet").onclick = () => form.reportValidity() && attempt("Starting…", film("sheet"));
  button("cancel").onclick = cancel;
  dialog("exports").onclose = () => {
    cancel();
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
    button("save-folder").hidden = work.assets.length === 0;
    dialog("exports").showModal();
    const file = fileName(work, work.assets.length ? "animb" : "anime");
    lines.value = await engine
      .ask(work, "goLines", { ...player.scene, file })
      .catch((error) => (error instanceof Cancelled ? "" : `// ${announce(error)}`));
  };
}
