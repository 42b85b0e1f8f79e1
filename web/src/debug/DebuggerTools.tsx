import { Circle, Download, Eraser, FolderOpen, Plug, Square, Unplug } from "lucide-preact";
import { Button } from "../ui/controls";
import { usePageKeys } from "../ui/keys";
import { openForm } from "../ui/overlays";
import { counted } from "../words";
import * as live from "./live";
import { begin, clear, growth, readFile, save, source } from "./store";

export async function openTrace(file: File | undefined): Promise<void> {
  const recording = file && (await readFile(file));
  if (!recording) return;
  live.detach();
  begin(file.name, recording);
}

export function chooseTrace(): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => void openTrace(input.files?.[0]);
  input.click();
}

export function askProgram(): void {
  openForm({
    title: "Attach to a program",
    note: "Give the address at which it mounts runtime/inspect, and that handler's token.",
    action: "Attach",
    questions: [
      {
        name: "address",
        label: "Address",
        placeholder: "127.0.0.1:6060/debug/stgen",
        value: sessionStorage.getItem("program") ?? "",
      },
      { name: "token", label: "Token", secret: true, value: live.program.value?.token },
    ],
    submit: async (answer) => {
      await live.attach(answer("address"), answer("token"));
      sessionStorage.setItem("program", answer("address"));
    },
  });
}

export function DebuggerTools() {
  usePageKeys({
    F8: () => live.proceed("continue"),
    c: () => live.proceed("continue"),
    F10: () => live.proceed("step"),
    n: () => live.proceed("step"),
  });
  const recording = live.isRecording.value;
  return (
    <>
      <Button icon={FolderOpen} label="Open trace" onClick={chooseTrace} />
      {live.program.value ? (
        <Button icon={Unplug} label="Detach" onClick={live.detach} />
      ) : (
        <Button icon={Plug} label="Attach" onClick={askProgram} />
      )}
      {source.value && <span class="rule" />}
      {live.program.value && (
        <Button
          icon={recording ? Square : Circle}
          label={recording ? "Stop recording" : "Start recording"}
          text={recording ? "Stop" : "Record"}
          onClick={recording ? live.stop : live.record}
        />
      )}
      {source.value && <Button icon={Download} label="Save recording" bare onClick={save} />}
      {source.value && <Button icon={Eraser} label="Clear recording" bare onClick={clear} />}
      <span class="spacer" />
      {source.value && (
        <span class="origin" role="status">
          {recording && <span class="dot set recording" role="img" aria-label="Recording" />}
          <code>{source.value.name}</code>
          <span class="muted">{growth.value >= 0 && counted(source.value.recording.count, "record")}</span>
        </span>
      )}
    </>
  );
}
