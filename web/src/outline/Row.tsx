import {
  ArrowRight,
  ChevronRight,
  CirclePlay,
  Columns2,
  DoorOpen,
  Eye,
  Folder,
  Funnel,
  Gauge,
  Link2,
  type LucideIcon,
  Tag,
  Variable,
  Zap,
} from "lucide-preact";
import type { ComponentChildren, HTMLAttributes } from "preact";
import { useMemo } from "preact/hooks";
import { classes, Code } from "../ui/controls";
import { selections } from "../words";
import { type Branch, type Entry, type Exit, isParallel, mostLines, type OutlineView } from "./branch";

/** What the editor or the debugger adds to a row. */
export interface Decoration {
  tone?: string;
  gutter?: ComponentChildren;
  badge?: ComponentChildren;
  exitTone?: (exit: Exit) => string | undefined;
  attributes?: HTMLAttributes<HTMLDivElement>;
}

export const entryIcons: Record<Entry["kind"], LucideIcon> = {
  condition: Funnel,
  event: Zap,
  utility: Gauge,
  task: CirclePlay,
  evaluator: Eye,
  variable: Variable,
  link: Link2,
  tag: Tag,
  wayOut: DoorOpen,
};

export function Row<T>({
  id,
  view,
  branch,
  height,
  tone,
  gutter,
  badge,
  exitTone,
  attributes,
}: { id: string; view: OutlineView<T>; branch: Branch<T>; height: number } & Decoration) {
  const open = view.isOpen(branch);
  const parent = branch.children.length > 0;
  const unmatched = view.matches.value && !view.matches.value.has(branch);
  // Every row in view is drawn again on each scroll and pick, and these parts are most of that work.
  const tones = branch.exits.slice(0, mostLines).map((exit) => exitTone?.(exit));
  const pill = useMemo(() => <Pill branch={branch} />, [branch]);
  const cells = useMemo(() => <Cells branch={branch} tones={tones} onFollow={(key) => view.pick(key)} />, [branch, tones.join()]);
  return (
    <div
      {...attributes}
      id={id}
      role="treeitem"
      class={classes("row", branch.region && "region", tone, unmatched && "unmatched")}
      style={{ height: `${height}px`, "--depth": branch.depth }}
      aria-label={branch.key}
      aria-level={branch.depth + 1}
      aria-posinset={branch.position + 1}
      aria-setsize={branch.parent?.children.length ?? 1}
      aria-expanded={parent ? open : undefined}
      aria-selected={view.picked.value === branch}
      onClick={() => view.pick(branch.key)}
    >
      <div class="gutter">{gutter}</div>
      <div class="state">
        <span class="guides" />
        <span
          class={classes("twisty", open && "open")}
          onClick={(event) => parent && only(event, () => view.setOpen([branch], !open))}
        >
          {parent && <ChevronRight size={14} aria-hidden />}
        </span>
        {pill}
        {badge}
      </div>
      {cells}
    </div>
  );
}

/** Handles a click that the row should not see. */
export function only(event: Event, action: () => unknown): void {
  event.stopPropagation();
  action();
}

export const allRegions = "All its regions at once";

/** How a state selects, if that is worth saying. */
function selectionOf(branch: Branch): { label: string; icon: LucideIcon } | undefined {
  if (isParallel(branch)) return { label: allRegions, icon: Columns2 };
  const chooses = branch.select !== "InOrder" || (branch.children.length > 0 && !branch.children[0]?.linked);
  return chooses ? selections[branch.select] : undefined;
}

export function Pill({ branch }: { branch: Branch }) {
  const selection = selectionOf(branch);
  const isPlainGroup = branch.group && branch.select === "InOrder" && !isParallel(branch);
  const Icon = branch.linked ? Link2 : branch.wayOut ? DoorOpen : isPlainGroup ? Folder : selection?.icon;
  return (
    <span
      class={classes("pill", !branch.parent && "root", branch.disabled && "disabled", branch.region && "region")}
      style={{ "--hue": branch.hue }}
      title={[branch.key, branch.region && "Region", branch.wayOut && "Way out", selection?.label].filter(Boolean).join(" · ")}
    >
      {Icon && <Icon size={13} aria-hidden />}
      <span>{branch.name}</span>
    </span>
  );
}

function Cells({ branch, tones, onFollow }: { branch: Branch; tones: (string | undefined)[]; onFollow: (key: string) => void }) {
  return (
    <>
      <Lines
        lines={branch.entries.map((entry, i) => (
          <EntryLine key={i} entry={entry} />
        ))}
      />
      <Lines
        lines={branch.exits.map((exit, i) => (
          <ExitLine key={exit.id} exit={exit} tone={tones[i]} onFollow={onFollow} />
        ))}
      />
    </>
  );
}

function Lines({ lines }: { lines: ComponentChildren[] }) {
  const shown = lines.length > mostLines ? mostLines - 1 : mostLines;
  return (
    <div class="lines">
      {lines.slice(0, shown)}
      {lines.length > shown && <div class="line muted">and {lines.length - shown} more</div>}
    </div>
  );
}

function EntryLine({ entry: { kind, label, code, open } }: { entry: Entry }) {
  const Icon = entryIcons[kind];
  return (
    <div class={`line ${kind}`} title={[label, code].join(" ").trim()}>
      <Icon size={13} aria-label={kind} />
      {label && (
        <b class={classes(open && "jump")} onClick={open && ((event) => only(event, open))}>
          {label}
        </b>
      )}
      {code && <Code text={code} />}
    </div>
  );
}

export function ExitLine({ exit, tone, onFollow }: { exit: Exit; tone?: string; onFollow?: (key: string) => void }) {
  const [target] = exit.targets;
  return (
    <div
      class={classes("line exit", exit.lent && "lent", tone)}
      title={`On ${exit.trigger} ${exit.code} → ${target ?? exit.label}`}
    >
      {exit.trigger && <span class={`trigger ${exit.trigger}`}>{exit.trigger}</span>}
      {exit.code && <Code text={exit.code} />}
      <ArrowRight size={13} aria-label="goes to" />
      <b
        class={classes(target ? onFollow && "jump" : "ending")}
        onClick={(event) => target && onFollow && only(event, () => onFollow(target))}
      >
        {exit.label}
      </b>
    </div>
  );
}
