import { type Entry, type Exit, grow, isParallel, pathTo, wayOutEntry } from "../outline/branch";
import { brief, endings, lastName, triggers, wordNamed } from "../words";
import type { Shape, ShapeState, ShapeTransition } from "./format";
import type { TracedState } from "./moment";

const deepest = 64;

/** A tree as a trace describes it. */
export class Tree {
  readonly states = new Map<string, TracedState>();
  readonly exits = new Map<number, Exit>();
  readonly steps = new Map<number, string>();
  /** Each state's lane in the timeline. States that can be active together never share one. */
  readonly lanes = new Map<TracedState, number>();
  readonly hasRegions: boolean;

  constructor(readonly shape: Shape) {
    for (const of of shape.states) {
      const { path, traits, select = "InOrder" } = of;
      const parent = this.states.get(of.parent ?? "");
      if (!path || this.states.has(path) || (parent ? parent.depth + 1 >= deepest : path !== "Root"))
        throw new Error("its states do not form a tree");
      const [has, exits] = [(trait: string) => !!traits?.includes(trait), of.transitions?.map(exitOf) ?? []];
      const linked = has("SubtreeRoot") || has("LinkedRoot");
      grow(this.states, {
        key: path,
        name: lastName(path),
        parent,
        select,
        group: has("Group"),
        region: has("Region"),
        wayOut: has("WayOut"),
        disabled: has("Disabled"),
        linked,
        entries: entriesOf(of),
        exits,
        of,
      });
      for (const exit of exits) this.exits.set(exit.id, exit);
      for (const { id = 0, name = "" } of of.steps ?? []) this.steps.set(id, name);
      if (has("WayOut")) parent?.entries.push(wayOutEntry(path));
    }
    this.hasRegions = [...this.states.values()].some(({ region }) => region);
    const root = this.states.get("Root");
    if (root) this.place(root, 0);
  }

  /** Puts a state in a lane, and its children below it: regions one under another. It returns the next free lane. */
  private place(state: TracedState, lane: number): number {
    this.lanes.set(state, lane);
    return state.children.reduce(
      (free, child) => Math.max(free, this.place(child, isParallel(state) ? free : lane + 1)),
      lane + 1,
    );
  }

  /** Some leaves and all the states above them, each after its parent. */
  activeStates(leaves: string[]): Set<TracedState> {
    return new Set(leaves.flatMap((leaf) => pathTo(this.states.get(leaf))));
  }
}

export function stepKind(kind: string | undefined): Entry["kind"] {
  return kind === "task" || kind === "evaluator" || kind === "condition" ? kind : kind === "payload" ? "event" : "variable";
}

function entriesOf({ enterOn, enterIf, tags, steps }: ShapeState): Entry[] {
  const nodes = steps?.filter(({ kind }) => kind === "task" || kind === "evaluator") ?? [];
  return [
    ...(enterOn ? [{ kind: "event", label: enterOn } as const] : []),
    ...(enterIf ?? []).map((code) => ({ kind: "condition", code: brief(code) }) as const),
    ...(tags ?? []).map((tag) => ({ kind: "tag", code: JSON.stringify(tag) }) as const),
    ...nodes.map(({ kind, name }) => ({ kind: stepKind(kind), label: name })),
  ];
}

function exitOf(t: ShapeTransition): Exit {
  const clauses = [
    t.event,
    t.tag && JSON.stringify(t.tag),
    t.delegate,
    ...(t.if ?? []).map((condition) => `if ${condition}`),
    t.with?.length && `(${t.with.join(", ")})`,
    wordNamed(t.to)?.namesState && wordNamed(t.to)?.label,
  ];
  const label = t.target && t.to !== "NextSelectable" ? lastName(t.target) : (endings[t.to ?? ""]?.label ?? t.to ?? "");
  const trigger = t.on && Object.hasOwn(triggers, t.on) ? triggers[t.on] : t.on;
  return {
    id: t.id ?? 0,
    trigger: trigger ?? "",
    code: brief(clauses.filter(Boolean).join(" ")),
    label,
    targets: t.target ? [t.target] : [],
  };
}
