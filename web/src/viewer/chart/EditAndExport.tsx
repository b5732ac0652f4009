// The ways to take a chart elsewhere: into the editor, or out as a file. Where the page cannot, it gives a command.
import type { ComponentChildren } from "preact";
import type { Exports, Index, Run } from "../../documents";
import { Menu, withCode } from "../../page/controls";
import { saveFile } from "../../page/save";
import { load, served } from "../../page/store";
import { messageOf } from "../../page/words";
import { chartCommand, Command, runCommand } from "../commands";
import type { Subject } from "../choice/subject";

interface ActionProps {
  run: Run;
  subject: Subject | undefined;
  /** Replaces what was told before. */
  onTell: (remarks: ComponentChildren[]) => void;
}

function editorAddress(run: Run, runNumber: number, { fileName, chart }: Subject): string | null {
  const behindToken = served && location.pathname !== "/";
  if (!behindToken || !run.editable) return null;
  // A run's name may be a path.
  const file = `${fileName.replaceAll(/[/\\]+/g, "-").replace(/^[.-]+/, "")}.chart`;
  return `edit/${runNumber}/#${new URLSearchParams({ file, text: chart.text }).toString()}`;
}

export function EditButton({ run, runNumber, subject, onTell }: ActionProps & { runNumber: number }) {
  const address = subject && editorAddress(run, runNumber, subject);
  if (address) {
    return (
      <a class="button" href={address} target="_blank" title="Open a copy of this chart in the editor">
        Edit
      </a>
    );
  }
  const tell = () => {
    const line = subject && chartCommand(run, "edit", subject);
    const lead = line ? "To edit this chart, run " : "To edit this baseline, paste its Text into the editor that this opens: ";
    onTell([[lead, <Command line={line ?? runCommand(run, "edit")} />]]);
  };
  return (
    <button class="button" disabled={!subject} onClick={tell}>
      Edit
    </button>
  );
}

export function ExportMenu({ run, formats, subject, onTell }: ActionProps & { formats: Index["formats"] }) {
  const write = async (from: Subject, { name, extension }: Index["formats"][number]): Promise<ComponentChildren[]> => {
    const save = (text: string) => saveFile(`${from.fileName}.${extension.replace(/^\./, "")}`, text);
    if (name === "chart") {
      save(from.chart.text);
      return [];
    }
    if (!from.exports) {
      const line = chartCommand(run, "show", from);
      return [[`This file holds only the notation of this chart. `, line && [`For ${name}, run `, <Command line={`${line} --format ${name}`} />]]];
    }
    const file = (await load<Exports>(from.exports))[name];
    if (file?.text) save(file.text);
    return (file?.notes ?? [`This chart cannot be written as ${name}.`]).map(withCode);
  };
  const choose = (chosen: string) => {
    const format = formats.find(({ name }) => name === chosen);
    return format && subject && write(subject, format).then(onTell, (error: unknown) => onTell([messageOf(error)]));
  };
  const options = [{ value: "", text: "Export" }, ...formats.map(({ name }) => ({ value: name, text: name }))];
  return <Menu label="Export" value="" options={options} disabled={!subject} onChoose={choose} />;
}
