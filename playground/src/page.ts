import { App } from "./app";
import { type Engine, explain } from "./engine/engine";
import { button, dialog } from "./ui/dom";
import { acceptFiles } from "./ui/drops";
import { offerExports, offerSharing } from "./ui/exports";
import { offerLibrary } from "./ui/library";
import { complain } from "./ui/toast";
import { loadStarts } from "./work/starts";

async function start(engine: Engine) {
  const starts = await loadStarts();
  const app = new App(starts, engine);
  acceptFiles((files) => void app.take(files));
  offerSharing(() => app.work);
  offerExports(() => app.work, app.stage);
  offerLibrary(
    starts,
    app.store,
    () => app.photograph(),
    (id) => app.remove(id),
  );
  button("help").onclick = () => dialog("keys").showModal();
  for (const each of document.querySelectorAll("dialog")) {
    each.querySelector("header .icon")?.addEventListener("click", () => each.close());
  }
  await app.navigate();
}

export const startPage = (engine: Engine) => start(engine).catch((error) => complain(`The playground couldn't start: ${explain(error)}`));
