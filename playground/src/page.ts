import { App } from "./app";
import { type Engine, explain } from "./engine/engine";
import { setUpCompactLayout } from "./ui/compact";
import { setUpDialogs } from "./ui/dialogs";
import { acceptFiles } from "./ui/drops";
import { offerExports } from "./ui/exports";
import { offerHelp } from "./ui/guide";
import { offerLibrary } from "./ui/library";
import { offerSharing } from "./ui/sharing";
import { complain, tell } from "./ui/toast";
import { loadStarts } from "./work/starts";

async function start(engine: Engine) {
  setUpDialogs();
  setUpCompactLayout();
  const starts = await loadStarts();
  const app = new App(starts, engine);
  acceptFiles((files) => void app.take(files));
  offerSharing(() => app.work, app.stage);
  offerExports(() => app.work, app.stage);
  offerLibrary(starts, app);
  offerHelp();
  const [works] = await Promise.all([app.store.list(), app.navigate()]);
  if (works.length || app.work.lesson) return;
  const action = { label: "Start the tutorial", run: () => location.assign("#step=1") };
  tell("New here? Go from one dot to a campfire.", { action, topic: "work" });
}

export const startPage = (engine: Engine) =>
  start(engine).catch((error) => complain(`The playground couldn't start: ${explain(error)}`, "address"));
