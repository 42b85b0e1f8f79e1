// The menus from which items are added to a state.
import { ask } from "../api";
import type { Op, Palette } from "../model";
import { openForm, tell } from "../ui/overlays";
import { type Choice, openPicker } from "../ui/picker";
import { endings, triggers } from "../words";
import { attempt, edit } from "./edits";
import type { Row } from "./expand";

export const kindNames: Record<string, string | undefined> = {
  Task: "task",
  GlobalTask: "global task",
  Evaluator: "evaluator",
  EnterIf: "condition",
  EnterOn: "entering event",
  Utility: "utility",
  Link: "link",
  Listen: "listener",
  Variable: "variable",
  Transition: "transition",
  Cooldown: "cooldown",
  TickEvery: "tick interval",
};

/** Puts the keyboard in what was just added: in a value that it still needs, if there is one. */
function focusAdded(kind: string, needsValue: boolean): void {
  requestAnimationFrame(() => {
    const card = [...document.querySelectorAll<HTMLElement>(`.card[data-kind="${kind}"]`)].at(-1);
    const field = card?.querySelector<HTMLElement>(needsValue ? "textarea" : ".missing textarea");
    card?.scrollIntoView({ block: "nearest" });
    if (!document.activeElement?.matches("textarea, dialog *")) field?.focus();
  });
}

export async function add(row: Row, kind: string, op: Partial<Op> = {}): Promise<void> {
  const needsValue = kind === "Transition" ? /Timeout|Event|Tag/.test(op.word ?? "") : !op.text;
  if (await attempt(row.of, `add ${kindNames[kind] ?? kind}`, { action: "add", kind, ...op })) focusAdded(kind, needsValue);
}

function breach(row: Row, kind: string, forbidden: string[]): string | undefined {
  const hasTask = row.of.state.items.some((item) => item.kind === "Task");
  const feature = { Evaluator: "Evaluators", EnterIf: "EnterConditions", Task: hasTask && "MultipleTasks" }[kind];
  return feature && forbidden.includes(feature) ? `This tree's schema forbids ${feature}.` : undefined;
}

/** Offers the node types of a kind that the schema allows. */
export async function openPalette(row: Row, kind: string, beside: Element): Promise<void> {
  const palette = await ask<Palette>("palette", { definition: row.of.definition.id }).catch(tell);
  if (!palette) return;
  const title = `Add ${kindNames[kind] ?? kind}`;
  const choices: Choice[] = (palette.entries[kind] ?? []).map(({ text, doc, typeParams }) => ({
    label: text,
    aside: typeParams && `[${typeParams.join(", ")}]`,
    detail: doc,
    choose: () => (typeParams ? askTypes(row, kind, text, typeParams) : add(row, kind, { text })),
  }));
  if (kind === "EnterIf" || kind === "Utility")
    choices.unshift({ label: "Expression", detail: "Any Go expression over what is in scope.", choose: () => add(row, kind) });
  const refusal = breach(row, kind, palette.forbidden);
  openPicker(
    title,
    beside,
    refusal ? [] : choices,
    refusal ?? `These packages have no ${kind === "Link" ? "other tree or subtree" : "such node type that the schema allows"}.`,
  );
}

function askTypes(row: Row, kind: string, type: string, params: string[]): void {
  openForm({
    title: `Type arguments of ${type}`,
    action: "Add",
    questions: params.map((name) => ({ name, label: name, placeholder: "string" })),
    submit: async (answer) => {
      await edit(row.of, `add ${type}`, { action: "add", kind, text: `${type}[${params.map(answer).join(", ")}]` });
      focusAdded(kind, false);
    },
  });
}

export function addVariable(row: Row): void {
  openForm({
    title: `New variable in ${row.name}`,
    action: "Add",
    questions: [{ name: "name", label: "Name" }],
    submit: async (answer) => {
      await edit(row.of, "add variable", { action: "add", kind: "Variable", text: answer("name") });
      focusAdded("Variable", true);
    },
  });
}

export function pickTrigger(beside: Element, choose: (word: string) => unknown): void {
  openPicker(
    "Trigger",
    beside,
    Object.entries(triggers).map(([word, label = ""]) => ({ label: `On ${label}`, aside: word, choose: () => choose(word) })),
  );
}

export function pickDestination(row: Row, beside: Element, choose: (word: string, target?: string) => unknown): void {
  const isLast = !row.parent?.children[row.position + 1];
  const others = Object.entries(endings).filter(([word]) => !(isLast && word.startsWith("Next")));
  openPicker("Destination", beside, [
    ...others.map(([word, ending]) => ({ label: word, aside: ending?.meaning, choose: () => choose(word) })),
    ...row.of.definition.states
      .filter(({ select }) => select !== "Unselectable")
      .map(({ id }) => ({ label: id, aside: "state", choose: () => choose("Goto", id) })),
  ]);
}

export function addTransition(row: Row, beside: Element): void {
  pickTrigger(beside, (word) => pickDestination(row, beside, (text, target) => add(row, "Transition", { word, text, target })));
}
