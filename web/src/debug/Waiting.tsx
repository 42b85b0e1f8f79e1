// What an instance has put by for later: deferred events, and transitions that wait for a way out.
import { ExitLine } from "../outline/Row";
import { Code, Section } from "../ui/controls";
import { counted, lastName, sentence } from "../words";
import { eventName, wayOutOf, winner } from "./describe";
import type { TracedState } from "./moment";
import type { Tree } from "./shape";
import { moment, outline } from "./store";

const mostListed = 20;

export function Waiting({ tree }: { tree: Tree }) {
  const { waiting, deferred } = moment.value.lasting;
  if (waiting.length + deferred.length === 0) return null;
  return (
    <Section title="Waiting">
      {waiting.map((record) => {
        const exit = tree.exits.get(record.transition ?? 0);
        return (
          <button key={record.leaving} type="button" class="fact" onClick={() => outline.pick(record.leaving ?? "")}>
            {exit ? <ExitLine exit={exit} /> : <b>{sentence(winner(record, tree))}</b>}
            <div class="kind waiting">until {wayOutOf(record, tree)} finishes</div>
          </button>
        );
      })}
      {deferred.slice(0, mostListed).map(({ event, state = "" }, i) => (
        <div key={i} class="fact">
          <div class="line">
            <b>{eventName(event)}</b>
          </div>
          {event?.payload && <Code text={event.payload} />}
          <div class="kind deferred">
            deferred until the active states{state === "Root" ? "" : ` of ${lastName(state)}`} change
          </div>
        </div>
      ))}
      {deferred.length > mostListed && <p class="muted">And {counted(deferred.length - mostListed, "more event")}.</p>}
    </Section>
  );
}

/** What a row of the outline says of that, and of a region that is done. */
export function LastingBadges({ state: { key } }: { state: TracedState }) {
  const { done, deferred, waiting } = moment.value.lasting;
  const end = done.find(({ state }) => state === key);
  const kept = deferred.filter(({ state }) => state === key);
  return (
    <>
      {end && (
        <span class="badge" data-status={end.status} title={[`Done: ${end.status ?? ""}`, end.error].filter(Boolean).join(": ")}>
          {end.status === "Failed" ? "failed" : "done"}
        </span>
      )}
      {waiting.some(({ leaving }) => leaving === key) && (
        <span class="badge waiting" title="A transition waits for its way out to finish">
          leaving
        </span>
      )}
      {kept.length > 0 && (
        <span
          class="badge waiting"
          title={kept
            .slice(0, mostListed)
            .map(({ event }) => eventName(event))
            .join(", ")}
        >
          {kept.length} deferred
        </span>
      )}
    </>
  );
}
