const LEAST_GAP_MS = 100;

/**
 * Makes a task safe to ask for at any rate: calls during a run lead to one more run after it.
 * @param {() => Promise<unknown>} task
 * @param {AbortSignal} [signal]
 * @param {number} gapMs
 */
export function paced(task, signal, gapMs = LEAST_GAP_MS) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted && !signal?.aborted) {
        wanted = false;
        await task();
        await new Promise((resolve) => setTimeout(resolve, gapMs));
      }
    } finally {
      running = false;
    }
  };
}

/**
 * Repeats a task while the page is in sight.
 * @param {number} ms
 * @param {() => unknown} task
 * @param {AbortSignal} signal
 */
export function every(ms, task, signal) {
  if (signal.aborted) return;
  const timer = setInterval(() => document.hidden || task(), ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
