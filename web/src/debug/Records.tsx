import { useMemo, useState } from "preact/hooks";
import { firstWhere } from "../numbers";
import { classes, Tabs } from "../ui/controls";
import { VirtualList } from "../ui/VirtualList";
import { describe, duration, filters } from "./describe";
import { cursor, growth, outline, seek } from "./store";
import type { Track } from "./track";

const rowHeight = 24;

export function Records({ track }: { track: Track }) {
  const [filter, setFilter] = useState<keyof typeof filters>("All");
  const chosen = useMemo(() => {
    const kinds = filters[filter];
    const found = [];
    for (let index = track.first; kinds && index < track.end; index++)
      if (kinds.test(track.at(index)?.kind ?? "")) found.push(index);
    return kinds && found;
  }, [track, filter, growth.value]);
  const count = chosen?.length ?? track.end - track.first;
  const indexOf = (row: number) => chosen?.[row] ?? track.first + row;
  const current = firstWhere(count, (row) => indexOf(row) > cursor.value) - 1;
  const pick = (row: number) => {
    seek(indexOf(row));
    const state = track.at(indexOf(row))?.state;
    if (state) outline.pick(state);
  };
  const row = (i: number) => {
    const record = track.at(indexOf(i));
    if (!record) return null;
    const [subject, detail] = describe(record, track.tree);
    const beginsTick = record.tick !== track.at(indexOf(i - 1))?.tick || i === 0;
    return (
      <div
        key={i}
        id={`records-${i}`}
        role="option"
        aria-selected={i === current}
        class={classes("record", i > current && "future", beginsTick && "begins")}
        onClick={() => pick(i)}
      >
        <span class="tick">{record.tick ?? 0}</span>
        <span class="time">{duration(record.time)}</span>
        <span class={`kind ${record.kind}`}>{record.kind}</span>
        <b title={subject}>{subject}</b>
        <span class="detail" title={detail}>
          {detail}
        </span>
      </div>
    );
  };
  return (
    <div class="records">
      <div class="toolbar slim">
        <Tabs
          label="Records to list"
          tabs={Object.keys(filters) as (keyof typeof filters)[]}
          current={filter}
          onPick={setFilter}
        />
      </div>
      <VirtualList
        id="records"
        role="listbox"
        label="Records"
        count={count}
        top={(i) => i * rowHeight}
        current={current}
        onPick={pick}
        row={row}
      />
      {count === 0 && (
        <p class="nothing">{chosen ? "No such records." : "No records yet. They come with the tree's next tick."}</p>
      )}
    </div>
  );
}
