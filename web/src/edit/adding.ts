// Adds an item or a call: asks for what it needs, and then puts the keyboard in it.
import { ask } from "../api";
import type { Item, Op, Parameter, State } from "../model";
import { openForm, tell } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { nounOf, wordNamed } from "../words";
import { inTurn, write } from "./edits";
import type { Row } from "./expand";
import { find, type Subject } from "./subject";

/** A state, or the name of a parameter that stands for one. */
export type Target = State | string;

/** An op whose target is found again when its turn comes. */
type Addition = Omit<Op, "target"> & { target?: Target };

function keysIn({ state }: Subject): number[] {
  return state.items.flatMap(({ key, calls }) => [key, ...calls.map((call) => call.key)]);
}

/** Makes an addition, or throws the reason why not. */
export function add(subject: Subject, title: string, { target, ...op }: Addition): Promise<void> {
  return inTurn(async () => {
    const before = await write(subject, title, ({ definition }) => ({
      ...op,
      target: typeof target !== "object" ? target : (find({ definition, state: target })?.state ?? target).id,
    }));
    const [added] = keysIn(find(subject) ?? before).filter((key) => !keysIn(before).includes(key));
    // What was picked or answered is complete, unless an input has no value.
    const { namesState, namesParam } = wordNamed(op.word ?? op.kind) ?? {};
    const complete = !!op.args || namesState || namesParam || (!!wordNamed(op.kind)?.palette && !!op.text);
    requestAnimationFrame(() => focusIn(added, complete ? ".missing textarea" : "textarea"));
  });
}

function focusIn(key: number | undefined, selector: string): void {
  const added = document.querySelector(`[data-key="${key ?? ""}"]`);
  added?.scrollIntoView({ block: "nearest" });
  if (!document.activeElement?.matches("textarea, dialog *")) added?.querySelector<HTMLElement>(selector)?.focus();
}

/** Offers the states that a word can name there, but for those that the subject's From has already. */
export async function pickState(
  subject: Subject,
  word: string,
  beside: Element,
  choose: (state: State) => unknown,
): Promise<void> {
  const ids = new Set(await inTurn(() => ask<string[]>("states", { ...find(subject)?.place, word })));
  const { definition, item } = find(subject) ?? subject;
  if (wordNamed(word)?.variadic) for (const { state } of item?.from ?? []) ids.delete(state);
  openPicker(
    `State for ${word}`,
    beside,
    definition.states.filter(({ id }) => ids.has(id)).map((state) => ({ label: state.id, choose: () => choose(state) })),
    `There is no state that ${word} can name here.`,
  );
}

export function addItem(row: Row, beside: Element, op: Omit<Addition, "action"> & { kind: string }): Promise<void> {
  return complete(row.of, beside, `add ${nounOf(op.kind)}`, { action: "add", ...op });
}

export function addCall(row: Row, item: Item, beside: Element, op: { word: string; target?: Target }): Promise<void> {
  const title = wordNamed(op.word)?.role === "modifier" ? `add ${op.word}` : "change transition";
  return complete({ ...row.of, item }, beside, title, { action: "addCall", ...op });
}

async function complete(subject: Subject, beside: Element, title: string, op: Addition): Promise<void> {
  const word = wordNamed(op.word ?? op.kind);
  try {
    if (word?.namesState && !op.target)
      await pickState(subject, word.name, beside, (target) => add(subject, title, { ...op, target }).catch(tell));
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
