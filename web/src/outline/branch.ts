import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Look } from "../model";
import { hueOf, lastName } from "../words";

/** One line in the middle column: a condition, a node or a link. */
export interface Entry {
  kind: Look;
  label?: string;
  code?: string;
  open?: () => void;
}

export function wayOutEntry(path: string): Entry {
  return { kind: "wayOut", label: lastName(path), code: "way out" };
}

/** One transition. */
export interface Exit {
  id: number;
  trigger: string;
  code: string;
  /** Where it leads, in a word. */
  label: string;
  /** The keys of the states that it can select. */
  targets: string[];
  /** It is written here with From, and so only the states that it names have it. */
  lent?: boolean;
  /** The key of the state in which it is so written. */
  lender?: string;
}

/** A state in an outline, with links expanded. Its key is its path. */
export interface Branch<T = unknown> {
  key: string;
  name: string;
  select: string;
  group: boolean;
  region: boolean;
  /** Its parent is left only through it. */
  wayOut: boolean;
  disabled: boolean;
  /** It is the root of a link. */
  linked: boolean;
  entries: Entry[];
  exits: Exit[];
  /** What a search finds besides what the row shows. */
  source?: () => string;
  of: T;
  parent?: Branch<T>;
  children: Branch<T>[];
  depth: number;
  hue: number;
  /** Its place among its siblings. */
  position: number;
}

/** Adds a branch below its parent. Each child of the root, and each region, has a hue, which those below it share. */
export function grow<T>(
  all: Map<string, Branch<T>>,
  fields: Omit<Branch<T>, "children" | "depth" | "hue" | "position">,
): Branch<T> {
  const { parent } = fields;
  const position = parent?.children.length ?? 0;
  const branch = {
    ...fields,
    children: [],
    position,
    depth: (parent?.depth ?? -1) + 1,
    hue: !parent?.parent ? hueOf(position) : fields.region ? hueOf(position, parent.hue) : parent.hue,
  };
  parent?.children.push(branch);
  all.set(branch.key, branch);
  return branch;
}

/** A branch and those above it, from the root down. */
export function pathTo<T>(branch: Branch<T> | undefined): Branch<T>[] {
  const path = [];
  for (let above = branch; above; above = above.parent) path.push(above);
  return path.reverse();
}

/** Says whether its children are regions, and so are all active with it. */
export function isParallel(branch: Branch): boolean {
  return !!branch.children[0]?.region;
}

/** The innermost region that holds a branch, or else the root. */
export function regionOf<T>(branch: Branch<T>): Branch<T> {
  return branch.region || !branch.parent ? branch : regionOf(branch.parent);
}

export interface Route<T> {
  from: Branch<T>;
  exit: Exit;
}

/** The transitions that can fire while a state is active, nearest first, and those that lead to it. */
export function routesOf<T>(all: Map<string, Branch<T>>, branch: Branch<T>): { out: Route<T>[]; into: Route<T>[] } {
  const routes = (from: Branch<T>) => from.exits.filter(({ lent }) => !lent).map((exit) => ({ from, exit }));
  const leadsHere = (exit: Exit) => exit.targets.includes(branch.key);
  const into = [...all.values()]
    .filter(({ exits }) => exits.some(leadsHere))
    .flatMap((from) => routes(from).filter(({ exit }) => leadsHere(exit)));
  return { out: pathTo(branch).reverse().flatMap(routes), into };
}

export const lineHeight = 22;
export const mostLines = 6;
const rowPadding = 11;
const indent = 16;
const letterWidth = 9;

function textOf(branch: Branch): string {
  const entries = branch.entries.map(({ label = "", code = "" }) => `${label} ${code}`);
  const exits = branch.exits.map(({ trigger, code, label }) => [trigger, code, label].filter(Boolean).join(" "));
  return [branch.name, ...entries, ...exits, branch.source?.()].join("\n").toLowerCase();
}

/** What of a tree is picked, searched for and folded, and so which rows show. */
export class OutlineView<T> {
  readonly query = signal("");
  private readonly pickedKey = signal("");
  private readonly folds = signal(new Map<string, boolean>());

  constructor(readonly all: ReadonlySignal<Map<string, Branch<T>>>) {}

  /** The picked state or, if that has gone, the nearest above it. */
  readonly picked = computed(() => {
    let key = this.pickedKey.value;
    while (key && !this.all.value.has(key)) key = key.slice(0, Math.max(0, key.lastIndexOf(".")));
    return this.all.value.get(key || "Root");
  });

  readonly routes = computed(() => (this.picked.value ? routesOf(this.all.value, this.picked.value) : { out: [], into: [] }));

  private readonly texts = computed(() => new Map([...this.all.value.values()].map((branch) => [branch, textOf(branch)])));

  readonly matches = computed(() => {
    const wanted = this.query.value.trim().toLowerCase();
    const fits = (branch: Branch<T>) =>
      this.texts.value.get(branch)?.includes(wanted) === true ||
      (wanted.includes(".") && branch.key.toLowerCase().endsWith(wanted));
    return wanted ? new Set([...this.all.value.values()].filter(fits)) : undefined;
  });

  readonly rows = computed(() => {
    const kept = this.matches.value && new Set([...this.matches.value].flatMap(pathTo));
    const branches: Branch<T>[] = [];
    const tops = [0];
    const visit = (branch: Branch<T>) => {
      if (kept && !kept.has(branch)) return;
      const lines = Math.min(mostLines, Math.max(1, branch.entries.length, branch.exits.length));
      branches.push(branch);
      tops.push((tops.at(-1) ?? 0) + lines * lineHeight + rowPadding);
      if (this.isOpen(branch)) branch.children.forEach(visit);
    };
    const root = this.all.value.get("Root");
    if (root) visit(root);
    const widest = branches.reduce((most, { depth, name }) => Math.max(most, depth * indent + name.length * letterWidth), 0);
    return { branches, tops, widest, index: new Map(branches.map((branch, i) => [branch, i])) };
  });

  /** Links start folded. A search shows all that it finds. */
  isOpen(branch: Branch<T>): boolean {
    return !!this.matches.value || (this.folds.value.get(branch.key) ?? !branch.children[0]?.linked);
  }

  setOpen(branches: Branch<T>[], open: boolean): void {
    const changing = branches.filter((branch) => (this.folds.value.get(branch.key) ?? !branch.children[0]?.linked) !== open);
    if (changing.length > 0)
      this.folds.value = new Map([...this.folds.value, ...changing.map(({ key }) => [key, open] as const)]);
  }

  /** Picks a state, and sees that its row shows. */
  pick(key: string): void {
    this.pickedKey.value = key;
    const branch = this.picked.value;
    if (!branch) return;
    this.setOpen(pathTo(branch.parent), true);
    if (!this.rows.value.index.has(branch)) this.query.value = "";
  }

  /** The index of a state's row or, if that is hidden, of the nearest above it. */
  rowOf(branch: Branch<T> | undefined): number {
    return branch ? (this.rows.value.index.get(branch) ?? this.rowOf(branch.parent)) : -1;
  }

  reset(): void {
    this.query.value = this.pickedKey.value = "";
    this.folds.value = new Map();
  }
}
