import { ArrowDown, ArrowRight, ArrowUp, ChevronDown, Plus, SlidersHorizontal, Tag, X } from "lucide-preact";
import { followers, type Item } from "../model";
import { Button } from "../ui/controls";
import { openForm } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { triggers, wordNamed, wordsOf } from "../words";
import { addCall } from "./adding";
import { attempt, edit, type Intent, isEditable } from "./edits";
import type { Row } from "./expand";
import { pickDestination, pickTrigger } from "./palette";
import type { Subject } from "./subject";

export interface Props {
  row: Row;
  item: Item;
}

export function change({ row, item }: Props, title: string, intent: Intent): Promise<boolean> {
  return attempt({ ...row.of, item }, title, intent);
}

const leaving = new Set<number | undefined>();

/** Removes an item or a call once, however often that is asked for before it has gone. */
export async function remove(subject: Subject, noun: string, action: string): Promise<void> {
  const key = (subject.call ?? subject.item)?.key;
  if (leaving.has(key)) return;
  leaving.add(key);
  await attempt(subject, `remove ${noun}`, { action });
  leaving.delete(key);
}

/** A transition's trigger and destination. */
export function Route({ row, item }: Props) {
  const [trigger, last] = [item.calls[0]?.word ?? "", item.calls.at(-1)];
  const { name, role, namesState, label } = wordNamed(last?.word) ?? {};
  const destination = namesState ? [item.names.state ?? last?.args[0]?.text, label].filter(Boolean).join(", ") : name;
  const disabled = !isEditable(row.of);
  return (
    <div class="route">
      <Button
        icon={ChevronDown}
        label="Change trigger"
        text={`On ${triggers[trigger] ?? trigger}`}
        disabled={disabled}
        onClick={(button) => pickTrigger(button, (word) => addCall(row, item, button, { word }))}
      />
      <ArrowRight size={14} aria-hidden />
      <Button
        icon={ChevronDown}
        label="Change destination"
        text={role === "destination" ? destination : "nowhere"}
        disabled={disabled}
        onClick={(button) =>
          pickDestination(row, { trigger, lent: !!item.from }, button, (word, target) =>
            addCall(row, item, button, { word, target }),
          )
        }
      />
    </div>
  );
}

export function Tools({ row, item, noun }: Props & { noun: string }) {
  const peers = row.of.state.items.filter(({ kind }) => kind === item.kind).length;
  const moveBy = (by: number) => () =>
    change({ row, item }, `move ${noun}`, ({ state, item: now = item }) =>
      state.items.some(({ kind, index }) => kind === now.kind && index === now.index + by)
        ? { action: "move", to: now.index + by }
        : undefined,
    );
  const offerOptions = (button: Element) =>
    openPicker(
      "Option",
      button,
      wordsOf("option")
        .filter(({ name, global }) => (global || item.kind === "Task") && !item.nodes?.[0]?.options?.includes(name))
        .map(({ name, hint }) => ({
          label: name,
          detail: hint,
          choose: () => change({ row, item }, `add ${name}`, { action: "setOption", word: name, on: true }),
        })),
    );
  const allowed = followers[item.calls[0]?.word ?? ""];
  const offerModifiers = (button: Element) =>
    openPicker(
      "Condition or option",
      button,
      wordsOf("modifier")
        .filter(
          ({ name, repeats, variadic }) =>
            allowed?.includes(name) && (repeats || variadic || !item.calls.some(({ word }) => word === name)),
        )
        .map(({ name, hint }) => ({ label: name, detail: hint, choose: () => addCall(row, item, button, { word: name }) })),
    );
  const name = () =>
    openForm({
      title: `Name this ${noun}`,
      action: "Name",
      questions: [{ name: "name", label: "Name", value: item.name }],
      submit: (answer) => edit({ ...row.of, item }, `name ${noun}`, { action: "name", text: answer("name") }),
    });
  return (
    <div class="tools">
      {allowed && <Button icon={Plus} label="Add condition or option" bare onClick={offerModifiers} />}
      {item.kind.endsWith("Task") && <Button icon={SlidersHorizontal} label="Add option" bare onClick={offerOptions} />}
      {/Task|Evaluator|EnterOn|Variable/.test(item.kind) && <Button icon={Tag} label="Name" bare onClick={name} />}
      {peers > 1 && <Button icon={ArrowUp} label="Move up" bare disabled={item.index === 0} onClick={moveBy(-1)} />}
      {peers > 1 && <Button icon={ArrowDown} label="Move down" bare disabled={item.index === peers - 1} onClick={moveBy(1)} />}
      <Button icon={X} label={`Remove ${noun}`} bare tone="danger" onClick={() => remove({ ...row.of, item }, noun, "remove")} />
    </div>
  );
}
