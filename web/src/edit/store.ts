import { batch, computed, signal } from "@preact/signals";
import { messageOf, Refusal, request } from "../api";
import type { Content, Location, Problem } from "../model";
import { OutlineView } from "../outline/branch";
import { racing } from "../ui/VirtualList";
import { expand, type Row } from "./expand";

type Revised = Content & { revision: number };

export const project = signal<Revised | undefined>(undefined);

/** Why the server cannot be reached, or "". */
export const disconnected = signal("");

const openId = signal(sessionStorage.getItem("tree") ?? "");

export const definition = computed(() => {
  const trees = project.value?.trees ?? [];
  return trees.find(({ id }) => id === openId.value) ?? trees.find(({ subtree }) => !subtree) ?? trees[0];
});

export const outline = new OutlineView(computed(() => expand(definition.value, project.value?.trees ?? [], openDefinition)));

let settled: Row | undefined;

/** The state whose details and source are shown: the picked one, once the keyboard has come to rest on it. */
export const detailed = computed(() => (racing.value ? settled : (settled = outline.picked.value)));

export const lowerPane = signal<"Source" | "Problems">("Source");

/** A line to show in the source pane, for as long as the same state stays picked. */
export const revealed = signal<(Location & { picked?: string }) | undefined>(undefined);

const problemsByState = computed(() => {
  const found = new Map<string, Problem[]>();
  for (const problem of project.value?.problems ?? []) {
    const key = `${problem.definition ?? ""} ${problem.state ?? ""}`;
    found.set(key, [...(found.get(key) ?? []), problem]);
  }
  return found;
});

export function problemsIn(definitionId: string, stateId: string): Problem[] {
  return problemsByState.value.get(`${definitionId} ${stateId}`) ?? [];
}

export function openDefinition(id: string): void {
  if (id === definition.value?.id) return;
  sessionStorage.setItem("tree", id);
  batch(() => {
    openId.value = id;
    revealed.value = undefined;
    outline.reset();
  });
}

export function reveal({ file, line }: Location): void {
  revealed.value = { file, line, picked: outline.picked.value?.key };
  lowerPane.value = "Source";
}

/** A row of an earlier outline, as it is in this one. */
export function rowNow(row: Row): Row | undefined {
  return [...outline.all.value.values()].find(({ of }) => of.identity === row.of.identity);
}

/** Fetches the project, waiting for a revision after the one given, if any. */
export async function load(after = 0): Promise<void> {
  const response = await request(`trees?after=${after}`);
  if (response.status === 204) return;
  const loaded = (await response.json()) as Revised;
  if (loaded.revision <= (project.value?.revision ?? 0)) return;
  const picked = outline.picked.value;
  batch(() => {
    project.value = loaded;
    const moved = picked && rowNow(picked);
    if (moved && moved.key !== picked.key) outline.pick(moved.key);
  });
}

/** Keeps the project up to date for as long as the page lives. */
export async function follow(): Promise<void> {
  for (;;) {
    try {
      await load(disconnected.value ? 0 : project.value?.revision);
      disconnected.value = "";
    } catch (error) {
      disconnected.value =
        error instanceof Refusal
          ? messageOf(error)
          : "stgen studio has stopped; start it again, and open the address that it prints";
      if (error instanceof Refusal) return;
      await new Promise((wake) => setTimeout(wake, 2000));
    }
  }
}
