import { ChevronsDownUp, ChevronsUpDown, Search } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button } from "../ui/controls";
import { handleKey, type Keymap, usePageKeys } from "../ui/keys";
import { VirtualList } from "../ui/VirtualList";
import { counted } from "../words";
import { type Branch, lineHeight, type OutlineView } from "./branch";
import { type Decoration, Row } from "./Row";

interface Props<T> {
  view: OutlineView<T>;
  decorate: (branch: Branch<T>) => Decoration;
  /** Draws where the picked state can go, and what leads to it. */
  arrows?: boolean;
  /** A state to scroll to whenever it changes. */
  watched?: Branch<T>;
  keys?: Keymap;
  /** The title and the tools. */
  children: ComponentChildren;
  banner?: ComponentChildren;
  /** Stands over what the rows have at the end of their first column. */
  heading?: ComponentChildren;
}

export function focusOutline(): void {
  document.getElementById("outline")?.focus();
}

export function Outline<T>({ view, decorate, arrows, watched, keys, children, banner, heading }: Props<T>) {
  const { branches, tops, widest } = view.rows.value;
  const picked = view.picked.value;
  const folding: Keymap = picked
    ? {
        ArrowRight: () => (view.isOpen(picked) ? view.pick((picked.children[0] ?? picked).key) : view.setOpen([picked], true)),
        ArrowLeft: () =>
          picked.children.length > 0 && view.isOpen(picked) && !view.matches.value
            ? view.setOpen([picked], false)
            : view.pick((picked.parent ?? picked).key),
        Enter: () => document.querySelector<HTMLElement>(".details")?.focus(),
      }
    : {};
  const everyBelowRoot = () => [...view.all.value.values()].filter((branch) => branch.parent && branch.children.length > 0);
  return (
    <main class="pane outline" style={{ "--widest": `${widest}px` }}>
      <div class="toolbar">
        {children}
        <SearchBox view={view} />
        <Button icon={ChevronsUpDown} label="Unfold all" bare onClick={() => view.setOpen(everyBelowRoot(), true)} />
        <Button icon={ChevronsDownUp} label="Fold all" bare onClick={() => view.setOpen(everyBelowRoot(), false)} />
      </div>
      {banner}
      <div class="columns">
        <div />
        <div class="between">
          <span aria-hidden>State</span>
          {heading}
        </div>
        <div aria-hidden>
          <span class="wordy">Conditions and </span>tasks
        </div>
        <div aria-hidden>Transitions</div>
      </div>
      <VirtualList
        id="outline"
        role="tree"
        label="States"
        count={branches.length}
        top={(i) => tops[i] ?? 0}
        current={view.rowOf(picked)}
        watched={view.rowOf(watched)}
        onPick={(i) => view.pick(branches[i]?.key ?? "")}
        keys={{ ...folding, ...keys }}
        row={(i) => {
          const branch = branches[i];
          return (
            branch && (
              <Row
                key={branch.key}
                id={`outline-${i}`}
                view={view}
                branch={branch}
                height={(tops[i + 1] ?? 0) - (tops[i] ?? 0)}
                {...decorate(branch)}
              />
            )
          );
        }}
      >
        {arrows && <Arrows view={view} />}
      </VirtualList>
      {branches.length === 0 && <p class="nothing">No state, node or expression matches.</p>}
    </main>
  );
}

function SearchBox<T>({ view }: { view: OutlineView<T> }) {
  const focus = () => document.querySelector<HTMLInputElement>(".outline .search input")?.select();
  usePageKeys({ "/": focus, "Ctrl+f": focus });
  const matches = view.matches.value;
  const leave = () => {
    view.query.value = "";
    view.pick(view.picked.value?.key ?? "");
    focusOutline();
  };
  const enter = () => {
    // A state of that very name comes before those that only mention it.
    const found = [...(matches ?? [])];
    const first =
      found.find(({ key }) => `.${key}`.toLowerCase().endsWith(`.${view.query.value.trim().toLowerCase()}`)) ?? found[0];
    if (first) view.pick(first.key);
    focusOutline();
  };
  return (
    <div class="search">
      <Search size={14} aria-hidden />
      <input
        type="search"
        aria-label="Search states"
        placeholder="Search"
        spellcheck={false}
        value={view.query.value}
        onInput={(event) => (view.query.value = event.currentTarget.value)}
        onKeyDown={(event) => handleKey(event, { Escape: leave, Enter: enter, ArrowDown: enter })}
      />
      {matches ? <output aria-label={counted(matches.size, "result")}>{matches.size}</output> : <kbd>/</kbd>}
    </div>
  );
}

function Arrows<T>({ view }: { view: OutlineView<T> }) {
  const { tops } = view.rows.value;
  const { out, into } = view.routes.value;
  const here = view.rowOf(view.picked.value);
  const others = (branches: (Branch<T> | undefined)[]) =>
    [...new Set(branches.map((branch) => view.rowOf(branch)))].filter((row) => row >= 0 && row !== here);
  const y = (row: number, shift: number) => (tops[row] ?? 0) + 5 + lineHeight / 2 + shift;
  const arrow = (from: number, to: number, x: number, shift: number) => {
    const bend = from < to ? 4 : -4;
    return `M31 ${y(from, shift)}H${x + 4}q-4 0 -4 ${bend}V${y(to, shift) - bend}q0 ${bend} 4 ${bend}H31m-3.5 -3l3.5 3l-3.5 3`;
  };
  const leaving = (own: boolean) => {
    const keys = out.filter(({ from }) => (from === view.picked.value) === own).flatMap(({ exit }) => exit.targets);
    return others(keys.map((key) => view.all.value.get(key)))
      .map((row) => arrow(here, row, 17, 4))
      .join("");
  };
  return (
    here >= 0 && (
      <svg class="arrows" aria-hidden>
        <path
          class="into"
          d={others(into.map(({ from }) => from))
            .map((row) => arrow(row, here, 9, -4))
            .join("")}
        />
        <path class="out inherited" d={leaving(false)} />
        <path class="out" d={leaving(true)} />
      </svg>
    )
  );
}
