// What a user can do to the states of the outline.
import { pathTo } from "../outline/branch";
import { openForm } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { attempt, edit, isEditable, pending } from "./edits";
import type { Row } from "./expand";
import { outline } from "./store";

export function canHold(row: Row | undefined): row is Row {
  return !!row && isEditable(row.of) && !row.children[0]?.linked;
}

/** The root of a function is the function itself. */
export function canChange(row: Row): boolean {
  return isEditable(row.of) && row.of.state.parent >= 0;
}

function keyBelow(parent: Row, name: string): string {
  return parent.parent ? `${parent.key}.${name}` : name;
}

function askName(title: string, action: string, value: string, submit: (name: string) => Promise<void>): void {
  openForm({ title, action, questions: [{ name: "name", label: "Name", value }], submit: (answer) => submit(answer("name")) });
}

export function addState(parent: Row | undefined, to: number): void {
  if (!canHold(parent)) return;
  askName(`New state in ${parent.name}`, "Add", "", async (name) => {
    await edit(parent.of, `add ${name}`, { action: "addState", text: name, to });
    outline.pick(keyBelow(parent, name));
  });
}

export function addChild(row: Row): void {
  addState(row, row.children.length);
}

export function addSibling(row: Row): void {
  if (canChange(row)) addState(row.parent, row.position + 1);
}

export function rename(row: Row): void {
  const { parent } = row;
  if (!canChange(row) || !parent) return;
  askName(`Rename ${row.name}`, "Rename", row.name, async (name) => {
    await edit(row.of, `rename ${row.name}`, { action: "renameState", text: name });
    outline.pick(keyBelow(parent, name));
  });
}

export async function remove(row: Row): Promise<void> {
  if (!canChange(row) || pending.value > 0) return;
  const neighbour = row.parent?.children[row.position + 1] ?? row.parent?.children[row.position - 1] ?? row.parent;
  if (await attempt(row.of, `delete ${row.name}`, { action: "deleteState" })) outline.pick(neighbour?.key ?? "");
}

/** A state stays within its function, and within one link of it. */
export function canMove(row: Row, parent: Row | undefined, to = 0): parent is Row {
  if (!canChange(row) || !canHold(parent) || parent.of.keyOf !== row.of.keyOf || pathTo(parent).includes(row)) return false;
  return to >= 0 && to <= parent.children.length - Number(parent === row.parent);
}

/** Makes a state a child of parent, at a position that is counted without the state itself. */
export async function move(row: Row, parent: Row | undefined, to: number): Promise<void> {
  if (!canMove(row, parent, to) || pending.value > 0) return;
  if (await attempt(row.of, `move ${row.name}`, { action: "moveState", target: parent.of.state.id, to }))
    outline.pick(keyBelow(parent, row.name));
}

export function moveBy(row: Row, by: number): Promise<void> {
  return move(row, row.parent, row.position + by);
}

export function indent(row: Row): Promise<void> {
  const above = row.parent?.children[row.position - 1];
  return move(row, above, above?.children.length ?? 0);
}

export function outdent(row: Row): Promise<void> {
  return move(row, row.parent?.parent, (row.parent?.position ?? 0) + 1);
}

export function pickParent(row: Row, beside: Element): void {
  const parents = [...outline.all.value.values()].filter((parent) => parent !== row.parent && canMove(row, parent));
  openPicker(
    `Move ${row.name} into`,
    beside,
    parents.map((parent) => ({ label: parent.of.state.id, choose: () => move(row, parent, parent.children.length) })),
  );
}
