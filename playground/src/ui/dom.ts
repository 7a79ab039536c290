// Text reaches the web page only as children and as textContent, so it is never read as markup.

export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
) {
  const element = document.createElement(tag);
  Object.assign(element, properties).append(...children);
  return element;
}

/** Returns one of index.html's elements. */
export function part<T extends Element>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return element;
}

export const box = (id: string) => part(id, HTMLElement);
export const button = (id: string) => part(id, HTMLButtonElement);
export const input = (id: string) => part(id, HTMLInputElement);
export const dialog = (id: string) => part(id, HTMLDialogElement);

export function iconButton(icon: string, label: string, onclick: () => void) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "use")).setAttribute("href", `#i-${icon}`);
  return el("button", { type: "button", className: "icon", ariaLabel: label, title: label, onclick }, svg);
}

/** Changes nothing if the text is the same, so that it can be called on every frame. */
export function setText(element: Element, text: string) {
  if (element.textContent !== text) element.textContent = text;
}

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);
export const grouped = (value: number) => value.toLocaleString("en");
export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Writes a number as the language does: with no exponent, and no more decimals than it needs. */
export const spelled = (value: number, decimals: number) =>
  value.toLocaleString("en", { useGrouping: false, maximumFractionDigits: clamp(decimals, 0, 20), signDisplay: "negative" });

export const isApple = /^(Mac|iP)/.test(globalThis.navigator?.platform ?? "");
