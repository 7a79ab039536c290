import { box, el, iconButton } from "./dom";

interface Action {
  label: string;
  run(): void;
}

const most = 4;

function show(className: string, text: string, action?: Action) {
  const toasts = box("toasts");
  const toast = el("div", { className: `toast ${className}` }, el("p", {}, text));
  if (action) {
    const onclick = () => {
      toast.remove();
      action.run();
    };
    toast.append(el("button", { onclick }, action.label));
  }
  toast.append(iconButton("close", "Dismiss", () => toast.remove()));
  for (const other of [...toasts.children]) if (!action && other.textContent === toast.textContent) other.remove();
  toasts.append(toast);
  if (toasts.children.length > most) toasts.firstElementChild?.remove();
  return toast;
}

/** Shows a message. It disappears by itself unless it offers an action. */
export function tell(text: string, action?: Action) {
  const toast = show("news", text, action);
  if (!action) setTimeout(() => toast.remove(), 8000);
}

/** Shows a fault until it is dismissed. */
export function complain(text: string) {
  show("fault", text).role = "alert";
}
