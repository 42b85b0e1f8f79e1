import { signal } from "@preact/signals";
import { ask, Refusal } from "../api";
import type { Edited, EditRequest, Op, Tree } from "../model";
import { keepingFocus } from "../ui/focus";
import { tell } from "../ui/overlays";
import { clickEnded } from "../ui/pointer";
import { load, openDefinition, project } from "./store";
import { find, type Found, type Subject } from "./subject";

/** How many edits have yet to be written and shown. */
export const pending = signal(0);

/** How many have yet to be generated, for which no later edit waits. */
export const generating = signal(0);

/** An op, or a way to work it out from its subject as that is when its turn comes. There may be nothing left to do. */
export type Intent = Op | ((now: Found) => Op | undefined);

/** How often an edit is tried while its file keeps changing under it. */
const mostTries = 4;

let queue: Promise<unknown> = Promise.resolve();

/** Does some work once all that the user asked for earlier is done. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  pending.value++;
  tell("");
  // An answer can move the page's parts, and a click is lost if its button moves before it ends.
  const result = Promise.all([queue, clickEnded()])
    .then(() => keepingFocus(work))
    .finally(() => pending.value--);
  queue = result.catch(() => undefined);
  return result;
}

async function show({ revision }: Edited): Promise<void> {
  if (revision > (project.value?.revision ?? 0)) await load();
}

/** Sends a change, and resolves once the page shows the result. */
async function send(path: string, body: object): Promise<Edited> {
  const edited = await ask<Edited>(path, body);
  generating.value++;
  ask<Edited>("generate", {})
    .then(show) // generating finds problems too, so until they show it is too soon to say that there are none
    .catch(tell)
    .finally(() => generating.value--);
  await show(edited);
  return edited;
}

/** Makes an edit whose turn it is. It returns the subject as that was just before. */
export async function write(subject: Subject, title: string, intent: Intent): Promise<Found> {
  for (let tries = 1; ; tries++) {
    const now = find(subject);
    if (!now) throw new Error(`cannot ${title}: its place is no longer in the file`);
    const op = typeof intent === "function" ? intent(now) : intent;
    try {
      if (op) await send("edit", { ...now.place, ...op, title, version: now.definition.version } satisfies EditRequest);
      return now;
    } catch (cause) {
      if (!(cause instanceof Refusal && cause.status === 409) || tries === mostTries) throw cause;
      await load();
    }
  }
}

export function isEditable({ definition }: Subject): boolean {
  return !definition.readOnly && !definition.stale;
}

/** Makes an edit, or throws the reason why not. */
export function edit(subject: Subject, title: string, intent: Intent): Promise<Found> {
  return inTurn(() => write(subject, title, intent));
}

/** Makes an edit, and tells the user if it is refused. It says whether it was made. */
export function attempt(subject: Subject, title: string, intent: Intent): Promise<boolean> {
  return edit(subject, title, intent).then(
    () => true,
    (cause: unknown) => {
      tell(cause);
      return false;
    },
  );
}

export function travel(direction: "undo" | "redo"): Promise<void> {
  return inTurn(async () => {
    const offer = project.value?.[direction];
    if (!offer) return;
    await send(direction, {}).catch((cause: unknown) =>
      tell(cause instanceof Refusal ? `cannot ${direction} “${offer.title}”: ${cause.message}` : cause),
    );
  });
}

export async function newTree(tree: Tree): Promise<void> {
  openDefinition((await inTurn(() => send("new", tree))).definition ?? "");
}

/** Generates from the source as it is. */
export async function generate(): Promise<void> {
  await inTurn(() => send("output", {})).catch(tell);
}
