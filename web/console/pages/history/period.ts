import type { Range } from "../../parts/chart";

const hourMs = 3_600_000;
/** A day of rows is nine pages, and already more points than a chart has pixels. */
export const longestMs = 24 * hourMs;

export const periods = { hour: "Last hour", night: "Last night", day: "Last 24 hours" };

/** From 18:00 to 08:00 local time: the night that ended last, or the one past its midnight. */
function lastNight(now: number): Range {
  const evening = new Date(now);
  evening.setDate(evening.getDate() - 1);
  return [evening.setHours(18, 0, 0, 0), Math.min(now, new Date(now).setHours(8, 0, 0, 0))];
}

export function rangeOf(period: string, from = "", to = ""): Range {
  const [start, end] = [Date.parse(from), Date.parse(to)];
  if (start < end) return [start, Math.min(end, start + longestMs)];
  const now = Date.now();
  if (period === "night") return lastNight(now);
  return [now - (period === "day" ? longestMs : hourMs), now];
}
