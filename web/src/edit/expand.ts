import type { Call, Definition, Item, State } from "../model";
import { type Branch, type Entry, type Exit, grow } from "../outline/branch";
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

/** The outline of a definition, with its links expanded. */
export function expand(top: Definition | undefined, definitions: Definition[], open: (id: string) => void): Map<string, Row> {
  const all = new Map<string, Row>();
  const add = (definition: Definition, caller: Row | undefined, callers: Definition[]) => {
    const root = !caller ? "Root" : caller.parent ? `${caller.key}.${definition.name}` : definition.name;
    const keyOf = (id: string) => (id === "Root" ? root : caller ? `${root}.${id}` : id);
    const rows: Row[] = [];
    for (const state of definition.states) {
      const row = grow(all, {
        key: keyOf(state.id),
        name: caller && state.parent < 0 ? definition.name : state.name,
        parent: rows[state.parent] ?? caller,
        select: state.select,
        group: state.word === "Group",
        disabled: state.items.some(({ kind }) => kind === "Disabled"),
        linked: !!caller && state.parent < 0,
        entries: state.items.flatMap((item) => entryOf(item, definitions, open) ?? []),
        exits: [],
        source: () => state.items.map(sourceOf).join("\n"),
        of: { definition, state, keyOf, identity: `${caller?.of.identity ?? ""}/${state.key}` },
      });
      rows.push(row);
      const linked = definitions.find(({ id }) => state.items.some(({ link }) => link === id));
      if (linked && !callers.includes(linked) && all.size < mostStates) add(linked, row, [...callers, linked]);
    }
    for (const row of rows) row.exits = row.of.state.items.flatMap((item) => exitsOf(row, item));
  };
  if (top) add(top, undefined, [top]);
  return all;
}

function argumentsOf(call: Call | undefined): string {
  return call?.args.map(({ text }) => text).join(", ") ?? "";
}

function sourceOf({ kind, name = "", text = "", calls, nodes = [] }: Item): string {
  const fields = nodes.flatMap(({ type, options = [], fields }) => [type, ...options, ...fields.map((field) => field.text)]);
  const word = kind === "Transition" || kind === "Other" || kind === "Variable" ? "" : kind;
  return [word, name, text, ...fields, calls.map((call) => `${call.word}(${argumentsOf(call)})`).join(".")].join("\n");
}

function entryOf(item: Item, definitions: Definition[], open: (id: string) => void): Entry | undefined {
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
    case "Variable":
      return { kind: "variable", code: code ? `${item.name ?? ""} := ${code}` : item.name };
    case "Link":
      return {
        kind: "link",
        label: definitions.find(({ id }) => id === item.link)?.name,
        code,
        open: () => open(item.link ?? ""),
      };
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

function exitsOf(row: Row, item: Item): Exit[] {
  const { keyOf } = row.of;
  const requests = (item.mentions ?? []).map((id, i) => ({
    id: -1 - item.lines[0] * 100 - i,
    trigger: "request",
    code: item.nodes?.[0]?.type ?? "",
    label: lastName(id),
    targets: [keyOf(id)],
  }));
  const [trigger, ...rest] = item.calls;
  if (item.kind !== "Transition" || !trigger) return requests;
  const last = rest.at(-1);
  const clauses = rest.map(clauseOf);
  const later = last?.word === "NextSelectable" ? row.parent?.children.slice(row.position + 1).map(({ key }) => key) : undefined;
  const label =
    item.target && !later
      ? lastName(item.target)
      : (endings[last?.word ?? ""]?.label ?? (wordNamed(last?.word)?.role === "destination" ? argumentsOf(last) : "nowhere"));
  const code = brief([argumentsOf(trigger), ...clauses].join(" ").trim());
  return [
    {
      id: item.index,
      trigger: triggers[trigger.word] ?? "",
      code,
      label,
      targets: later ?? (item.target ? [keyOf(item.target)] : []),
    },
    ...requests,
  ];
}
