import type { WorkStore } from "../work/store";
import type { Work } from "../work/work";
import { box } from "./dom";
import { complain, retract } from "./toast";

/** The save status says whether the user's work is safe. */
export class SaveStatus {
  private fault = "";
  private askedToPersist = false;

  constructor(
    private readonly store: WorkStore,
    private readonly current: () => Work,
  ) {
    store.onSaved = (fault) => {
      const advice = "They stay here while this tab is open: export them, or delete effects that you don't need.";
      if (!fault) retract("storage");
      else if (fault !== this.fault) complain(`${fault}, so your latest changes aren't saved. ${advice}`, "storage");
      this.fault = fault;
      this.show();
    };
    addEventListener("beforeunload", (event) => {
      if (!store.allSaved) event.preventDefault();
    });
  }

  /** Says that the user has made a change. */
  saving() {
    // Unless it is asked, a browser may clear a site's storage, as Safari does after a week without a visit.
    if (!this.askedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.askedToPersist = true;
    this.show();
  }

  show() {
    const work = this.current();
    const fault = this.fault ? "Not saved" : this.store.allSaved && this.store.isGone(work) ? "Deleted elsewhere: edit it to keep it" : "";
    const usual = !work.id ? "Edits go to your own copy" : this.store.allSaved ? "Saved" : "Saving…";
    Object.assign(box("saved"), { textContent: fault || usual, className: fault ? "fault" : "" });
  }
}
