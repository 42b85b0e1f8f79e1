import { Code2, Radio, Timer, X } from "lucide-preact";
import type { Node } from "../model";
import { entryIcons } from "../outline/Row";
import { Button, Check, classes, Code } from "../ui/controls";
import { lastName, nounOf, sentence, wordNamed, wordsOf } from "../words";
import { change, type Props, remove, Route, Tools } from "./CardControls";
import { isEditable } from "./edits";
import { Field } from "./Field";
import { ProblemNote } from "./Problems";
import { openDefinition, problemsIn, project, reveal } from "./store";

/** One statement of a state's body, with all its values. */
export function Card({ row, item }: Props) {
  const { definition, state } = row.of;
  const ownNode = item.calls.length === 0 ? item.nodes?.[0] : undefined;
  const problems = problemsIn(definition.id, state.id).filter(({ kind, index }) => kind === item.kind && index === item.index);
  const noun = nounOf(item.kind);
  return (
    <article
      class={classes("card", problems.some(({ warning }) => !warning) && "faulty")}
      data-key={item.key}
      tabIndex={-1}
      aria-label={`${sentence(noun)} ${item.index + 1}`}
    >
      <header>
        {item.kind === "Transition" ? <Route row={row} item={item} /> : <Title row={row} item={item} node={ownNode} />}
        {isEditable(row.of) && <Tools row={row} item={item} noun={noun} />}
      </header>
      {item.text && <Code text={item.text} />}
      <Arguments row={row} item={item} />
      {item.kind === "Variable" && <Wrappers row={row} item={item} />}
      {item.nodes?.map((node) => (
        <div key={node.key} class={classes("fields", node !== ownNode && "probe")}>
          {node !== ownNode && <TypeName node={node} />}
          {node.fields.map((value) => (
            <Field
              key={value.name}
              subject={{ ...row.of, item, node, field: value.name }}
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
        <ProblemNote key={i} problem={problem} written={row.of} item={item} />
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
  const look = wordNamed(item.kind)?.look;
  const Icon = look ? entryIcons[look] : ({ Listen: Radio, Other: Code2 }[item.kind] ?? Timer);
  const linked = project.value?.trees.find(({ id }) => id === item.names.definition);
  return (
    <div class={classes("line", look)}>
      <Icon size={14} aria-hidden />
      {node && <TypeName node={node} />}
      {linked && (
        <button type="button" class="title jump" title={`Open ${linked.name}`} onClick={() => openDefinition(linked.id)}>
          {linked.name}
        </button>
      )}
      {!node && !linked && <span class="title">{item.kind === "Variable" ? item.name : sentence(nounOf(item.kind))}</span>}
      {item.names.param && <code class="alias">{item.names.param}</code>}
      {item.kind !== "Variable" && item.name && <code class="alias">{item.name}</code>}
    </div>
  );
}

/** The root of a tree is never left, so nothing there is worth keeping. */
function Wrappers({ row, item }: Props) {
  const { definition, state } = row.of;
  return wordsOf("wrapper").map(({ name, label = name, hint }) => {
    const checked = item.calls[0]?.word === name;
    return (
      (checked || state.parent >= 0 || definition.subtree) && (
        <Check
          key={name}
          label={label}
          hint={hint}
          checked={checked}
          disabled={!isEditable(row.of)}
          onChange={(on) => change({ row, item }, `set ${name}`, { action: "setWrapper", word: name, on })}
        />
      )
    );
  });
}

function Arguments({ row, item }: Props) {
  return item.calls.flatMap((call) => {
    const { key, word, args } = call;
    const { role, argument, namesState, variadic } = wordNamed(word) ?? {};
    const isModifier = role === "modifier";
    const removal = (arg?: number) =>
      isModifier && (
        <Button
          icon={X}
          label={variadic && arg !== undefined ? `Remove ${word} ${args[arg]?.text ?? ""}` : `Remove ${word}`}
          text={word}
          bare={args.length > 0}
          disabled={!isEditable(row.of)}
          onClick={() => remove({ ...row.of, item, call, arg }, word, "removeCall")}
        />
      );
    if (role === "destination" && namesState) return [];
    if (isModifier && args.length === 0)
      return [
        <div key={key} class="chips">
          {removal()}
        </div>,
      ];
    return args.map((value, arg) => (
      <Field
        key={`${key} ${arg}`}
        subject={{ ...row.of, item, call, arg }}
        label={argument ?? (isModifier ? word : sentence(value.name || "value"))}
        value={value}
      >
        {removal(arg)}
      </Field>
    ));
  });
}
