// On a small screen, the script and the stage's controls take turns in one panel.

import { box, input, isApple } from "./dom";

/** A visible area that has lost this share of its height is taken to have a keyboard under it. */
const keyboardShare = 0.25;

export function setUpCompactLayout() {
  for (const panel of ["script", "deck"]) {
    input(`show-${panel}`).onchange = () => {
      document.body.dataset.panel = panel;
    };
  }
  // iOS would zoom in on small text that gets the focus. This stops that, and there it doesn't stop a pinch.
  const meta = document.querySelector<HTMLMetaElement>('meta[name="viewport"]');
  if (isApple && meta) meta.content += ", maximum-scale=1";
  const viewport = visualViewport;
  if (!viewport) return;
  const tallest = new Map<number, number>();
  // On iOS a keyboard covers the page without making it shorter, so the page is fitted to what is left.
  const fit = () => {
    if (Math.abs(viewport.scale - 1) > 0.01) return;
    const full = Math.max(tallest.get(viewport.width) ?? 0, viewport.height);
    tallest.set(viewport.width, full);
    const typing = box("editor").contains(document.activeElement) && viewport.height < (1 - keyboardShare) * full;
    document.body.classList.toggle("typing", typing);
    document.documentElement.style.setProperty("--height", `${viewport.height}px`);
    document.documentElement.style.setProperty("--top", `${viewport.offsetTop}px`);
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
  box("editor").addEventListener("focusin", fit);
  fit();
}
