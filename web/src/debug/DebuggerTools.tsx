import { Circle, Download, Eraser, FolderOpen, Plug, Square, Unplug } from "lucide-preact";
import { Button } from "../ui/controls";
import { usePageKeys } from "../ui/keys";
import { openForm } from "../ui/overlays";
import { counted } from "../words";
import { resume, step } from "./holds";
import * as live from "./live";
import { isRecording, program } from "./program";
import { begin, clear, growth, readFile, save, source } from "./store";

export async function openTrace(file: File | undefined): Promise<void> {
  const recording = file && (await readFile(file));
  if (!recording) return;
  live.detach();
  begin({ name: file.name, recording, live: false });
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
    note: "Give the address of its inspect handler, with the path if it is mounted below one, and that handler's token.",
    action: "Attach",
    questions: [
      {
        name: "address",
        label: "Address",
        placeholder: "127.0.0.1:6060",
        value: sessionStorage.getItem("program") ?? "",
      },
      { name: "token", label: "Token", secret: true },
    ],
    submit: async (answer) => {
      await live.attach({ address: answer("address"), token: answer("token") });
      sessionStorage.setItem("program", answer("address"));
    },
  });
}

async function record(): Promise<void> {
  if ((await live.record()) === "denied") askProgram();
}

export function DebuggerTools() {
  usePageKeys({ F8: () => resume(), c: () => resume(), F10: step, n: step });
  const recording = isRecording.value;
  return (
    <>
      <Button icon={FolderOpen} label="Open trace" onClick={chooseTrace} />
      {!program.value && <Button icon={Plug} label="Attach" onClick={askProgram} />}
      {program.value && <Button icon={Unplug} label="Detach" onClick={live.detach} />}
      {source.value && <span class="rule" />}
      {program.value && (
        <Button
          icon={recording ? Square : Circle}
          label={recording ? "Stop recording" : "Start recording"}
          text={recording ? "Stop" : "Record"}
          onClick={recording ? live.stop : record}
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
