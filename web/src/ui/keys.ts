import { useLayoutEffect } from "preact/hooks";

/** A key with its modifiers, as "Ctrl+Shift+z". Command counts as Ctrl. */
function chord(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const shifted = event.shiftKey && /^[a-z]/i.test(key);
  return [(event.ctrlKey || event.metaKey) && "Ctrl", event.altKey && "Alt", shifted && "Shift", key].filter(Boolean).join("+");
}

export type Keymap = Record<string, (() => unknown) | undefined>;

export function handleKey(event: KeyboardEvent, keymap: Keymap): void {
  const action = keymap[chord(event)];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  void action();
}

/** Handles keys anywhere on the page, except in dialogs and while text is being typed. */
export function usePageKeys(keymap: Keymap): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const typing =
        event.target instanceof Element && event.target.closest("dialog, textarea, select, input[type=text], input[type=search]");
      if (!typing) handleKey(event, keymap);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
