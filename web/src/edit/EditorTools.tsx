import { CircleAlert, CircleCheck, LoaderCircle, Redo2, TriangleAlert, Undo2 } from "lucide-preact";
import { Button } from "../ui/controls";
import { usePageKeys } from "../ui/keys";
import { counted } from "../words";
import { generating, pending, travel } from "./edits";
import { lowerPane, project } from "./store";

export function EditorTools() {
  const { undo, redo, problems = [], failure } = project.value ?? {};
  usePageKeys({ "Ctrl+z": () => travel("undo"), "Ctrl+Shift+z": () => travel("redo"), "Ctrl+y": () => travel("redo") });
  const busy = pending.value + generating.value > 0;
  const errors = problems.filter(({ warning }) => !warning).length + Number(!!failure);
  const [tone, icon, text] = busy
    ? (["busy", LoaderCircle, "Generating"] as const)
    : errors > 0
      ? (["error", CircleAlert, counted(errors, "error")] as const)
      : problems.length > 0
        ? (["warning", TriangleAlert, counted(problems.length, "warning")] as const)
        : (["good", CircleCheck, "No problems"] as const);
  return (
    <>
      <Button
        icon={Undo2}
        label={`Undo ${undo ?? ""}`.trim()}
        keys="Ctrl+Z"
        bare
        disabled={!undo}
        onClick={() => travel("undo")}
      />
      <Button
        icon={Redo2}
        label={`Redo ${redo ?? ""}`.trim()}
        keys="Ctrl+Shift+Z"
        bare
        disabled={!redo}
        onClick={() => travel("redo")}
      />
      <span class="spacer" />
      <div class={`health ${tone}`} role="status" aria-busy={busy}>
        {project.value && <Button icon={icon} label={text} tone="quiet" onClick={() => (lowerPane.value = "Problems")} />}
      </div>
    </>
  );
}
