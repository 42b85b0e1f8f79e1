import { ArrowDown, ArrowRight, ArrowUp, ChevronDown, Plus, SlidersHorizontal, Tag, X } from "lucide-preact";
import type { Item, Op } from "../model";
import { Button } from "../ui/controls";
import { openForm } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { endings, triggers } from "../words";
import { attempt, edit, isEditable, pending } from "./edits";
import type { Row } from "./expand";
import { pickDestination, pickTrigger } from "./palette";

export interface Props {
  row: Row;
  item: Item;
}

const taskOptions = {
  Background: "Its finishing does not complete the state.",
  NoTick: "Its Tick is never called.",
  OnlyOnEvents: "It is ticked only when events came.",
  KeepOnReselect: "It keeps running when its state is selected again.",
  RestartOnChildChange: "It restarts on every transition below its state.",
};

export function change({ row, item }: Props, title: string, op: Op): Promise<boolean> {
  return attempt(row.of, title, { kind: item.kind, index: item.index, ...op });
}

/** A transition's trigger and destination. */
export function Route(props: Props) {
  const { row, item } = props;
  const [trigger, last] = [item.calls[0]?.word ?? "", item.calls.at(-1)];
  const destination = last?.word === "Goto" ? (item.target ?? last.args[0]?.text) : endings[last?.word ?? ""] && last?.word;
  const put = (word: string, target?: string) => change(props, "change transition", { action: "addCall", word, target });
  const disabled = !isEditable(row.of);
  return (
    <div class="route">
      <Button
        icon={ChevronDown}
        label="Change trigger"
        text={`On ${triggers[trigger] ?? trigger}`}
        disabled={disabled}
        onClick={(button) => pickTrigger(button, put)}
      />
      <ArrowRight size={14} aria-hidden />
      <Button
        icon={ChevronDown}
        label="Change destination"
        text={destination ?? "nowhere"}
        disabled={disabled}
        onClick={(button) => pickDestination(row, button, put)}
      />
    </div>
  );
}

export function Tools({ row, item, noun }: Props & { noun: string }) {
  const peers = row.of.state.items.filter(({ kind }) => kind === item.kind).length;
  const shifting = (title: string, op: Op) => () => pending.value === 0 && change({ row, item }, title, op);
  const moveTo = (to: number) => async (button: HTMLElement) => {
    if (!(await shifting(`move ${noun}`, { action: "move", to })())) return;
    // The keyboard goes with the item.
    const card = document.querySelectorAll(`.card[data-kind="${item.kind}"]`)[to];
    card?.querySelector<HTMLElement>(`[title="${button.title}"]`)?.focus();
  };
  const options = Object.entries(taskOptions)
    .slice(0, item.kind === "Task" ? undefined : 3)
    .filter(([word]) => !item.nodes?.[0]?.options?.includes(word));
  const modifiers = item.modifiers?.filter(
    (word) => word === "If" || word === "Where" || !item.calls.some((call) => call.word === word),
  );
  const offer = (title: string, action: string, words: [word: string, detail?: string][]) => (button: Element) =>
    openPicker(
      title,
      button,
      words.map(([word, detail]) => ({
        label: word,
        detail,
        choose: () => change({ row, item }, `add ${word}`, { action, word, on: true }),
      })),
    );
  const name = () =>
    openForm({
      title: `Name this ${noun}`,
      action: "Name",
      questions: [{ name: "name", label: "Name", value: item.name }],
      submit: (answer) =>
        edit(row.of, `name ${noun}`, { action: "name", kind: item.kind, index: item.index, text: answer("name") }),
    });
  return (
    <div class="tools">
      {modifiers && (
        <Button
          icon={Plus}
          label="Add condition or option"
          bare
          onClick={offer(
            "Condition or option",
            "addCall",
            modifiers.map((word) => [word]),
          )}
        />
      )}
      {item.kind.endsWith("Task") && (
        <Button icon={SlidersHorizontal} label="Add option" bare onClick={offer("Option", "setOption", options)} />
      )}
      {/Task|Evaluator|EnterOn|Variable/.test(item.kind) && <Button icon={Tag} label="Name" bare onClick={name} />}
      {peers > 1 && <Button icon={ArrowUp} label="Move up" bare disabled={item.index === 0} onClick={moveTo(item.index - 1)} />}
      {peers > 1 && (
        <Button icon={ArrowDown} label="Move down" bare disabled={item.index === peers - 1} onClick={moveTo(item.index + 1)} />
      )}
      <Button icon={X} label={`Remove ${noun}`} bare tone="danger" onClick={shifting(`remove ${noun}`, { action: "remove" })} />
    </div>
  );
}
