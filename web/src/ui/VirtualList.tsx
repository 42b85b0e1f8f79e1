import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, firstWhere } from "../numbers";
import { handleKey, type Keymap } from "./keys";

interface Props {
  id: string;
  role: "tree" | "listbox";
  label: string;
  count: number;
  /** The top of a row; for count itself, the height of all. */
  top: (index: number) => number;
  /** A row, which must have the id `${id}-${index}`. */
  row: (index: number) => ComponentChildren;
  /** The row that has the keyboard and is kept in view, or -1. */
  current: number;
  /** Another row to keep in view. */
  watched?: number;
  onPick: (index: number) => void;
  keys?: Keymap;
  children?: ComponentChildren;
}

/** A key is being held down to move through a list, so what shows the current row in depth can wait. */
export const racing = signal(false);

const margin = 120;

/** A list that draws only the rows in view. */
export function VirtualList({ id, role, label, count, top, row, current, watched = -1, onPick, keys, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const [height, setHeight] = useState(600);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setHeight(entry?.contentRect.height ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  const reveal = (index: number) => {
    const element = scroller.current;
    if (!element || index < 0) return;
    const [from, to] = [top(index + 1) - element.clientHeight, top(index)];
    const far = Math.abs(clamp(element.scrollTop, from, to) - element.scrollTop) > element.clientHeight / 2;
    element.scrollTop = far ? (from + to) / 2 : clamp(element.scrollTop, from, to);
    setScrolled(element.scrollTop);
  };
  useLayoutEffect(() => reveal(current), [current, height]);
  // A list that is being pointed at holds still, or a busy tree could never be clicked on.
  useLayoutEffect(() => reveal(scroller.current?.matches(":hover") ? -1 : watched), [watched, height]);

  const at = (y: number) => firstWhere(count, (index) => top(index + 1) > y);
  const shown = Math.min(scrolled, Math.max(0, top(count) - height));
  const [first, last] = [at(shown - margin), Math.min(count, at(shown + height + margin) + 1)];
  const go = (index: number) => () => count > 0 && onPick(clamp(index, 0, count - 1));
  const here = top(Math.max(current, 0));
  const moves = {
    ArrowUp: go(current - 1),
    ArrowDown: go(current + 1),
    Home: go(0),
    End: go(count),
    PageUp: go(at(here - height)),
    PageDown: go(at(here + height)),
  };

  return (
    <div
      ref={scroller}
      id={id}
      class="list"
      role={role}
      aria-label={label}
      aria-activedescendant={current >= first && current < last ? `${id}-${current}` : undefined}
      tabIndex={0}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
      onKeyDown={(event) => {
        racing.value = event.repeat && event.key in moves;
        handleKey(event, { ...moves, ...keys });
      }}
      onKeyUp={() => (racing.value = false)}
      onBlur={() => (racing.value = false)}
    >
      <div class="list-content" style={{ height: `${top(count)}px`, paddingTop: `${top(first)}px` }}>
        {Array.from({ length: last - first }, (_, i) => row(first + i))}
        {children}
      </div>
    </div>
  );
}
