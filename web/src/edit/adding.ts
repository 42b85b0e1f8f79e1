// Adds an item or a call: asks for what it needs, and then puts the keyboard in it.
import { ask } from "../api";
import type { Item, Op, Parameter, State } from "../model";
import { openForm, tell } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { nounOf, wordNamed } from "../words";
import { inTurn, write } from "./edits";
import type { Row } from "./expand";
import { find, type Subject } from "./subject";

/** An op whose target is found again when its turn comes. */
type Addition = Omit<Op, "target"> & { target?: State };

function keysIn({ state }: Subject): number[] {
  return state.items.flatMap(({ key, calls }) => [key, ...calls.map((call) => call.key)]);
}

/** Makes an addition, or throws the reason why not. */
export function add(subject: Subject, title: string, { target, ...op }: Addition): Promise<void> {
  return inTurn(async () => {
    const before = await write(subject, title, ({ definition }) => ({
      ...op,
      target: target && (find({ definition, state: target })?.state ?? target).id,
    }));
    const [added] = keysIn(find(subject) ?? before).filter((key) => !keysIn(before).includes(key));
    // What was picked or answered is complete, unless an input has no value.
    const complete = !!op.args || (!!wordNamed(op.kind)?.palette && !!op.text);
    requestAnimationFrame(() => focusIn(added, complete ? ".missing textarea" : "textarea"));
  });
}

function focusIn(key: number | undefined, selector: string): void {
  const added = document.querySelector(`[data-key="${key ?? ""}"]`);
  added?.scrollIntoView({ block: "nearest" });
  if (!document.activeElement?.matches("textarea, dialog *")) added?.querySelector<HTMLElement>(selector)?.focus();
}

export function pickState(row: Row, word: string, beside: Element, choose: (state: State) => unknown): void {
  openPicker(
    `State for ${word}`,
    beside,
    row.of.definition.states.map((state) => ({ label: state.id, choose: () => choose(state) })),
  );
}

export function addItem(row: Row, beside: Element, op: Omit<Addition, "action"> & { kind: string }): Promise<void> {
  return complete(row, row.of, beside, `add ${nounOf(op.kind)}`, { action: "add", ...op });
}

export function addCall(row: Row, item: Item, beside: Element, op: { word: string; target?: State }): Promise<void> {
  const title = wordNamed(op.word)?.role === "modifier" ? `add ${op.word}` : "change transition";
  return complete(row, { ...row.of, item }, beside, title, { action: "addCall", ...op });
}

async function complete(row: Row, subject: Subject, beside: Element, title: string, op: Addition): Promise<void> {
  const word = wordNamed(op.word ?? op.kind);
  try {
    if (word?.namesState && !op.target)
      pickState(row, word.name, beside, (target) => add(subject, title, { ...op, target }).catch(tell));
    else await (word?.asks ? askArguments(subject, title, op) : add(subject, title, op));
  } catch (cause) {
    tell(cause);
  }
}

async function askArguments(subject: Subject, title: string, op: Addition): Promise<void> {
  const params = await inTurn(() => ask<Parameter[]>("parameters", { ...find(subject)?.place, ...op, target: undefined }));
  if (params.length === 0) return add(subject, title, op);
  // A link takes any expression. The others take only what is offered, so a lone choice is no guess.
  const isLink = op.kind === "Link";
  const lacking = params.find(({ choices }) => choices.length === 0);
  if (lacking && !isLink) throw new Error(`cannot ${title}: no node in scope has a ${lacking.type}`);
  openForm({
    title: `Arguments of ${(isLink ? op.text : (op.word ?? op.kind)) ?? ""}`,
    action: "Add",
    questions: params.map(({ name, type, choices }, i) => ({
      name: String(i),
      label: name || `Argument ${i + 1}`,
      placeholder: type,
      suggestions: choices,
      value: !isLink && choices.length === 1 ? choices[0] : undefined,
    })),
    submit: (answer) => add(subject, title, { ...op, args: params.map((_, i) => answer(String(i))) }),
  });
}
