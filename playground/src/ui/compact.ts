// On a small screen, the script and the stage's controls take turns in one panel.

import { box, input } from "./dom";

/** A visible area that has lost this share of the screen's height is taken to have a keyboard under it. */
const keyboardShare = 0.35;

export function setUpCompactLayout() {
  for (const panel of ["script", "deck"]) {
    input(`show-${panel}`).onchange = () => {
      document.body.dataset.panel = panel;
    };
  }
  const viewport = visualViewport;
  if (!viewport) return;
  // On iOS a keyboard covers the page without making it shorter, so the page is fitted to what is left.
  const fit = () => {
    if (Math.abs(viewport.scale - 1) > 0.01) return;
    const sides = [screen.width, screen.height];
    const full = viewport.width > Math.min(...sides) ? Math.min(...sides) : Math.max(...sides);
    const typing = box("editor").contains(document.activeElement) && viewport.height < (1 - keyboardShare) * full;
    document.body.classList.toggle("typing", typing);
    document.documentElement.style.setProperty("--height", `${viewport.height}px`);
    document.documentElement.style.setProperty("--top", `${viewport.offsetTop}px`);
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
  box("editor").addEventListener("focusin", fit);
}
