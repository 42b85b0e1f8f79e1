export function isFocusLost(): boolean {
  return document.activeElement === document.body;
}

/** Does some work. If that moves or removes what has the focus, the focus goes back to it, or to the nearest thing around it. */
export async function keepingFocus<T>(work: () => Promise<T>): Promise<T> {
  const around: HTMLElement[] = [];
  for (let at = document.activeElement; at instanceof HTMLElement; at = at.parentElement?.closest("[tabindex]") ?? null)
    around.push(at);
  try {
    return await work();
  } finally {
    requestAnimationFrame(() => {
      // A field looks after its own focus.
      if (isFocusLost() && !around[0]?.matches("textarea")) around.find(({ isConnected }) => isConnected)?.focus();
    });
  }
}
