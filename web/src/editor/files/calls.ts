// The JSON of the calls that open, save and keep files.

/** Work that has not been saved. */
export interface Draft {
  /** Null if it is as in the file, and only the locks need keeping. */
  text: string | null;
  locked: string[];
  /** The version of the file that it was made from. */
  version: string | null;
  /** Milliseconds since 1970, by the page's clock. */
  time: number;
}

/** `open {path}` */
export interface Opened {
  /** In the notation, whatever the file's format. */
  text: string;
  /** Differs whenever the file's bytes do. Null if there is no such file. */
  version: string | null;
  notes: string[];
  /** A Draft, in JSON. */
  draft: string | null;
}

/** `save {path, text, version, agreed}` writes nothing until `agreed` lists each question's key. */
export type Saved = { version: string; notes: string[] } | { question: string; key: string };
