import { FileCode, Plus } from "lucide-preact";
import { type State, type Word, words } from "../model";
import { isParallel, routesOf } from "../outline/branch";
import { focusOutline } from "../outline/Outline";
import { allRegions, ExitLine, Pill } from "../outline/Row";
import { Button, Check, Section } from "../ui/controls";
import { handleKey } from "../ui/keys";
import { openPicker } from "../ui/picker";
import { lastName, nounOf, sentence, wordNamed, wordsOf } from "../words";
import { Card } from "./Card";
import { attempt, isEditable } from "./edits";
import { itemOf, type Row } from "./expand";
import { begin } from "./palette";
import { ProblemNote } from "./Problems";
import { canChange } from "./states";
import { outline, problemsIn, reveal } from "./store";

export function Details({ row }: { row: Row }) {
  const { definition, state } = row.of;
  const isTop = state.parent < 0 && !definition.subtree;
  const loose = problemsIn(definition.id, state.id).filter(({ kind = "" }) => !wordNamed(kind)?.section && kind !== "Other");
  // The variables of a tree's root are its globals.
  const cardsOf = (title: string) =>
    words.filter(({ name, section }) => title === (name === "Variable" && isTop ? "Globals" : section));
  const others = state.items.filter(({ kind }) => kind === "Other");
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
      {[...(isTop ? ["Globals"] : []), "Entering", "Tasks", "Transitions"].map((title) => (
        <Items key={title} row={row} title={title} kinds={cardsOf(title)} />
      ))}
      {others.length > 0 && (
        <Section title="Other statements">
          {others.map((item) => (
            <Card key={item.key} row={row} item={item} />
          ))}
        </Section>
      )}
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
          disabled={disabled || has(state, "Link") || (isParallel(row) && !has(state, "Select"))}
          value={state.select}
          onChange={(event) => void attempt(row.of, "set selection", { action: "setSelect", word: event.currentTarget.value })}
        >
          {wordsOf("selection").map((word) => (
            <option key={word.name} value={word.name} disabled={!suits(word, row)}>
              {word.name === "InOrder" && isParallel(row) ? allRegions : word.label}
            </option>
          ))}
        </select>
      </label>
      <div class="flags">
        {wordsOf("container").map(
          ({ name, label, hint }) =>
            label && (
              <Check
                key={name}
                label={label}
                hint={hint}
                checked={state.word === name}
                disabled={!canChange(row)}
                onChange={() =>
                  attempt(row.of, `set ${name}`, (now) => ({
                    action: "setContainer",
                    word: now.state.word === name ? "State" : name,
                  }))
                }
              />
            ),
        )}
        {wordsOf("flag")
          .filter((word) => suits(word, row) || has(state, word.name))
          .map(({ name, label = name, hint }) => (
            <Check
              key={name}
              label={label}
              hint={hint}
              checked={has(state, name)}
              disabled={disabled}
              onChange={() =>
                attempt(row.of, `set ${name}`, (now) => ({ action: has(now.state, name) ? "remove" : "add", kind: name }))
              }
            />
          ))}
      </div>
    </div>
  );
}

function has(state: State, kind: string): boolean {
  return !!itemOf(state, kind);
}

function suits({ noRegion }: Word, { region }: Row): boolean {
  return !(noRegion && region);
}

function Items({ row, title, kinds }: { row: Row; title: string; kinds: Word[] }) {
  const { state } = row.of;
  const [main, ...rest] = kinds.filter((word) => suits(word, row));
  const items = state.items.filter(({ kind }) => kinds.some(({ name }) => name === kind));
  if (items.length === 0 && !(main && isEditable(row.of))) return null;
  const more = (button: Element) =>
    openPicker(
      "Add",
      button,
      rest
        .filter(({ name, repeats }) => repeats || !has(state, name))
        .map(({ name, hint }) => ({
          label: sentence(nounOf(name)),
          aside: name,
          detail: hint,
          choose: () => begin(row, name, button),
        })),
    );
  const actions = main && isEditable(row.of) && (
    <>
      <Button
        icon={Plus}
        label={`Add ${nounOf(main.name)}`}
        text={sentence(nounOf(main.name))}
        tone="quiet"
        onClick={(button) => begin(row, main.name, button)}
      />
      {rest.length > 0 && <Button label={`Add something else to ${title}`} text="More…" tone="quiet" onClick={more} />}
    </>
  );
  return (
    <Section title={title} actions={actions}>
      {items.map((item) => (
        <Card key={item.key} row={row} item={item} />
      ))}
    </Section>
  );
}

const mostRoutes = 50;

/** What a state's parent does with it. */
function tieTo({ linked, region, wayOut }: Row): string {
  if (linked) return "links to it";
  return region ? "runs it as a region" : wayOut ? "is left through it" : "selects it as a child";
}

function Routes({ row }: { row: Row }) {
  const { out, into } = routesOf(outline.all.value, row);
  const { parent } = row;
  const chosen = parent && (row.wayOut || !/Self|Follow|Unselectable/.test(parent.select));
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
            {from === row && exit.lender && <span class="muted">written in {lastName(exit.lender)}</span>}
          </button>
        ))}
        {out.length > mostRoutes && <p class="muted">And {out.length - mostRoutes} more.</p>}
        {out.length === 0 && <p class="muted">No transition leaves it.</p>}
      </Section>
      <Section title="Reached from">
        {chosen && (
          <button type="button" class="way into" onClick={() => outline.pick(parent.key)}>
            <b>{parent.name}</b>
            <span class="muted">{tieTo(row)}</span>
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
