// The JSON of the calls that open, save and keep files.

/** One writing of one page's draft. */
export interface Stamp {
  /** Each opening of a file has its own. */
  id: string;
  /** Milliseconds since 1970, by the page's clock. */
  time: number;
}

/**
 * Work that has not been saved. `drafts {path}` lists a file's, each in JSON. `draft {path, id, source, draft}`
 * writes that of `id`, or with null removes it, and removes the one that `source` stamps.
 */
export interface Draft extends Stamp {
  /** Null if it is as in the file, and only the locks need keeping. */
  text: string | null;
  locked: string[];
  /** The version of the file that it was made from. */
  version: string | null;
}

/** `open {path}` */
export interface Opened {
  /** In the notation, whatever the file's format. */
  text: string;
  /** Differs whenever the file's bytes do, or a document's diagram. Null if there is no such file. */
  version: string | null;
  notes: string[];
  /** The first of its drafts. */
  draft: string | null;
}

/**
 * `save {path, text, version, source, agreed}` writes nothing until `agreed` lists each question's key.
 * `source` is the file that the text was read from, if that is another.
 */
export type Saved = { version: string; notes: string[] } | { question: string; key: string };
