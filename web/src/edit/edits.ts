import { signal } from "@preact/signals";
import { ask, request } from "../api";
import type { Op } from "../model";
import { tell } from "../ui/overlays";
import type { Written } from "./expand";
import { load, openDefinition, project } from "./store";

interface Edited {
  revision: number;
  version: string;
  definition?: string;
}

/** How many edits have yet to be written and shown. */
export const pending = signal(0);

/** How many have yet to be generated, for which no later edit waits. */
export const generating = signal(0);

/** These leave each state and item where it was, so an edit that was begun before one of them is still good after it. */
const keepsPlaces = new Set(["set", "name", "add", "addState", "addCall", "setOption", "setSelect", "setGroup"]);

/** From each version of a file to the one that such an edit made of it. */
const successors = new Map<string, string>();

let queue: Promise<unknown> = Promise.resolve();

/** Sends changes one at a time, and resolves once the page shows the result. */
function send(path: string, body: () => object): Promise<Edited> {
  pending.value++;
  const result = queue
    .then(async () => {
      const edited = await ask<Edited>(path, body());
      generating.value++;
      request("generate", { method: "POST" })
        .catch(tell)
        .finally(() => generating.value--);
      if (edited.revision > (project.value?.revision ?? 0)) await load();
      tell("");
      return edited;
    })
    .finally(() => pending.value--);
  queue = result.catch(() => undefined);
  return result;
}

/** Follows this page's own edits from the version that the user saw. Anyone else's change leaves it short, to be refused. */
function latestOwn(seen: string, definitionId: string): string {
  const current = project.value?.trees.find(({ id }) => id === definitionId)?.version;
  let version = seen;
  for (let steps = successors.size; version !== current && steps > 0; steps--) version = successors.get(version) ?? version;
  return version;
}

export function isEditable({ definition }: Written): boolean {
  return !definition.readOnly && !definition.stale;
}

/** Makes an edit to a state as the user saw it, or throws the reason why not. */
export async function edit({ definition, state }: Written, title: string, op: Op): Promise<void> {
  let version = definition.version;
  const edited = await send("edit", () => {
    version = latestOwn(version, definition.id);
    return { ...op, title, version, definition: definition.id, state: state.id };
  });
  if (keepsPlaces.has(op.action)) successors.set(version, edited.version);
}

/** Makes an edit, and tells the user if it is refused. It says whether it was made. */
export function attempt(written: Written, title: string, op: Op): Promise<boolean> {
  return edit(written, title, op).then(
    () => true,
    (cause: unknown) => {
      tell(cause);
      return false;
    },
  );
}

export async function travel(direction: "undo" | "redo"): Promise<void> {
  if (project.value?.[direction]) await send(direction, () => ({})).catch(tell);
}

export async function newTree(tree: {
  package: string;
  name: string;
  subtree: boolean;
  context: string;
  params: string;
}): Promise<void> {
  openDefinition((await send("new", () => tree)).definition ?? "");
}
