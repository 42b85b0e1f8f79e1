import { ArrowDown, ArrowUp, Columns2, FolderInput, History, ListPlus, ListTree, Pencil, Plus, Trash2 } from "lucide-preact";
import { Outline } from "../outline/Outline";
import type { Decoration } from "../outline/Row";
import { Banner, Button, Empty, Tabs } from "../ui/controls";
import { Splitter } from "../ui/Splitter";
import { Details } from "./Details";
import { dragging, dropTone } from "./drag";
import type { Row } from "./expand";
import { Problems, Severity } from "./Problems";
import { SourcePane } from "./SourcePane";
import * as states from "./states";
import { definition, detailed, lowerPane, outline, problemsIn, project, reveal, revealed } from "./store";
import { askNewTree, TreeList } from "./TreeList";
import { Unapplied } from "./Unapplied";

export function Editor() {
  return (
    project.value && (
      <div class="workbench" data-revision={project.value.revision}>
        <TreeList />
        {definition.value ? <States /> : <NoTrees />}
        <LowerPane />
        <DetailsPane />
      </div>
    )
  );
}

function DetailsPane() {
  const row = detailed.value;
  return (
    <aside class="pane inspector" aria-label="Details">
      <Splitter side="right" />
      {row && <Details key={row.of.identity} row={row} />}
      <Unapplied />
    </aside>
  );
}

function NoTrees() {
  const { packages = [], problems = [] } = project.value ?? {};
  const advice =
    packages.length > 0
      ? "A tree is a Go function marked //stgen:tree. Write one, or start it here."
      : "Write a function marked //stgen:tree, or a node type, in one of the packages named.";
  return (
    <main class="pane outline">
      <Empty icon={ListTree} title={problems.length > 0 ? "No tree can be read" : "No trees yet"}>
        <p>{problems.length > 0 ? "They will appear once the errors below are mended." : advice}</p>
        {packages.length > 0 && <Button icon={Plus} label="Create a tree" tone="primary" onClick={askNewTree} />}
      </Empty>
    </main>
  );
}

function decorate(row: Row): Decoration {
  const problems = problemsIn(row.of.definition.id, row.of.state.id);
  return {
    tone: dropTone(row),
    badge: <Severity problems={problems} />,
    exitTone: ({ id }) => {
      const item = row.of.state.items.find(({ key }) => key === id);
      return problems.some(({ kind, index, warning }) => kind === item?.kind && index === item?.index && !warning)
        ? "broken"
        : undefined;
    },
    attributes: { ...dragging(row), onDblClick: (event) => (event.target as Element).closest(".pill") && states.rename(row) },
  };
}

function States() {
  const row = outline.picked.value;
  if (!row) return null;
  const fixed = !states.canChange(row);
  const keys = {
    a: () => states.addChild(row),
    s: () => states.addSibling(row),
    r: () => states.addRegion(row),
    F2: () => states.rename(row),
    m: () => !fixed && states.pickParent(row, document.querySelector(".row[aria-selected=true] .pill") ?? document.body),
    Delete: () => states.remove(row),
    "Ctrl+Backspace": () => states.remove(row),
    "Alt+ArrowUp": () => states.moveBy(row, -1),
    "Alt+ArrowDown": () => states.moveBy(row, 1),
    "Alt+ArrowRight": () => states.indent(row),
    "Alt+ArrowLeft": () => states.outdent(row),
  };
  return (
    <Outline view={outline} decorate={decorate} arrows keys={keys} banner={<Staleness />}>
      <h1>{definition.value?.name}</h1>
      <Button icon={Plus} label="Add child state" text="Child" keys="A" disabled={!states.canHold(row)} onClick={keys.a} />
      <Button icon={ListPlus} label="Add sibling state" text="Sibling" keys="S" disabled={fixed} onClick={keys.s} />
      <Button icon={Columns2} label="Add region" text="Region" keys="R" disabled={!states.canHoldRegion(row)} onClick={keys.r} />
      <span class="rule" />
      <Button icon={Pencil} label="Rename state" keys="F2" bare disabled={fixed} onClick={keys.F2} />
      <Button
        icon={ArrowUp}
        label="Move state up"
        keys="Alt+Up"
        bare
        disabled={!states.canMove(row, row.parent, row.position - 1)}
        onClick={keys["Alt+ArrowUp"]}
      />
      <Button
        icon={ArrowDown}
        label="Move state down"
        keys="Alt+Down"
        bare
        disabled={!states.canMove(row, row.parent, row.position + 1)}
        onClick={keys["Alt+ArrowDown"]}
      />
      <Button
        icon={FolderInput}
        label="Move state into another"
        keys="M"
        bare
        disabled={fixed}
        onClick={(button) => states.pickParent(row, button)}
      />
      <Button icon={Trash2} label="Delete state" keys="Delete" bare tone="danger" disabled={fixed} onClick={keys.Delete} />
      <span class="spacer" />
    </Outline>
  );
}

function Staleness() {
  const { failure, problems = [] } = project.value ?? {};
  const first = problems.find(({ warning }) => !warning);
  return (
    definition.value?.stale && (
      <Banner tone="warning" icon={History}>
        <span>
          <b>This is the last good tree.</b> {failure ?? "It can be edited again once its source can be read."}
        </span>
        {first && <Button label="Show the error" onClick={() => reveal(first)} />}
      </Banner>
    )
  );
}

function LowerPane() {
  const row = detailed.value;
  const spot = revealed.value?.picked === row?.key ? revealed.value : undefined;
  const file = spot?.file ?? row?.of.definition.file;
  const lines =
    row && (row.of.state.parent < 0 ? ([row.of.state.lines[0], row.of.state.lines[0]] as [number, number]) : row.of.state.lines);
  const tab = file ? lowerPane.value : "Problems";
  return (
    <section class="pane lower" aria-label="Source and problems">
      <Splitter side="bottom" />
      <div class="toolbar">
        <Tabs
          label="Lower pane"
          tabs={["Source", "Problems"] as const}
          current={tab}
          badges={{ Problems: project.value?.problems.length }}
          onPick={(picked) => (lowerPane.value = picked)}
        />
        <span class="spacer" />
        {tab === "Source" && <code class="muted">{file}</code>}
      </div>
      {tab === "Source" && file ? (
        <SourcePane file={file} lines={spot ? [spot.line, spot.line] : (lines ?? [1, 1])} />
      ) : (
        <Problems />
      )}
    </section>
  );
}
