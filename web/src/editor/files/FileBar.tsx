// The top of the page: the file's name, opening and saving it, undo and redo.
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import type { ComponentChild } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { withCode } from "../../page/controls";
import { useCurrent } from "../../page/hooks";
import { saveFile } from "../../page/save";
import { messageOf } from "../../page/words";
import { call } from "../api";
import type { Sheet } from "../sheet";
import { Dialog, FileDialog } from "./Dialogs";
import type { Opened, Saved } from "./calls";
import { keepDraft } from "./drafts";
import "./files.css";
import { openFile, type Opening, showInAddress } from "./opening";
import { type OpenFile, useSafekeeping } from "./safekeeping";

/** With Ctrl or Command. The text and other fields have their own undo. */
function useShortcuts(shortcuts: Record<string, () => unknown>) {
  const current = useCurrent(shortcuts);
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const key = `${event.shiftKey ? "shift " : ""}${event.key.toLowerCase()}`;
      const action = current.current[key];
      const typing = event.target instanceof Element && event.target.closest("input[type=text], input[type=number], .cm-editor");
      if (!action || !(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]") || (typing && /[zy]$/.test(key))) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

export function FileBar({ sheet, opening, onOpen }: { sheet: Sheet; opening: Opening; onOpen: (opening: Opening) => void }) {
  const { session, text, view, say } = sheet;
  const [file, setFile] = useState<OpenFile>({ path: opening.path, version: opening.version, savedText: opening.savedText });
  const [notes, setNotes] = useState(opening.notes);
  const [restored, setRestored] = useState(opening.restored);
  const [dialog, setDialog] = useState<ComponentChild>(null);
  const unsaved = text !== file.savedText;
  const { stale, trouble } = useSafekeeping(sheet, file);

  useLayoutEffect(() => {
    showInAddress(file.path);
    document.title = `${unsaved ? "• " : ""}${file.path} · evochart`;
  }, [file.path, unsaved]);

  const ask = <T,>(draw: (answer: (value: T) => void) => ComponentChild) => new Promise<T>((answer) => setDialog(draw(answer))).finally(() => setDialog(null));
  const askPath = (title: string, action: string, suggested: string) =>
    ask<string | null>((answer) => <FileDialog {...{ title, action, suggested }} folder={session.folder} extensions={session.extensions} onAnswer={answer} />);
  const attempt = (work: () => Promise<unknown>) => () => void work().catch((error: unknown) => say(messageOf(error), true));

  const saveTo = async (path: string | null, agreed: string[] = []): Promise<void> => {
    if (path === null) return;
    const saved = await call<Saved>("save", { path, text, version: path === file.path ? file.version : null, agreed });
    if ("question" in saved) {
      const yes = await ask<boolean>((answer) => (
        <Dialog key={saved.key} title="Before saving" action="Save" onAnswer={answer}>
          <p class="question">{saved.question}</p>
        </Dialog>
      ));
      return saveTo(yes ? path : null, [...agreed, saved.key]);
    }
    if (path !== file.path) await keepDraft(session, file.path, null);
    setFile({ path, version: saved.version, savedText: text });
    setRestored(false);
    setNotes(saved.notes);
    say(`Saved ${path}`);
  };
  const saveAs = attempt(async () => saveTo(await askPath("Save as", "Save", file.path)));
  const save = file.version === null ? saveAs : attempt(() => saveTo(file.path));
  const open = attempt(async () => {
    const path = await askPath("Open a chart, or name a new one", "Open", "");
    if (path !== null) onOpen(await openFile(session, path));
  });
  const revert = attempt(async () => {
    const { text, version, notes } = await call<Opened>("open", { path: file.path });
    sheet.replace(text, `Loaded ${file.path} from the disk. Undo brings back what was here.`);
    setFile({ path: file.path, version, savedText: text });
    setRestored(false);
    setNotes(notes);
  });
  useShortcuts({ s: save, "shift s": saveAs, o: open, z: () => undo(view), "shift z": () => redo(view), y: () => redo(view) });

  const button = (label: string, keys: string, act: () => unknown, enabled = true) => (
    <button class="button" title={keys} aria-disabled={!enabled} onClick={() => enabled && act()}>
      {label}
    </button>
  );
  return (
    <>
      <header class="file-bar">
        <span class="brand">evochart</span>
        <h1>{file.path}</h1>
        <span class="muted file-state">{unsaved ? "unsaved" : file.version === null ? "new" : "saved"}</span>
        <p class={sheet.remark?.failed ? "remark failed" : "remark"} role="status" title={sheet.remark?.text}>
          {withCode(sheet.remark?.text ?? "")}
        </p>
        {button("Undo", "Ctrl+Z", () => undo(view), undoDepth(view.state) > 0)}
        {button("Redo", "Ctrl+Shift+Z", () => redo(view), redoDepth(view.state) > 0)}
        {button("Open…", "Ctrl+O", open)}
        {button("Save as…", "Ctrl+Shift+S", saveAs)}
        <button class="button primary" title="Ctrl+S" onClick={save}>
          Save
        </button>
      </header>
      {trouble && (
        <p class="notice" role="alert">
          {trouble} Your work is still on this page. {button("Download it", "As a .chart file", () => saveFile(file.path.replace(/^.*\/|\.\w+$/g, "") + ".chart", text))}
        </p>
      )}
      {(stale || (restored && unsaved)) && (
        <p class="notice" role="alert">
          {restored && unsaved && "This is your unsaved work from before. "}
          {stale && `${file.path} has changed on disk. `}
          {button(file.version === null && !stale ? "Start afresh" : "Load the file", "Undo brings this text back", revert)}
          {!stale && button("Keep it", "Go on with this text", () => setRestored(false))}
        </p>
      )}
      {notes.length > 0 && (
        <p class="notice file-notes">
          {button("Close", "", () => setNotes([]))}
          {notes.join("\n")}
        </p>
      )}
      {dialog}
    </>
  );
}
