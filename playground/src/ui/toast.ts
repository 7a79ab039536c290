// Messages have a place of their own in the layout, so that they cover nothing.

import { box, el, iconButton } from "./dom";

interface Action {
  label: string;
  run(): void;
}

/** A topic has one message at a time, which is taken back when it stops being true. */
type Topic = "edit" | "address" | "storage" | "files" | "work";

interface Options {
  action?: Action;
  topic?: Topic;
}

function show(className: string, text: string, { action, topic }: Options) {
  const toast = el("div", { className: `toast ${className}` }, el("p", {}, text));
  if (action) {
    const onclick = () => {
      toast.remove();
      action.run();
    };
    toast.append(el("button", { onclick }, action.label));
  }
  toast.append(iconButton("close", "Dismiss", () => toast.remove()));
  if (topic) {
    retract(topic);
    toast.dataset.topic = topic;
  }
  box("toasts").prepend(toast);
  box("toasts").scrollTop = 0;
  return toast;
}

/** Shows a message. It disappears by itself unless it offers an action. */
export function tell(text: string, options: Options = {}) {
  const toast = show("news", text, options);
  if (!options.action) setTimeout(() => toast.remove(), 8000);
}

/** Shows a fault until it is dismissed or retracted. */
export function complain(text: string, topic: Topic, action?: Action) {
  show("fault", text, { topic, action }).role = "alert";
}

export function retract(...topics: Topic[]) {
  for (const topic of topics) box("toasts").querySelector(`[data-topic="${topic}"]`)?.remove();
}
