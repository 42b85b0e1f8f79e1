import { CircleAlert, CircleCheck, LoaderCircle, type LucideIcon, Redo2, TriangleAlert, Undo2 } from "lucide-preact";
import { Button } from "../ui/controls";
import { usePageKeys } from "../ui/keys";
import { counted, sentence } from "../words";
import { generating, pending, travel } from "./edits";
import { lowerPane, project } from "./store";

export function EditorTools() {
  const { problems = [], failure, outdated } = project.value ?? {};
  usePageKeys({ "Ctrl+z": () => travel("undo"), "Ctrl+Shift+z": () => travel("redo"), "Ctrl+y": () => travel("redo") });
  const busy = pending.value + generating.value > 0;
  const errors = problems.filter(({ warning }) => !warning).length + Number(!!failure);
  const [tone, icon, text] = busy
    ? (["busy", LoaderCircle, "Generating"] as const)
    : errors > 0
      ? (["error", CircleAlert, counted(errors, "error")] as const)
      : outdated
        ? (["warning", TriangleAlert, "Not generated"] as const)
        : problems.length > 0
          ? (["warning", TriangleAlert, counted(problems.length, "warning")] as const)
          : (["good", CircleCheck, "No problems"] as const);
  return (
    <>
      <Travel direction="undo" icon={Undo2} keys="Ctrl+Z" />
      <Travel direction="redo" icon={Redo2} keys="Ctrl+Shift+Z" />
      <span class="spacer" />
      <div class={`health ${tone}`} role="status" aria-busy={busy}>
        {project.value && <Button icon={icon} label={text} tone="quiet" onClick={() => (lowerPane.value = "Problems")} />}
      </div>
    </>
  );
}

function Travel({ direction, icon, keys }: { direction: "undo" | "redo"; icon: LucideIcon; keys: string }) {
  const { title = "", obstacle } = project.value?.[direction] ?? {};
  return (
    <Button
      icon={icon}
      label={obstacle ? `Cannot ${direction} “${title}”: ${obstacle}` : sentence(`${direction} ${title}`.trim())}
      keys={keys}
      bare
      disabled={(!title || !!obstacle) && pending.value === 0}
      onClick={() => travel(direction)}
    />
  );
}
