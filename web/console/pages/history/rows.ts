import { useCallback } from "preact/hooks";
import { call, url } from "../../api/client";
import { type Live, pace, useLive } from "../../api/live";
import type { List } from "../../api/types";
import type { Axis, Range } from "../../parts/chart";

export interface Timed {
  time: string;
}

/** What the charts of one period share. */
export type Frame = Omit<Axis<Timed>, "rows">;

const mostRows = 30_000;

export const time = (row: Timed): number => Date.parse(row.time);
export const iso = (ms: number): string => new Date(ms).toISOString();
export const between = ([from, to]: Range): object => ({ from: iso(from), to: iso(to) });

async function readAll<Row>(table: string, query: object): Promise<Row[]> {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const body = { ...query, limit: 1000, cursor };
    const page = await call<List<Row>>("POST", url`/v1/tables/${table}/query`, body);
    rows.push(...page.data);
    cursor = page.next_cursor ?? undefined;
  } while (cursor && rows.length < mostRows);
  return rows;
}

/** The rows of all the queries, oldest first. */
export function useRows<Row extends Timed>(table: string, queries: object[]): Live<Row[]> {
  const asked = JSON.stringify(queries);
  const load = useCallback(async () => {
    const parts = (JSON.parse(asked) as object[]).map((query) => readAll<Row>(table, query));
    return (await Promise.all(parts)).flat().sort((a, b) => time(a) - time(b));
  }, [table, asked]);
  return useLive(load, pace.once);
}
