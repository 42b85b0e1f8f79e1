import { signal } from "@preact/signals";
import type { HTMLAttributes } from "preact";
import type { Row } from "./expand";
import { canChange, canMove, move, type Spot } from "./states";

type Zone = "before" | "inside" | "after";

let dragged: Row | undefined;
const hovered = signal("");

function zoneOf(event: DragEvent): Zone {
  const { top, height } = (event.currentTarget as Element).getBoundingClientRect();
  const edge = Math.min(10, height / 4);
  return event.clientY < top + edge ? "before" : event.clientY > top + height - edge ? "after" : "inside";
}

function destination(moved: Row, row: Row, zone: Zone): Spot {
  const parent = zone === "inside" ? row : row.parent;
  const others = parent?.children.filter((child) => child !== moved) ?? [];
  return [parent, zone === "inside" ? others.length : others.indexOf(row) + Number(zone === "after")];
}

/** The class of a row that something is being dragged over. */
export function dropTone(row: Row): string | undefined {
  const [key, zone] = hovered.value.split(" ");
  return key === row.key ? `drop-${zone ?? ""}` : undefined;
}

export function dragging(row: Row): HTMLAttributes<HTMLDivElement> {
  return {
    draggable: canChange(row),
    onDragStart: (event) => {
      dragged = row;
      event.dataTransfer?.setData("text/plain", row.key);
    },
    onDragOver: (event) => {
      const zone = zoneOf(event);
      const allowed = !!dragged && dragged !== row && canMove(dragged, ...destination(dragged, row, zone));
      hovered.value = allowed ? `${row.key} ${zone}` : "";
      if (allowed) event.preventDefault();
    },
    onDrop: (event) => {
      event.preventDefault();
      const zone = zoneOf(event);
      if (dragged) void move(dragged, (moved, beside) => destination(moved, beside, zone), row);
      [dragged, hovered.value] = [undefined, ""];
    },
    onDragEnd: () => {
      [dragged, hovered.value] = [undefined, ""];
    },
  };
}
