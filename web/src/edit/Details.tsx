import { FileCode, Plus } from "lucide-preact";
import { routesOf } from "../outline/branch";
import { focusOutline } from "../outline/Outline";
import { ExitLine, Pill } from "../outline/Row";
import { Button, Check, Section } from "../ui/controls";
import { handleKey } from "../ui/keys";
import { openPicker } from "../ui/picker";
import { selections, sentence } from "../words";
import { Card } from "./Card";
import { attempt, isEditable } from "./edits";
import type { Row } from "./expand";
import { add, addTransition, addVariable, kindNames, openPalette } from "./palette";
import { ProblemNote } from "./Problems";
import { canChange } from "./states";
import { outline, problemsIn, reveal } from "./store";

const flags = {
  WaitForAllTasks: ["Wait for all tasks", "Complete when all counted tasks have finished, not when the first has."],
  SkipChecksOnDirectEntry: ["Skip checks on direct entry", "Waive its checks when the target is a state below it."],
  Disabled: ["Disabled", "Never select it, or anything below it."],
} as const;

const onlyOne = new Set(["EnterOn", "Utility", "Cooldown", "TickEvery", "Link"]);

export function Details({ row }: { row: Row }) {
  const { definition, state } = row.of;
  const isTop = state.parent < 0 && !definition.subtree;
  const loose = problemsIn(definition.id, state.id).filter(({ kind = "" }) => !kindNames[kind] && kind !== "Other");
  return (
    <div class="details" tabIndex={-1} onKeyDown={(event) => handleKey(event, { Escape: focusOutline })}>
      <header class="heading">
        <Pill branch={row} />
        <Button
          icon={FileCode}
          label="Show its source"
          text={`${definition.file.split(/[/\\]/).at(-1) ?? ""}:${state.lines[0]}`}
          tone="quiet"
          onClick={() => reveal({ file: definition.file, line: state.lines[0] })}
        />
      </header>
      {state.parent < 0 && <code class="signature">{definition.signature}</code>}
      {definition.readOnly && <p class="muted note">{definition.name} lies outside the packages named, so it is read-only.</p>}
      {loose.map((problem, i) => (
        <ProblemNote key={i} problem={problem} written={row.of} />
      ))}
      <Settings row={row} />
      {isTop && <Items row={row} title="Globals" main="Evaluator" kinds={["GlobalTask", "Variable"]} />}
      <Items row={row} title="Entering" main="EnterIf" kinds={["EnterOn", "Utility", "Cooldown"]} />
      <Items row={row} title="Tasks" main="Task" kinds={["Link", ...(isTop ? [] : ["Variable"]), "Listen", "TickEvery"]} />
      <Items row={row} title="Transitions" main="Transition" kinds={[]} />
      {state.items.some(({ kind }) => kind === "Other") && <Items row={row} title="Other statements" kinds={["Other"]} />}
      <Routes row={row} />
    </div>
  );
}

function Settings({ row }: { row: Row }) {
  const { state } = row.of;
  const disabled = !isEditable(row.of);
  return (
    <div class="settings">
      <label class="field">
        <span class="name">Selects</span>
        <select
          aria-label="Selection"
          disabled={disabled || !!row.children[0]?.linked}
          value={state.select}
          onChange={(event) => void attempt(row.of, "set selection", { action: "setSelect", word: event.currentTarget.value })}
        >
          {Object.entries(selections).map(([word, selection]) => (
            <option key={word} value={word}>
              {selection?.label}
            </option>
          ))}
        </select>
      </label>
      <div class="flags">
        <Check
          label="Group"
          hint="It only holds other states."
          checked={!!state.group}
          disabled={!canChange(row)}
          onChange={(on) => attempt(row.of, "set group", { action: "setGroup", on })}
        />
        {Object.entries(flags).map(([kind, [label, hint]]) => (
          <Check
            key={kind}
            label={label}
            hint={hint}
            checked={state.items.some((item) => item.kind === kind)}
            disabled={disabled}
            onChange={(on) => attempt(row.of, `set ${kind}`, { action: on ? "add" : "remove", kind })}
          />
        ))}
      </div>
    </div>
  );
}

function begin(row: Row, kind: string, beside: Element): unknown {
  if (kind === "Transition") addTransition(row, beside);
  else if (kind === "Variable") addVariable(row);
  else return /Task|Evaluator|EnterIf|Utility|Link/.test(kind) ? openPalette(row, kind, beside) : add(row, kind);
  return undefined;
}

function Items({ row, title, main, kinds }: { row: Row; title: string; main?: string; kinds: string[] }) {
  const items = row.of.state.items.filter(({ kind }) => kind === main || kinds.includes(kind));
  if (items.length === 0 && !isEditable(row.of)) return null;
  const addable = kinds.filter((kind) => !onlyOne.has(kind) || !items.some((item) => item.kind === kind));
  const more = (button: Element) =>
    openPicker(
      "Add",
      button,
      addable.map((kind) => ({ label: sentence(kindNames[kind] ?? kind), aside: kind, choose: () => begin(row, kind, button) })),
    );
  const actions = main && isEditable(row.of) && (
    <>
      <Button
        icon={Plus}
        label={`Add ${kindNames[main] ?? main}`}
        text={sentence(kindNames[main] ?? main)}
        tone="quiet"
        onClick={(button) => begin(row, main, button)}
      />
      {kinds.length > 0 && <Button label={`Add something else to ${title}`} text="More…" tone="quiet" onClick={more} />}
    </>
  );
  return (
    <Section title={title} actions={actions}>
      {items.map((item) => (
        <Card key={`${item.kind} ${item.index}`} row={row} item={item} />
      ))}
    </Section>
  );
}

const mostRoutes = 50;

function Routes({ row }: { row: Row }) {
  const { out, into } = routesOf(outline.all.value, row);
  const { parent } = row;
  const chosen = parent && !/Self|Follow|Unselectable/.test(parent.select);
  return (
    <>
      <Section title="Can go to">
        {out.slice(0, mostRoutes).map(({ from, exit }) => (
          <button
            key={`${from.key} ${exit.id}`}
            type="button"
            class="way out"
            onClick={() => outline.pick(exit.targets[0] ?? from.key)}
          >
            <ExitLine exit={exit} />
            {from !== row && <span class="muted">via {from.name}</span>}
          </button>
        ))}
        {out.length > mostRoutes && <p class="muted">And {out.length - mostRoutes} more.</p>}
        {out.length === 0 && <p class="muted">No transition leaves it.</p>}
      </Section>
      <Section title="Reached from">
        {chosen && (
          <button type="button" class="way into" onClick={() => outline.pick(parent.key)}>
            <b>{parent.name}</b>
            <span class="muted">{row.linked ? "links to it" : "selects it as a child"}</span>
          </button>
        )}
        {into.slice(0, mostRoutes).map(({ from, exit }) => (
          <button key={`${from.key} ${exit.id}`} type="button" class="way into" onClick={() => outline.pick(from.key)}>
            <b>{from.name}</b>
            <ExitLine exit={exit} />
          </button>
        ))}
        {into.length > mostRoutes && <p class="muted">And {into.length - mostRoutes} more.</p>}
        {!chosen && into.length === 0 && <p class="muted">{parent ? "Nothing names it." : "The tree starts here."}</p>}
      </Section>
    </>
  );
}
