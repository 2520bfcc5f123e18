import { useCallback, useEffect, useState } from "preact/hooks";
import { type ApiError, get, withQuery } from "./client";
import { Store } from "./store";
import type { List } from "./types";

/** Milliseconds from an answer to the next request. Watching must cost the service little. */
export const pace = { brisk: 1000, steady: 2500, slow: 10_000, once: Infinity };

export interface Live<T> {
  /** The last answer, which outlasts a later failure. */
  data?: T;
  error?: ApiError;
}

// A slow answer earns a longer rest, so that a question takes up about a tenth of the time at most.
const restAfter = (tookMs: number): number => Math.min(9 * tookMs, 30_000);

const refreshes = new Store(0);

/** Makes everything on the page load again, as after an action. */
export const refreshAll = (): void => refreshes.set(refreshes.value + 1);

/** Keeps calling `load`, one call at a time, except while the tab is hidden. */
export function useLive<T>(load: ((last?: T) => Promise<T>) | null, everyMs: number): Live<T> {
  const [live, setLive] = useState<Live<T>>({});
  useEffect(() => {
    if (!load) return setLive({});
    let timer: number | undefined;
    let latest = 0;
    let last: T | undefined;
    const poll = () => {
      clearTimeout(timer);
      if (document.hidden) return;
      const turn = ++latest;
      const began = performance.now();
      const settle = (next: Live<T>, waitMs: number) => {
        if (turn !== latest) return;
        last = next.data;
        setLive(next);
        if (waitMs < Infinity) timer = setTimeout(poll, waitMs);
      };
      load(last).then(
        (data) => settle({ data }, Math.max(everyMs, restAfter(performance.now() - began))),
        (error: ApiError) => {
          const willPass = error.status === 0 || error.status >= 500;
          settle(willPass ? { data: last, error } : { error }, willPass ? pace.steady : everyMs);
        },
      );
    };
    const resume = () => (everyMs < Infinity || last === undefined) && poll();
    poll();
    document.addEventListener("visibilitychange", resume);
    const stopListening = refreshes.listen(poll);
    return () => {
      ++latest;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", resume);
      stopListening();
    };
  }, [load, everyMs]);
  return live;
}

export function useGet<T>(path: string | null, everyMs: number): Live<T> {
  const load = useCallback(() => get<T>(path ?? ""), [path]);
  return useLive(path === null ? null : load, everyMs);
}

export interface Paged<Row> extends Live<List<Row>> {
  page: number;
  back?: () => void;
  forward?: () => void;
}

/** One page of a list at a time. Another `load` starts from the first page. */
export function usePages<Row>(
  load: ((cursor?: string) => Promise<List<Row>>) | null,
  everyMs: number,
): Paged<Row> {
  const [trail, setTrail] = useState({ load, cursors: [] as string[] });
  const cursors = trail.load === load ? trail.cursors : [];
  const cursor = cursors.at(-1);
  const loadPage = useCallback(() => load!(cursor), [load, cursor]);
  const live = useLive(load && loadPage, everyMs);
  const next = live.data?.next_cursor;
  return {
    ...live,
    page: cursors.length + 1,
    back: cursor ? () => setTrail({ load, cursors: cursors.slice(0, -1) }) : undefined,
    forward:
      next && next !== cursor ? () => setTrail({ load, cursors: [...cursors, next] }) : undefined,
  };
}

export function useList<Row>(path: string, everyMs: number, limit = 25): Paged<Row> {
  const load = useCallback(
    (cursor?: string) => get<List<Row>>(withQuery(path, { limit: String(limit), cursor })),
    [path, limit],
  );
  return usePages(load, everyMs);
}

/** The value once it has stopped changing, as when typing pauses. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), 150);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
