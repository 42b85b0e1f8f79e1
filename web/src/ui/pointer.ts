/** A press that opens a menu or starts a drag may never be seen to end. */
const longestClick = 1000;

let press: Promise<void> | undefined;

addEventListener(
  "mousedown",
  () => {
    const own = (press = new Promise<void>((end) => {
      addEventListener("mouseup", () => end(), { capture: true, once: true });
      setTimeout(end, longestClick);
    }).then(() => {
      if (press === own) press = undefined;
    }));
  },
  { capture: true },
);

export function isClicking(): boolean {
  return !!press;
}

export async function clickEnded(): Promise<void> {
  await press;
}
