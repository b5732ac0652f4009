// What can be done with the open file: saving it, undoing, loading it again, and going to another.
import { redo, undo } from "@codemirror/commands";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../page/words";
import { call } from "../api";
import type { EditorModel } from "../model";
import { diskChangeOf, useAutosave } from "./autosave";
import type { Draft, Opened, Saved } from "./calls";
import { useDialogs } from "./Dialogs";
import { type OpenFile, openFile, type Opening } from "./opening";
import { useFinishTyping } from "./typing";

export type FileActions = ReturnType<typeof useFileActions>;

export function useFileActions(editor: EditorModel, opening: Opening, onOpen: (opening: Opening) => void) {
  const { session, file, view, say } = editor;
  const [notes, setNotes] = useState(opening.notes);
  const [restored, setRestored] = useState(opening.restored);
  const { dialog, askPath, confirm } = useDialogs(session);
  const { diskChange, others, trouble, discard, forgetSaved } = useAutosave(editor, opening);
  const finishTyping = useFinishTyping(editor);

  // An action waits for the one before it, and then needs the file and the text as they are by then.
  const now = useRef(file);
  const textNow = () => view.state.doc.toString();
  const queue = useRef(Promise.resolve());
  const action = (failure: string, work: () => unknown) => () => {
    const done = queue.current.then(finishTyping).then(work);
    queue.current = done.then(
      () => undefined,
      (error: unknown) => say(`${failure}: ${messageOf(error)}`, true),
    );
  };
  const take = (taken: OpenFile, notes: string[]) => {
    editor.setFile((now.current = taken));
    setRestored(false);
    setNotes(notes);
  };

  const saveTo = async (path: string | null, agreed: string[] = []): Promise<void> => {
    if (path === null) return;
    const text = textNow();
    const origin = path === now.current.path ? { version: now.current.version } : { version: null, source: now.current.path };
    const saved = await call<Saved>("save", { path, text, ...origin, agreed });
    if ("question" in saved) return (await confirm("Before saving", "Save", saved.question)) ? saveTo(path, [...agreed, saved.key]) : say("Not saved");
    await forgetSaved(path, text);
    take({ path, version: saved.version, savedText: text }, saved.notes);
    say(`Saved ${path}`);
  };
  const saveAs = async () => saveTo(await askPath("Save as", "Save", now.current.path));
  const save = async () => {
    const { path, version, savedText } = now.current;
    if (version === null) return saveAs();
    // Writing it again could only lose what its format keeps besides the chart.
    if (textNow() === savedText && (await diskChangeOf(now.current)) === null) return say(`${path} has no changes to save`);
    return saveTo(path);
  };
  const goTo = async (path: string | null, draft?: Draft) => {
    if (path === null) return;
    const left = now.current.path;
    const unsaved = textNow() !== now.current.savedText;
    const risk = `${trouble} Only this browser has your work on ${left}. Leave it all the same?`;
    if (unsaved && trouble && !(await confirm("Before opening", "Open", risk))) return;
    const next = await openFile(session, path, draft);
    const told = unsaved && path !== left ? [`Your unsaved work on ${left} is kept, and comes back when you open that again.`] : [];
    onOpen({ ...next, notes: [...told, ...next.notes] });
  };
  const revert = async () => {
    const { path } = now.current;
    const { text, version, notes } = await call<Opened>("open", { path });
    editor.replace(text, `${version === null ? "Started afresh" : `Loaded ${path} from the disk`}. Undo brings back what was here.`);
    take({ path, version, savedText: text }, notes);
  };
  const discardAsked = async (draft: Draft) => (await confirm("Discard this for good?", "Discard", draft.text ?? "")) && discard(draft);

  const unsaved = editor.text !== file.savedText;
  // Once the text is as in the file, what is typed next is new work.
  useLayoutEffect(() => setRestored(restored && unsaved), [unsaved]);
  return {
    ...{ file, unsaved, restored, diskChange, others, trouble, notes, dialog },
    save: action("Not saved", save),
    saveAs: action("Not saved", saveAs),
    open: action("Not opened", async () => goTo(await askPath("Open a chart, or name a new one", "Open", ""))),
    undo: action("Not undone", () => undo(view)),
    redo: action("Not redone", () => redo(view)),
    revert: action("Not loaded", revert),
    switchTo: (draft: Draft) => action("Not opened", () => goTo(now.current.path, draft))(),
    discard: (draft: Draft) => action("Not discarded", () => discardAsked(draft))(),
    keepRestored: () => setRestored(false),
    closeNotes: () => setNotes([]),
  };
}
