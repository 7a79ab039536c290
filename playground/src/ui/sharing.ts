import { announce } from "../engine/engine";
import type { Stage } from "../stage/stage";
import { namedBy } from "../work/assets";
import { encodeLink } from "../work/link";
import type { Work } from "../work/work";
import { offerCopy } from "./copy";
import { box, button, dialog, input } from "./dom";
import { complain } from "./toast";

export function offerSharing(current: () => Work, stage: Stage) {
  offerCopy("copy-link", input("link"));
  input("link").onfocus = () => input("link").select();
  button("share").onclick = async () => {
    // An edit may yet give the stage walls or a target, and the link must have the same ones.
    button("share").ariaBusy = "true";
    await stage.framingDone();
    button("share").ariaBusy = "false";
    const work = current();
    try {
      input("link").value = new URL(`#link=${await encodeLink(work)}`, location.href).href;
    } catch (error) {
      return complain(announce(error), "edit");
    }
    const lacking = namedBy(work.source, work.assets);
    box("link-lacks").hidden = lacking.length === 0;
    box("link-lacks-names").textContent = lacking.map(({ name }) => name).join(", ");
    box("link-broken").hidden = !stage.broken;
    dialog("sharing").showModal();
  };
}
