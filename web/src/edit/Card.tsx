import { ArrowDown, ArrowRight, ArrowUp, ChevronDown, Code2, Plus, Radio, SlidersHorizontal, Tag, Timer, X } from "lucide-preact";
import type { Item, Node, Op } from "../model";
import { entryIcons } from "../outline/Row";
import { Button, classes, Code } from "../ui/controls";
import { openForm } from "../ui/overlays";
import { openPicker } from "../ui/picker";
import { endings, lastName, sentence, triggers } from "../words";
import { attempt, edit, isEditable, pending } from "./edits";
import type { Row } from "./expand";
import { Field } from "./Field";
import { kindNames, pickDestination, pickTrigger } from "./palette";
import { ProblemNote } from "./Problems";
import { openDefinition, problemsIn, project, reveal } from "./store";

interface Props {
  row: Row;
  item: Item;
}

const looks = { Task: "task", GlobalTask: "task", Evaluator: "evaluator", EnterIf: "condition", EnterOn: "event", Utility: "utility", Variable: "variable", Link: "link" } as const;

const argumentLabels: Record<string, string | undefined> = {
  EnterIf: "If",
  EnterOn: "Type",
  OnEvent: "Type",
  OnTag: "Tag",
  OnTimeout: "Timeout",
  OnDelegate: "Delegate",
  Cooldown: "Time",
  TickEvery: "Time",
};

const taskOptions = {
  Background: "Its finishing does not complete the state.",
  NoTick: "Its Tick is never called.",
  OnlyOnEvents: "It is ticked only when events came.",
  KeepOnReselect: "It keeps running when its state is selected again.",
  RestartOnChildChange: "It restarts on every transition below its state.",
};

function change({ row, item }: Props, title: string, op: Op): Promise<boolean> {
  return attempt(row.of, title, { kind: item.kind, index: item.index, ...op });
}

/** One statement of a state's body, with all its values. */
export function Card({ row, item }: Props) {
  const { definition, state } = row.of;
  const ownNode = item.calls.length === 0 ? item.nodes?.[0] : undefined;
  const problems = problemsIn(definition.id, state.id).filter(({ kind, index }) => kind === item.kind && index === item.index);
  const noun = kindNames[item.kind] ?? "statement";
  return (
    <article class={classes("card", problems.some(({ warning }) => !warning) && "faulty")} data-kind={item.kind} aria-label={`${sentence(noun)} ${item.index + 1}`}>
      <header>
        {item.kind === "Transition" ? <Route row={row} item={item} /> : <Title row={row} item={item} node={ownNode} />}
        {isEditable(row.of) && <Tools row={row} item={item} noun={noun} />}
      </header>
      {item.text && <Code text={item.text} />}
      <Arguments row={row} item={item} />
      {item.nodes?.map((node, i) => (
        <div key={i} class={classes(node !== ownNode && "probe")}>
          {node !== ownNode && <TypeName node={node} />}
          {node.fields.map((value) => (
            <Field key={value.name} written={row.of} place={{ kind: item.kind, index: item.index, node: i, field: value.name }} label={lastName(value.name)} value={value} />
          ))}
        </div>
      ))}
      {ownNode?.options && (
        <div class="chips">
          {ownNode.options.map((word) => (
            <Button key={word} icon={X} label={`Remove ${word}`} text={word} disabled={!isEditable(row.of)} onClick={() => change({ row, item }, `remove ${word}`, { action: "setOption", word })} />
          ))}
        </div>
      )}
      {problems.map((problem, i) => (
        <ProblemNote key={i} problem={problem} written={row.of} />
      ))}
    </article>
  );
}

function TypeName({ node }: { node: Node }) {
  return (
    <button type="button" class="title jump" title="Show its declaration" onClick={() => node.at && reveal(node.at)}>
      {node.type}
    </button>
  );
}

function Title({ item, node }: Props & { node?: Node }) {
  const look = looks[item.kind as keyof typeof looks] as keyof typeof entryIcons | undefined;
  const Icon = look ? entryIcons[look] : ({ Listen: Radio, Other: Code2 }[item.kind] ?? Timer);
  const linked = project.value?.trees.find(({ id }) => id === item.link);
  return (
    <div class={classes("line", look)}>
      <Icon size={14} aria-hidden />
      {node && <TypeName node={node} />}
      {linked && (
        <button type="button" class="title jump" title={`Open ${linked.name}`} onClick={() => openDefinition(linked.id)}>
          {linked.name}
        </button>
      )}
      {!node && !linked && <span class="title">{item.kind === "Variable" ? item.name : sentence(kindNames[item.kind] ?? "statement")}</span>}
      {item.kind !== "Variable" && item.name && <code class="alias">{item.name}</code>}
    </div>
  );
}

function Route(props: Props) {
  const { row, item } = props;
  const [trigger, last] = [item.calls[0]?.word ?? "", item.calls.at(-1)];
  const destination = last?.word === "Goto" ? (item.target ?? last.args[0]?.text) : endings[last?.word ?? ""] && last?.word;
  const put = (word: string, target?: string) => change(props, "change transition", { action: "addCall", word, target });
  const disabled = !isEditable(row.of);
  return (
    <div class="route">
      <Button icon={ChevronDown} label="Change trigger" text={`On ${triggers[trigger] ?? trigger}`} disabled={disabled} onClick={(button) => pickTrigger(button, put)} />
      <ArrowRight size={14} aria-hidden />
      <Button icon={ChevronDown} label="Change destination" text={destination ?? "nowhere"} disabled={disabled} onClick={(button) => pickDestination(row, button, put)} />
    </div>
  );
}

function Tools({ row, item, noun }: Props & { noun: string }) {
  const peers = row.of.state.items.filter(({ kind }) => kind === item.kind).length;
  const shifting = (title: string, op: Op) => () => pending.value === 0 && change({ row, item }, title, op);
  const moveTo = (to: number) => shifting(`move ${noun}`, { action: "move", to });
  const options = Object.entries(taskOptions).slice(0, item.kind === "Task" ? undefined : 3).filter(([word]) => !item.nodes?.[0]?.options?.includes(word));
  const modifiers = item.modifiers?.filter((word) => word === "If" || word === "Where" || !item.calls.some((call) => call.word === word));
  const offer = (title: string, action: string, words: [word: string, detail?: string][]) => (button: Element) =>
    openPicker(title, button, words.map(([word, detail]) => ({ label: word, detail, choose: () => change({ row, item }, `add ${word}`, { action, word, on: true }) })));
  const name = () =>
    openForm({
      title: `Name this ${noun}`,
      action: "Name",
      questions: [{ name: "name", label: "Name", value: item.name }],
      submit: (answer) => edit(row.of, `name ${noun}`, { action: "name", kind: item.kind, index: item.index, text: answer("name") }),
    });
  return (
    <div class="tools">
      {modifiers && <Button icon={Plus} label="Add condition or option" bare onClick={offer("Condition or option", "addCall", modifiers.map((word) => [word]))} />}
      {item.kind.endsWith("Task") && <Button icon={SlidersHorizontal} label="Add option" bare onClick={offer("Option", "setOption", options)} />}
      {/Task|Evaluator|EnterOn|Variable/.test(item.kind) && <Button icon={Tag} label="Name" bare onClick={name} />}
      {peers > 1 && <Button icon={ArrowUp} label="Move up" bare disabled={item.index === 0} onClick={moveTo(item.index - 1)} />}
      {peers > 1 && <Button icon={ArrowDown} label="Move down" bare disabled={item.index === peers - 1} onClick={moveTo(item.index + 1)} />}
      <Button icon={X} label={`Remove ${noun}`} bare tone="danger" onClick={shifting(`remove ${noun}`, { action: "remove" })} />
    </div>
  );
}

function Arguments({ row, item }: Props) {
  return item.calls.flatMap((call, at) => {
    const { word, args } = call;
    const nth = item.calls.slice(0, at).filter((other) => other.word === word).length;
    const isModifier = item.kind === "Transition" && !triggers[word];
    const remove = (
      <Button icon={X} label={`Remove ${word}`} text={word} bare={args.length > 0} disabled={!isEditable(row.of)} onClick={() => change({ row, item }, `remove ${word}`, { action: "removeCall", word, nth })} />
    );
    if (word === "Goto" || endings[word]) return [];
    if (isModifier && args.length === 0) return [<div key={word} class="chips">{remove}</div>];
    return args.map((value, arg) => (
      <Field key={`${word} ${nth} ${arg}`} written={row.of} place={{ kind: item.kind, index: item.index, word, nth, arg }} label={argumentLabels[word] ?? (isModifier ? word : sentence(value.name || "value"))} value={value}>
        {isModifier && remove}
      </Field>
    ));
  });
}
