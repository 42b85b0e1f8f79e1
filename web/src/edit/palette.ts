// The menus from which items are added to a state.
import { ask } from "../api";
import { followers, type Palette } from "../model";
import { openForm, tell } from "../ui/overlays";
import { type Choice, openPicker } from "../ui/picker";
import { nounOf, wordNamed, wordsOf } from "../words";
import { add, addItem, pickState, type Target } from "./adding";
import type { Row } from "./expand";

/** Asks for whatever a kind of item needs, and adds one. */
export async function begin(row: Row, kind: string, beside: Element): Promise<void> {
  if (kind === "Transition") addTransition(row, beside);
  else if (kind === "Variable") addVariable(row);
  else await (wordNamed(kind)?.palette ? openPalette(row, kind, beside) : addItem(row, beside, { kind }));
}

function breach(row: Row, kind: string, forbidden: string[]): string | undefined {
  const hasTask = row.of.state.items.some((item) => item.kind === "Task");
  const feature = { Evaluator: "Evaluators", EnterIf: "EnterConditions", Task: hasTask && "MultipleTasks" }[kind];
  return feature && forbidden.includes(feature) ? `This tree's schema forbids ${feature}.` : undefined;
}

/** Offers the node types of a kind that the schema allows. */
async function openPalette(row: Row, kind: string, beside: Element): Promise<void> {
  const palette = await ask<Palette>("palette", { definition: row.of.definition.id }).catch(tell);
  if (!palette) return;
  const title = `Add ${nounOf(kind)}`;
  const choices: Choice[] = (palette.entries[kind] ?? []).map(({ text, doc, typeParams }) => ({
    label: text,
    aside: typeParams && `[${typeParams.join(", ")}]`,
    detail: doc,
    choose: () => (typeParams ? askTypes(row, kind, text, typeParams) : addItem(row, beside, { kind, text })),
  }));
  if (kind === "EnterIf" || kind === "Utility")
    choices.unshift({
      label: "Expression",
      detail: "Any Go expression over what is in scope.",
      choose: () => addItem(row, beside, { kind }),
    });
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
    submit: (answer) => add(row.of, `add ${type}`, { action: "add", kind, text: `${type}[${params.map(answer).join(", ")}]` }),
  });
}

function addVariable(row: Row): void {
  openForm({
    title: `New variable in ${row.name}`,
    action: "Add",
    questions: [{ name: "name", label: "Name" }],
    submit: (answer) => add(row.of, "add variable", { action: "add", kind: "Variable", text: answer("name") }),
  });
}

export function pickTrigger(beside: Element, choose: (word: string) => unknown): void {
  openPicker(
    "Trigger",
    beside,
    wordsOf("trigger").map(({ name, label = name }) => ({ label: `On ${label}`, aside: name, choose: () => choose(name) })),
  );
}

/** Each state stands for a Goto. */
export function pickDestination(
  row: Row,
  { trigger, lent }: { trigger: string; lent?: boolean },
  beside: Element,
  choose: (word: string, target?: Target) => unknown,
): void {
  const isLast = !lent && !row.parent?.children[row.position + 1];
  const others = wordsOf("destination").filter(
    ({ name }) => name !== "Goto" && followers[trigger]?.includes(name) && !(isLast && name.startsWith("Next")),
  );
  const params = row.of.definition.params?.filter(({ isState }) => isState) ?? [];
  openPicker("Destination", beside, [
    ...others.flatMap(({ name, hint, namesState, namesParam }): Choice[] => {
      if (namesParam)
        return params.map(({ name: param }) => ({ label: `${name}(${param})`, aside: hint, choose: () => choose(name, param) }));
      const pick = () => pickState(row.of, name, beside, (state) => choose(name, state)).catch(tell);
      return [{ label: name, aside: hint, choose: namesState ? pick : () => choose(name) }];
    }),
    ...row.of.definition.states
      .filter(({ select }) => select !== "Unselectable")
      .map((state) => ({ label: state.id, aside: "state", choose: () => choose("Goto", state) })),
  ]);
}

function addTransition(row: Row, beside: Element): void {
  pickTrigger(beside, (word) =>
    pickDestination(row, { trigger: word }, beside, (text, target) =>
      addItem(row, beside, { kind: "Transition", word, text, target }),
    ),
  );
}
