import { clamp } from "../numbers";
import { handleKey } from "./keys";

const sides = {
  left: { label: "Width of the list", least: 140, size: (e: PointerEvent) => e.clientX, grow: "ArrowRight", shrink: "ArrowLeft" },
  right: {
    label: "Width of the details",
    least: 280,
    size: (e: PointerEvent) => innerWidth - e.clientX,
    grow: "ArrowLeft",
    shrink: "ArrowRight",
  },
  bottom: {
    label: "Height of the lower pane",
    least: 37,
    size: (e: PointerEvent) => innerHeight - e.clientY,
    grow: "ArrowUp",
    shrink: "ArrowDown",
  },
};

/** The draggable edge of the pane that it stands in. */
export function Splitter({ side }: { side: keyof typeof sides }) {
  const { label, least, size, grow, shrink } = sides[side];
  const resize = (edge: HTMLElement, to: number) => {
    const most = 0.6 * (side === "bottom" ? innerHeight : innerWidth);
    edge.closest<HTMLElement>(".workbench")?.style.setProperty(`--${side}`, `${clamp(to, least, most)}px`);
  };
  return (
    <div
      class={`splitter ${side}`}
      role="separator"
      aria-label={label}
      aria-orientation={side === "bottom" ? "horizontal" : "vertical"}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && resize(event.currentTarget, size(event))
      }
      onKeyDown={(event) => {
        const edge = event.currentTarget;
        const now = edge.parentElement?.[side === "bottom" ? "offsetHeight" : "offsetWidth"] ?? 0;
        handleKey(event, { [grow]: () => resize(edge, now + 24), [shrink]: () => resize(edge, now - 24) });
      }}
    />
  );
}
