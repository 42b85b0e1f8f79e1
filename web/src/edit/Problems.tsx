import { CircleAlert, CircleCheck, TriangleAlert, Wrench } from "lucide-preact";
import type { Item, Problem } from "../model";
import { Banner, Button } from "../ui/controls";
import { attempt, generate, isEditable } from "./edits";
import type { Written } from "./expand";
import { openDefinition, outline, problemsIn, project, reveal } from "./store";

/** The sign of the worst of some problems. */
export function Severity({ problems }: { problems: Problem[] }) {
  if (problems.length === 0) return null;
  const error = problems.some(({ warning }) => !warning);
  const Icon = error ? CircleAlert : TriangleAlert;
  return (
    <span
      class={`severity ${error ? "error" : "warning"}`}
      role="img"
      aria-label={error ? "Error" : "Warning"}
      title={problems
        .slice(0, 5)
        .map(({ message }) => message)
        .join("\n")}
    >
      <Icon size={14} aria-hidden />
    </span>
  );
}

export function ProblemNote({ problem, written, item }: { problem: Problem; written: Written; item?: Item }) {
  const fix = () =>
    attempt({ ...written, item }, problem.fix ?? "", ({ place }) => {
      const now = problemsIn(written.definition.id, place.state ?? "").find(
        ({ message, index }) => message === problem.message && (!item || index === place.index),
      );
      return now && { action: "fix", text: now.message, to: now.line };
    });
  return (
    <div class={`problem ${problem.warning ? "warning" : "error"}`}>
      <Severity problems={[problem]} />
      <div>
        <p>{problem.message}</p>
        {problem.fix && isEditable(written) && <Button icon={Wrench} label={problem.fix} onClick={fix} />}
      </div>
    </div>
  );
}

const mostListed = 500;

function visit(problem: Problem): void {
  if (problem.definition) {
    openDefinition(problem.definition);
    outline.pick(problem.state ?? "");
  }
  reveal(problem);
}

export function Problems() {
  const { problems = [], outdated } = project.value ?? {};
  return (
    <div class="problems" role="tabpanel" aria-label="Problems">
      {outdated && (
        <Banner tone="warning" icon={TriangleAlert}>
          <span>The generated code is missing, or does not match the source.</span>
          <Button label="Generate" onClick={generate} />
        </Banner>
      )}
      {problems.length === 0 && !outdated && (
        <p class="nothing">
          <CircleCheck size={15} aria-hidden /> No problems.
        </p>
      )}
      {problems.slice(0, mostListed).map((problem, i) => (
        <button key={i} type="button" onClick={() => visit(problem)}>
          <Severity problems={[problem]} />
          <span>{problem.message}</span>
          <code title={`stgen explain ${problem.code}`}>{problem.code}</code>
          <code>{`${problem.file}:${problem.line}:${problem.column}`}</code>
        </button>
      ))}
      {problems.length > mostListed && <p class="nothing">And {problems.length - mostListed} more.</p>}
    </div>
  );
}
