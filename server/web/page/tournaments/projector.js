// Fills the screen with a tournament, in the largest type that shows every entrant.

const [LEAST_PIXELS, MOST_PIXELS] = [7, 48];
/** With more rows than this, tables side by side give larger type. */
const MOST_IN_ONE_TABLE = 24;

export class Projector {
  /**
   * @param {HTMLElement} page
   * @param {() => unknown} redraw
   * @param {AbortSignal} signal
   */
  constructor(page, redraw, signal) {
    this.page = page;
    this.redraw = redraw;
    const follow = () => this.#show(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", follow, { signal });
    addEventListener("resize", () => this.fit(), { signal });
    signal.addEventListener("abort", () => document.fullscreenElement && document.exitFullscreen());
  }

  get isOn() {
    return this.page.classList.contains("projected");
  }

  /** The whole document, since nothing outside a full-screen element shows, notices included. */
  start() {
    return document.documentElement.requestFullscreen();
  }

  /** @param {number} entrants */
  partsFor(entrants) {
    return this.isOn && entrants > MOST_IN_ONE_TABLE ? Math.ceil(Math.sqrt(entrants / 20)) : 1;
  }

  fit() {
    const { page } = this;
    page.style.fontSize = "";
    if (!this.isOn) return;
    const overflows = (/** @type {Element} */ part) =>
      part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth;
    let [fits, tooLarge] = [LEAST_PIXELS, MOST_PIXELS];
    while (tooLarge - fits > 0.5) {
      const pixels = (fits + tooLarge) / 2;
      page.style.fontSize = `${pixels}px`;
      if ([page, ...page.querySelectorAll(".scrolls")].some(overflows)) tooLarge = pixels;
      else fits = pixels;
    }
    page.style.fontSize = `${fits}px`;
  }

  /** @param {boolean} on */
  #show(on) {
    this.page.classList.toggle("projected", on);
    this.fit();
    this.redraw();
  }
}
