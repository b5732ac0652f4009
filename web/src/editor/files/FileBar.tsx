// The top of the page: the file's name and state, opening and saving it, undo and redo.
import { redoDepth, undoDepth } from "@codemirror/commands";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { withCode } from "../../page/controls";
import { useCurrent } from "../../page/hooks";
import { saveFile } from "../../page/save";
import type { EditorModel } from "../model";
import { type FileActions, useFileActions } from "./actions";
import "./files.css";
import { type Opening, showInAddress } from "./opening";
import { useLeavingGuard } from "./typing";

/** With Ctrl or Command. The text and other fields have their own undo. */
function useShortcuts(shortcuts: Record<string, () => unknown>) {
  const current = useCurrent(shortcuts);
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => {
      const key = `${event.shiftKey ? "shift " : ""}${event.key.toLowerCase()}`;
      const action = current.current[key];
      const typing = event.target instanceof Element && event.target.closest("input[type=text], input[type=number], .cm-editor");
      if (!action || !(event.ctrlKey || event.metaKey) || event.altKey || (typing && /[zy]$/.test(key))) return;
      // Even under a dialog, where the browser would offer to save the page itself.
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

/** A click leaves the focus where it is, so that a field is not left before its refusal can be heard. */
const button = (label: string, title: string, act: () => unknown, { enabled = true, kind = "button" } = {}) => (
  <button class={kind} title={title} aria-disabled={!enabled} onMouseDown={(event) => event.preventDefault()} onClick={() => enabled && act()}>
    {label}
  </button>
);

const diskChanges = { changed: "has changed on disk.", deleted: "has been deleted on disk. Save writes it again.", unreadable: "cannot be read on disk." };

function Notices({ text, actions }: { text: string; actions: FileActions }) {
  const { file, diskChange, restored, others, trouble, notes } = actions;
  const [other] = others;
  const isAbsent = diskChange === "deleted" || (diskChange === null && file.version === null);
  return (
    <>
      {trouble && (
        <p class="notice" role="alert">
          {trouble} Your work is still on this page. {button("Download it", "As a .chart file", () => saveFile(file.path.replace(/^.*\/|\.\w+(#.+)?$/g, "") + ".chart", text))}
        </p>
      )}
      {(diskChange || restored) && (
        <p class="notice" role="alert">
          {restored && "This is your unsaved work from before. "}
          {diskChange && `${file.path} ${diskChanges[diskChange]} `}
          {button(isAbsent ? "Start afresh" : "Load the file", "Undo brings this text back", actions.revert)}
          {!diskChange && button("Keep it", "Go on with this text", actions.keepRestored)}
        </p>
      )}
      {other && (
        <p class="notice">
          {file.path} has other unsaved work, from {new Date(other.time).toLocaleString()}
          {others.length > 1 && ` (the newest of ${others.length})`}.{button("Switch to it", "What is here is kept too", () => actions.switchTo(other))}
          {button("Discard…", "Shows it first", () => actions.discard(other))}
        </p>
      )}
      {notes.length > 0 && (
        <p class="notice file-notes">
          {button("Close", "", actions.closeNotes)}
          {notes.join("\n")}
        </p>
      )}
    </>
  );
}

export function FileBar({ editor, opening, onOpen }: { editor: EditorModel; opening: Opening; onOpen: (opening: Opening) => void }) {
  const { view, remark } = editor;
  const actions = useFileActions(editor, opening, onOpen);
  const { file, unsaved, diskChange, save, saveAs, open, undo, redo } = actions;
  const differs = unsaved || diskChange !== null;
  useLayoutEffect(() => {
    showInAddress(file.path);
    document.title = `${differs ? "• " : ""}${file.path} · evochart`;
  }, [file.path, differs]);
  // A remark that it was saved is no longer true.
  useEffect(() => void (diskChange && !remark?.failed && editor.say("")), [diskChange]);
  useLeavingGuard(differs && actions.trouble !== null);
  useShortcuts({ s: save, "shift s": saveAs, o: open, z: undo, "shift z": redo, y: redo });

  return (
    <>
      <header class="file-bar">
        <span class="brand">evochart</span>
        <h1>{file.path}</h1>
        <span class="muted file-state">{unsaved ? "unsaved" : diskChange ? `${diskChange} on disk` : file.version === null ? "new" : "saved"}</span>
        <p class={remark?.failed ? "remark failed" : "remark"} role="status" title={remark?.text}>
          {withCode(remark?.text ?? "")}
        </p>
        {button("Undo", "Ctrl+Z", undo, { enabled: undoDepth(view.state) > 0 })}
        {button("Redo", "Ctrl+Shift+Z", redo, { enabled: redoDepth(view.state) > 0 })}
        {button("Open…", "Ctrl+O", open)}
        {button("Save as…", "Ctrl+Shift+S", saveAs)}
        {button("Save", "Ctrl+S", save, { kind: "button primary" })}
      </header>
      <Notices text={editor.text} actions={actions} />
      {actions.dialog}
    </>
  );
}
