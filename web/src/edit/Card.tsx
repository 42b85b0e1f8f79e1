import { Code2, Radio, Timer, X } from "lucide-preact";
import type { Node } from "../model";
import { entryIcons } from "../outline/Row";
import { Button, classes, Code } from "../ui/controls";
import { endings, lastName, sentence, triggers } from "../words";
import { change, type Props, Route, Tools } from "./CardControls";
import { isEditable } from "./edits";
import { Field } from "./Field";
import { kindNames } from "./palette";
import { ProblemNote } from "./Problems";
import { openDefinition, problemsIn, project, reveal } from "./store";

const looks = {
  Task: "task",
  GlobalTask: "task",
  Evaluator: "evaluator",
  EnterIf: "condition",
  EnterOn: "event",
  Utility: "utility",
  Variable: "variable",
  Link: "link",
} as const;

const argumentLabels: Record<string, string | undefined> = {
  EnterIf: "If",
  EnterOn: "Type",
  OnEvent: "Type",
  OnTag: "Tag",
  OnTimeout: "Timeout",
  OnDelegate: "Delegate",
  FailTreeWith: "Cause",
  Cooldown: "Time",
  TickEvery: "Time",
};

/** One statement of a state's body, with all its values. */
export function Card({ row, item }: Props) {
  const { definition, state } = row.of;
  const ownNode = item.calls.length === 0 ? item.nodes?.[0] : undefined;
  const problems = problemsIn(definition.id, state.id).filter(({ kind, index }) => kind === item.kind && index === item.index);
  const noun = kindNames[item.kind] ?? "statement";
  return (
    <article
      class={classes("card", problems.some(({ warning }) => !warning) && "faulty")}
      data-kind={item.kind}
      aria-label={`${sentence(noun)} ${item.index + 1}`}
    >
      <header>
        {item.kind === "Transition" ? <Route row={row} item={item} /> : <Title row={row} item={item} node={ownNode} />}
        {isEditable(row.of) && <Tools row={row} item={item} noun={noun} />}
      </header>
      {item.text && <Code text={item.text} />}
      <Arguments row={row} item={item} />
      {item.nodes?.map((node, i) => (
        <div key={i} class={classes("fields", node !== ownNode && "probe")}>
          {node !== ownNode && <TypeName node={node} />}
          {node.fields.map((value) => (
            <Field
              key={value.name}
              written={row.of}
              place={{ kind: item.kind, index: item.index, node: i, field: value.name }}
              label={lastName(value.name)}
              value={value}
            />
          ))}
        </div>
      ))}
      {ownNode?.options && (
        <div class="chips">
          {ownNode.options.map((word) => (
            <Button
              key={word}
              icon={X}
              label={`Remove ${word}`}
              text={word}
              disabled={!isEditable(row.of)}
              onClick={() => change({ row, item }, `remove ${word}`, { action: "setOption", word })}
            />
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
      {!node && !linked && (
        <span class="title">{item.kind === "Variable" ? item.name : sentence(kindNames[item.kind] ?? "statement")}</span>
      )}
      {item.kind !== "Variable" && item.name && <code class="alias">{item.name}</code>}
    </div>
  );
}

function Arguments({ row, item }: Props) {
  return item.calls.flatMap((call, at) => {
    const { word, args } = call;
    const nth = item.calls.slice(0, at).filter((other) => other.word === word).length;
    const isModifier = item.kind === "Transition" && !triggers[word] && !endings[word];
    const remove = (
      <Button
        icon={X}
        label={`Remove ${word}`}
        text={word}
        bare={args.length > 0}
        disabled={!isEditable(row.of)}
        onClick={() => change({ row, item }, `remove ${word}`, { action: "removeCall", word, nth })}
      />
    );
    if (word === "Goto") return [];
    if (isModifier && args.length === 0)
      return [
        <div key={word} class="chips">
          {remove}
        </div>,
      ];
    return args.map((value, arg) => (
      <Field
        key={`${word} ${nth} ${arg}`}
        written={row.of}
        place={{ kind: item.kind, index: item.index, word, nth, arg }}
        label={argumentLabels[word] ?? (isModifier ? word : sentence(value.name || "value"))}
        value={value}
      >
        {isModifier && remove}
      </Field>
    ));
  });
}
