import { button, setText } from "./dom";

export function offerCopy(id: string, field: HTMLInputElement | HTMLTextAreaElement) {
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
