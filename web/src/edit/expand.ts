import type { Call, Definition, Item, Named, State } from "../model";
import { type Branch, type Entry, type Exit, grow, wayOutEntry } from "../outline/branch";
import { brief, endings, lastName, triggers, wordNamed } from "../words";

/** Where a row of the outline is written. */
export interface Written {
  definition: Definition;
  state: State;
  /** It stays the same while the state, or one that links to it, is renamed or moved. */
  identity: string;
  /** Gives the key of another state of the same function, in the same link. */
  keyOf: (stateId: string) => string;
}

export type Row = Branch<Written>;

/** stgen refuses a larger tree, so links stop being expanded here. */
const mostStates = 65_534;

/** What a name stands for in one link: a definition, or the key of a state. It is empty for a parameter that nothing passes. */
interface Meaning {
  definition?: Definition;
  key?: string;
}

type Resolve = (named: Named | undefined) => Meaning;

/** The outline of a definition, with its links expanded. */
export function expand(top: Definition | undefined, definitions: Definition[], open: (id: string) => void): Map<string, Row> {
  const all = new Map<string, Row>();
  const add = (definition: Definition, caller: Row | undefined, passed: Meaning[], callers: string[]) => {
    // It is recursion only if a function is reached again with the same subtrees passed.
    const call = [definition.id, ...passed.map((meaning) => meaning.definition?.id ?? "")].join(" ").trim();
    if (callers.includes(call) || all.size >= mostStates) return;
    const root = !caller ? "Root" : caller.parent ? `${caller.key}.${definition.name}` : definition.name;
    const keyOf = (id: string) => (id === "Root" ? root : caller ? `${root}.${id}` : id);
    const resolve: Resolve = ({ param, state, definition: id } = {}) =>
      param
        ? (passed[definition.params?.findIndex(({ name }) => name === param) ?? -1] ?? {})
        : { key: state && keyOf(state), definition: id ? definitions.find((other) => other.id === id) : undefined };
    const rows: Row[] = [];
    for (const state of definition.states) {
      const parent = rows[state.parent];
      const row = grow(all, {
        key: keyOf(state.id),
        name: caller && state.parent < 0 ? definition.name : state.name,
        parent: parent ?? caller,
        select: state.select,
        group: state.word === "Group",
        region: state.word === "Region",
        wayOut: !!parent && itemOf(parent.of.state, "LeaveVia")?.names.state === state.id,
        disabled: !!itemOf(state, "Disabled"),
        linked: !!caller && state.parent < 0,
        entries: state.items.flatMap((item) => entryOf(item, resolve, open) ?? []),
        exits: [],
        source: () => state.items.map(sourceOf).join("\n"),
        of: { definition, state, keyOf, identity: `${caller?.of.identity ?? ""}/${state.key}` },
      });
      rows.push(row);
      const link = itemOf(state, "Link");
      const linked = link && resolve(link.names).definition;
      if (linked) add(linked, row, link.calls[0]?.args.map(({ passes }) => resolve(passes)) ?? [], [...callers, call]);
    }
    for (const row of rows) row.exits = row.of.state.items.flatMap((item) => exitsOf(row, item, resolve));
    for (const row of rows) for (const item of row.of.state.items) lend(row, item, resolve, all);
  };
  if (top) add(top, undefined, [], []);
  return all;
}

export function itemOf(state: State, kind: string): Item | undefined {
  return state.items.find((item) => item.kind === kind);
}

function argumentsOf(call: Call | undefined): string {
  return call?.args.map(({ text }) => text).join(", ") ?? "";
}

function sourceOf({ kind, name = "", text = "", calls, nodes = [] }: Item): string {
  const fields = nodes.flatMap(({ type, options = [], fields }) => [type, ...options, ...fields.map((field) => field.text)]);
  const word = kind === "Transition" || kind === "Other" || kind === "Variable" ? "" : kind;
  return [word, name, text, ...fields, calls.map((call) => `${call.word}(${argumentsOf(call)})`).join(".")].join("\n");
}

function entryOf(item: Item, resolve: Resolve, open: (id: string) => void): Entry | undefined {
  const [node] = item.nodes ?? [];
  const code = brief(argumentsOf(item.calls[0]));
  switch (item.kind) {
    case "Task":
    case "GlobalTask":
    case "Evaluator": {
      const set = node?.fields.filter(({ text }) => text).map(({ name, text }) => `${lastName(name)}: ${text}`);
      return {
        kind: item.kind === "Evaluator" ? "evaluator" : "task",
        label: node?.type.replace(/^\w+\./, ""),
        code: brief(set?.join(", ") ?? ""),
      };
    }
    case "EnterOn":
      return { kind: "event", label: code };
    case "Utility":
      return { kind: "utility", code: brief(item.calls[0]?.args.map(({ text }) => text).join(" × ") ?? "") };
    case "Variable": {
      const wrapper = item.calls[0]?.word;
      return { kind: "variable", code: code ? `${item.name ?? ""} := ${wrapper ? `${wrapper}(${code})` : code}` : item.name };
    }
    case "Link": {
      const { definition } = resolve(item.names);
      return { kind: "link", label: definition?.name ?? item.names.param, code, open: definition && (() => open(definition.id)) };
    }
    case "LeaveVia":
      return wayOutEntry(item.names.state ?? code);
  }
  const look = wordNamed(item.kind)?.look;
  return look && { kind: look, code };
}

function clauseOf(call: Call): string {
  const code = argumentsOf(call);
  switch (call.word) {
    case "Do":
      return "do";
    case "FailTreeWith":
      return `with cause ${code}`;
    case "Priority":
      return `priority ${code.replace(/^\w+\./, "")}`;
    case "Where":
      return `where ${/return\s+(.*?)\s*\}$/s.exec(code)?.[1] ?? code}`;
  }
  const { role, namesState, label = "" } = wordNamed(call.word) ?? {};
  if (role === "destination") return namesState ? label : code;
  return `${call.word.toLowerCase()} ${code}`.trim();
}

function exitsOf(row: Row, item: Item, resolve: Resolve): Exit[] {
  const requests = (item.mentions ?? []).map((id, i) => ({
    id: -1 - item.lines[0] * 100 - i,
    trigger: item.kind === "Link" ? "passes" : "request",
    code: item.nodes?.[0]?.type ?? "",
    label: lastName(id),
    targets: [row.of.keyOf(id)],
  }));
  if (item.kind !== "Transition") return requests;
  const exit = exitOf(row, item.key, item.calls, resolve(item.names).key);
  return [item.calls.some(isFrom) ? { ...exit, lent: true } : exit, ...requests];
}

function isFrom({ word }: Call): boolean {
  return word === "From";
}

/** Gives a transition to the states that its From names, after their own. */
function lend(lender: Row, item: Item, resolve: Resolve, all: Map<string, Row>): void {
  for (const { state, target } of item.from ?? []) {
    const row = all.get(lender.of.keyOf(state));
    const calls = item.calls.filter((call) => !isFrom(call));
    row?.exits.push({ ...exitOf(row, item.key, calls, resolve({ ...item.names, state: target }).key), lender: lender.key });
  }
}

function exitOf(row: Row, id: number, [trigger, ...rest]: Call[], target: string | undefined): Exit {
  const last = rest.at(-1);
  const { role, namesParam } = wordNamed(last?.word) ?? {};
  const later = last?.word === "NextSelectable" ? row.parent?.children.slice(row.position + 1).map(({ key }) => key) : undefined;
  const unresolved = endings[last?.word ?? ""]?.label ?? (role === "destination" ? argumentsOf(last) : "nowhere");
  return {
    id,
    trigger: triggers[trigger?.word ?? ""] ?? "",
    code: brief([argumentsOf(trigger), ...(namesParam ? rest.slice(0, -1) : rest).map(clauseOf)].join(" ").trim()),
    label: target && !later ? lastName(target) : unresolved,
    targets: later ?? (target ? [target] : []),
  };
}
