// Asks the user for a file's name, or for a yes or a no.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, type Session } from "../api";

interface DialogProps {
  title: string;
  action: string;
  onAnswer: (agreed: boolean) => void;
  children: ComponentChildren;
}

function Dialog({ title, action, onAnswer, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing gives the focus back.
    return () => element.close();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onAnswer(true);
  };
  return (
    <dialog class="dialog" ref={dialog} aria-label={title} onClose={() => onAnswer(false)}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        <footer>
          <button class="button" type="button" onClick={() => onAnswer(false)}>
            Cancel
          </button>
          <button class="button primary">{action}</button>
        </footer>
      </form>
    </dialog>
  );
}

interface FileDialogProps {
  title: string;
  action: string;
  folder: string;
  extensions: string[];
  suggested: string;
  onAnswer: (path: string | null) => void;
}

function FileDialog({ title, action, folder, extensions, suggested, onAnswer }: FileDialogProps) {
  const [paths, setPaths] = useState<string[]>([]);
  const [path, setPath] = useState(suggested);
  useEffect(() => void call<{ paths: string[] }>("files").then(({ paths }) => setPaths(paths), () => undefined), []);
  const named = /\.\w+(#.+)?$/.test(path.trim()) ? path.trim() : `${path.trim()}.chart`;
  return (
    <Dialog title={title} action={action} onAnswer={(agreed) => onAnswer(agreed ? named : null)}>
      <input type="text" aria-label="File name" required value={path} onFocus={(event) => event.currentTarget.select()} onInput={(event) => setPath(event.currentTarget.value)} />
      <ul class="file-list" aria-label="Charts in this folder">
        {paths.map((listed) => (
          <li>
            <button type="button" aria-pressed={listed === path} onClick={() => setPath(listed)} onDblClick={() => onAnswer(listed)}>
              {listed}
            </button>
          </li>
        ))}
      </ul>
      <p class="muted">
        In {folder}. The ending gives the format: {extensions.join(" ")}
      </p>
    </Dialog>
  );
}

/** `dialog` is to be drawn. Each question waits for its answer. */
export function useDialogs({ folder, extensions }: Session) {
  const [dialog, setDialog] = useState<ComponentChildren>(null);
  const ask = <T,>(draw: (answer: (value: T) => void) => ComponentChildren) => new Promise<T>((answer) => setDialog(draw(answer))).finally(() => setDialog(null));
  return {
    dialog,
    askPath: (title: string, action: string, suggested: string) =>
      ask<string | null>((answer) => <FileDialog {...{ title, action, suggested, folder, extensions }} onAnswer={answer} />),
    confirm: (title: string, action: string, question: string) =>
      ask<boolean>((answer) => (
        <Dialog key={question} {...{ title, action }} onAnswer={answer}>
          <p class="question">{question}</p>
        </Dialog>
      )),
  };
}
