// What a user can do to the states of the outline.
import type { Op } from "../model";
import { isParallel, pathTo } from "../outline/branch";
import { openForm } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { attempt, edit, type Intent, isEditable } from "./edits";
import { expand, itemOf, type Row } from "./expand";
import { outline, rowNow } from "./store";

export function canHold(row: Row | undefined): row is Row {
  return !!row && isEditable(row.of) && !itemOf(row.of.state, "Link");
}

export function canHoldRegion(row: Row): boolean {
  return canHold(row) && (row.children.length === 0 || isParallel(row));
}

/** The root of a function is the function itself. */
export function canChange(row: Row): boolean {
  return isEditable(row.of) && row.of.state.parent >= 0;
}

/** Gives a row as it is once the edits that were asked for earlier have been made. */
type Later = (row: Row) => Row | undefined;

/** Works an op out from the states as they are when its turn comes. */
function reshaping(opFor: (later: Later) => Op | undefined): Intent {
  return ({ definition }) => {
    const rows = [...expand(definition, [], () => undefined).values()];
    return opFor((row) => rows.find(({ of }) => of.state.key === row.of.state.key));
  };
}

function askName(title: string, action: string, value: string, submit: (name: string) => Promise<unknown>): void {
  openForm({ title, action, questions: [{ name: "name", label: "Name", value }], submit: (answer) => submit(answer("name")) });
}

/** Adds a state after one of a parent's children, or after them all. */
function addState(parent: Row | undefined, after?: Row, word?: "Region"): void {
  if (!canHold(parent)) return;
  askName(`New ${word || isParallel(parent) ? "region" : "state"} in ${parent.name}`, "Add", "", async (text) => {
    const opFor = (later: Later) => {
      const to = after && later(after)?.position;
      return { action: "addState", word, text, to: to === undefined ? later(parent)?.children.length : to + 1 };
    };
    await edit(parent.of, `add ${text}`, reshaping(opFor));
    const added = rowNow(parent)?.children.find(({ name }) => name === text);
    if (added) outline.pick(added.key);
  });
}

export function addChild(row: Row): void {
  addState(row);
}

export function addRegion(row: Row): void {
  if (canHoldRegion(row)) addState(row, undefined, "Region");
}

export function addSibling(row: Row): void {
  if (canChange(row)) addState(row.parent, row);
}

export function rename(row: Row): void {
  if (canChange(row))
    askName(`Rename ${row.name}`, "Rename", row.name, (text) =>
      edit(row.of, `rename ${row.name}`, { action: "renameState", text }),
    );
}

const leaving = new Set<string>();

/** A neighbour is picked at once, so that the next key means the same however long this takes. */
export async function remove(row: Row): Promise<void> {
  if (!canChange(row)) return;
  const siblings = row.parent?.children.filter((other) => other === row || !leaving.has(other.of.identity)) ?? [];
  const at = siblings.indexOf(row);
  outline.pick((siblings[at + 1] ?? siblings[at - 1] ?? row.parent)?.key ?? "");
  leaving.add(row.of.identity);
  if (!(await attempt(row.of, `delete ${row.name}`, { action: "deleteState" }))) outline.pick(rowNow(row)?.key ?? "");
  leaving.delete(row.of.identity);
}

/** A state stays within its function, and within one link of it. */
export function canMove(row: Row, parent: Row | undefined, to = 0): parent is Row {
  if (!canChange(row) || !canHold(parent) || parent.of.keyOf !== row.of.keyOf || pathTo(parent).includes(row)) return false;
  return to >= 0 && to <= parent.children.length - Number(parent === row.parent);
}

/** A parent, and a position below it that is counted without the state that moves. */
export type Spot = [parent: Row | undefined, to: number];

/** Moves a state to a spot that is told from it, and from another state if one is given. */
export async function move(row: Row, spotOf: (row: Row, other: Row) => Spot, other = row): Promise<void> {
  if (!canChange(row)) return;
  outline.pick(row.key);
  const opFor = (later: Later) => {
    const [now, beside] = [later(row), later(other)];
    const [parent, to] = now && beside ? spotOf(now, beside) : [];
    return now && canMove(now, parent, to) ? { action: "moveState", target: parent.of.state.id, to } : undefined;
  };
  await attempt(row.of, `move ${row.name}`, reshaping(opFor));
}

export function moveBy(row: Row, by: number): Promise<void> {
  return move(row, ({ parent, position }) => [parent, position + by]);
}

function lastIn(parent: Row | undefined): Spot {
  return [parent, parent?.children.length ?? 0];
}

export function indent(row: Row): Promise<void> {
  return move(row, ({ parent, position }) => lastIn(parent?.children[position - 1]));
}

export function outdent(row: Row): Promise<void> {
  return move(row, ({ parent }) => [parent?.parent, (parent?.position ?? 0) + 1]);
}

export function pickParent(row: Row, beside: Element): void {
  const parents = [...outline.all.value.values()].filter((parent) => parent !== row.parent && canMove(row, parent));
  openPicker(
    `Move ${row.name} into`,
    beside,
    parents.map((parent) => ({ label: parent.of.state.id, choose: () => move(row, (_, now) => lastIn(now), parent) })),
  );
}
