import { Button, Section } from "../ui/controls";
import { sentence } from "../words";
import { discard, type Draft, drafts, fieldOf, typing } from "./drafts";
import { detailed, openDefinition, outline } from "./store";
import { find } from "./subject";

/** The drafts whose fields are not on show. */
export function Unapplied() {
  const shown = detailed.value?.of.state.key;
  const hidden = [...drafts.value].filter(
    ([, { subject, sending }]) => !sending && (subject.state.key !== shown || !find(subject)),
  );
  return (
    hidden.length > 0 && (
      <div class="unapplied">
        <Section title="Typed, but not applied">
          {hidden.map(([field, draft]) => (
            <DraftCard key={field} draft={draft} />
          ))}
        </Section>
      </div>
    )
  );
}

function DraftCard({ draft: { subject, label, text, error } }: { draft: Draft }) {
  const now = find(subject);
  const { definition, state } = now ?? subject;
  const title = `${label} in ${state.id}`;
  const show = () => {
    typing.field = fieldOf(subject);
    openDefinition(definition.id);
    outline.pick(state.id);
  };
  return (
    <article class="card" aria-label={title}>
      <span class="title">{title}</span>
      <code>{text}</code>
      {(!now || error) && <p class="fault">{now ? sentence(error ?? "") : "Its statement is not in the file just now"}.</p>}
      <footer>
        {now && <Button label="Show" onClick={show} />}
        <Button label="Discard" onClick={() => discard(subject)} />
      </footer>
    </article>
  );
}
