import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../api";
import { tell } from "../ui/overlays";
import { lastName } from "../words";
import { transitionText } from "./describe";
import { client, command, inTurn, isRecording, only } from "./program";
import type { Tree } from "./shape";
import { tracks } from "./store";

export interface Breakpoint {
  on: "entered" | "exited" | "taken";
  tree: string;
  state: string;
  /** A transition is known by its text, since the program may come back with other ids. */
  text?: string;
  /** Its id, for a program too old to go by the text. */
  transition?: number;
  label: string;
}

export const breakpoints = signal<Breakpoint[]>([]);

/** The client to which the program has last confirmed the list. */
const armedFor = signal("");

export function onState(tree: Tree, state: string, on: "entered" | "exited"): Breakpoint {
  return { on, tree: tree.shape.name, state, label: `${on === "entered" ? "Entering" : "Leaving"} ${lastName(state)}` };
}

export function onTransition(tree: Tree, state: string, transition: number): Breakpoint {
  const text = tree.states.get(state)?.of.transitions?.find(({ id }) => id === transition)?.text;
  const label = `${lastName(state)} ${transitionText(tree, transition)}`;
  return { on: "taken", tree: tree.shape.name, state, text, transition, label };
}

function isSame(a: Breakpoint, b: Breakpoint): boolean {
  return a.on === b.on && a.tree === b.tree && a.state === b.state && a.text === b.text;
}

export function isSet(breakpoint: Breakpoint): boolean {
  return breakpoints.value.some((other) => isSame(other, breakpoint));
}

/** The trees that the program has described since it last started. */
const trees = computed(() => [...new Set(tracks.value.filter(({ superseded }) => !superseded).map(({ tree }) => tree))]);

/** Says why a breakpoint cannot fire as things are, or is "". */
export function hindrance({ tree, state, text }: Breakpoint): string {
  const known = trees.value.filter(({ shape }) => shape.name === tree);
  const fits = ({ states }: Tree) => (text ? states.get(state)?.of.transitions?.some((t) => t.text === text) : states.has(state));
  if (known.length > 0 && !known.some(fits)) return "no longer in the tree";
  if (!isRecording.value) return "off until you record";
  if (armedFor.value !== client.value) return "not yet set";
  return only.value && only.value.tree !== tree ? "its tree is not recorded" : "";
}

/** Edits the list. While it records, the page shows the result only once the program has it. */
function edit(change: (list: Breakpoint[]) => Breakpoint[]): Promise<void> {
  return inTurn(async () => {
    const [list, to] = [change(breakpoints.value), client.value];
    try {
      if (to) await command("breakpoints", { method: "PUT", body: { breakpoints: list, lenient: true } });
    } catch (cause) {
      if (to === client.value) {
        tell(`Cannot set the breakpoints: ${messageOf(cause)}`);
        return;
      }
    }
    batch(() => {
      breakpoints.value = list;
      armedFor.value = to;
    });
  });
}

/** Gives the whole list to a new stream. */
export function arm(): Promise<void> {
  return edit((list) => list);
}

export function toggle(breakpoint: Breakpoint): Promise<void> {
  return edit((list) => (isSet(breakpoint) ? list.filter((other) => !isSame(other, breakpoint)) : [...list, breakpoint]));
}

export function breakpointsOf(tree: Tree, state: string): Breakpoint[] {
  return breakpoints.value.filter((breakpoint) => breakpoint.tree === tree.shape.name && breakpoint.state === state);
}

/** Removes all of a state's breakpoints or, if it has none, breaks on its entry. */
export function toggleAll(tree: Tree, state: string): Promise<void> {
  return edit((list) => {
    const set = breakpointsOf(tree, state);
    return set.length > 0 ? list.filter((other) => !set.includes(other)) : [...list, onState(tree, state, "entered")];
  });
}
