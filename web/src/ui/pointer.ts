let press: Promise<void> | undefined;
let release: (() => void) | undefined;

function beginPress(): void {
  press ??= new Promise((resolve) => (release = resolve));
}

function endPress(): void {
  release?.();
  press = release = undefined;
}

addEventListener("mousedown", beginPress, { capture: true });

// A press that opens a menu or starts a drag has no mouseup, so what comes after it must do.
for (const type of ["mouseup", "contextmenu", "dragstart", "input", "keydown"])
  addEventListener(type, endPress, { capture: true });
addEventListener("mousemove", ({ buttons }) => buttons === 0 && endPress(), { capture: true });

export function isClicking(): boolean {
  return !!press;
}

export async function clickEnded(): Promise<void> {
  await press;
}
