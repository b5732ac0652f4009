// Gets a page's JSON documents: from the file itself if it holds them, else from the server.
import { useEffect, useRef, useState } from "preact/hooks";

const embedded = new Map(
  [...document.querySelectorAll<HTMLElement>("script[data-path]")].map((element) => [
    element.dataset.path,
    element,
  ]),
);

export const served = embedded.size === 0;

/** A report may leave out documents that a server would give. */
export const isAvailable = (path: string) => served || embedded.has(path);

async function inflate(base64: string): Promise<unknown> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(inflated).json();
}

/** Reads a document afresh. What it throws has a message for the reader. */
export async function read<T>(path: string): Promise<T> {
  if (!served) {
    const element = embedded.get(path);
    if (!element) throw new Error(`This file does not hold ${path}.`);
    return inflate(element.textContent ?? "").catch(() => {
      throw new Error("This file is damaged. Write it again with view --html.");
    }) as Promise<T>;
  }
  const response = await fetch(`data/${path}`, { cache: "no-store" }).catch(() => {
    throw new Error("The server does not answer. Is its command still running?");
  });
  if (!response.ok) throw new Error((await response.text()) || `The server has no ${path}.`);
  return response.json() as Promise<T>;
}

/** A document, and a value that differs whenever its content does. */
export interface Reference {
  path: string;
  version: string | number;
}

const identity = ({ path, version }: Reference) => `${path} ${version}`;
const cacheSize = 64;
const cache = new Map<string, Promise<unknown>>();

export function load<T>(reference: Reference): Promise<T> {
  const id = identity(reference);
  const promise = cache.get(id) ?? read(reference.path);
  // A Map keeps the order of insertion, so its first key is the one unused for longest.
  cache.delete(id);
  cache.set(id, promise);
  if (cache.size > cacheSize) cache.delete(cache.keys().next().value!);
  promise.catch(() => cache.delete(id));
  return promise as Promise<T>;
}

export interface Loaded<T> {
  value?: T;
  error?: string;
}

const retryMilliseconds = 3000;

/**
 * Holds neither value nor error while it loads. A delay in milliseconds spares the server the
 * documents that the reader only scrubs past.
 */
export function useDocument<T>(reference: Reference | null, delay = 0): Loaded<T> {
  const id = reference && identity(reference);
  const [loaded, setLoaded] = useState<Loaded<T> & { id?: string }>({});
  useEffect(() => {
    if (!reference || !id) return;
    let wanted = true;
    const attempt = () =>
      load<T>(reference).then(
        (value) => wanted && setLoaded({ id, value }),
        (error: Error) => {
          if (!wanted) return;
          setLoaded({ id, error: error.message });
          if (served) timer = setTimeout(attempt, retryMilliseconds);
        },
      );
    let timer = setTimeout(attempt, served && !cache.has(id) ? delay : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id]);
  return loaded.id === id ? loaded : {};
}

/** The last value that was not undefined, to show in place of a flash of nothing. */
export function useLatest<T>(value: T | undefined): T | undefined {
  const latest = useRef(value);
  if (value !== undefined) latest.current = value;
  return latest.current;
}
