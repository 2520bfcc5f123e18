import type { Amount, Json } from "../api/types";

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const count = (value: number): string => whole.format(value);
export const figure = (value: number): string =>
  Math.abs(value) >= 100 ? count(value) : threeDigits.format(Math.round(value * 1000) / 1000);
export const rate = (value: number): string => `${figure(Math.round(value * 10) / 10)}/s`;
export const percent = (share: number): string => `${figure(share * 100)}%`;
export const plural = (amount: number, noun: string): string =>
  `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;

function inUnits(value: number, units: [name: string, size: number][]): string {
  const [name, size] = units.findLast(([, size]) => value >= size) ?? units[0]!;
  return `${figure(value / size)} ${name}`;
}

export function duration(ms: number): string {
  if (ms === 0) return "0 ms";
  return inUnits(ms, [
    ["µs", 0.001],
    ["ms", 1],
    ["s", 1000],
    ["min", 60_000],
    ["h", 3_600_000],
    ["d", 86_400_000],
  ]);
}

export const bytes = (size: number): string =>
  inUnits(size, [
    ["B", 1],
    ["kB", 1e3],
    ["MB", 1e6],
    ["GB", 1e9],
  ]);

// ISO 4217's, as in domain/notification/amount_text.hpp. A browser's own table differs from it.
function decimalsOf(currency: string): number {
  if ("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF".includes(currency))
    return 0;
  if ("BHD IQD JOD KWD LYD OMR TND".includes(currency)) return 3;
  return "CLF UYW".includes(currency) ? 4 : 2;
}

export function money(amount: Amount | bigint, currency: string): string {
  const units = BigInt(amount);
  if (units < 0n) return `−${money(-units, currency)}`;
  const decimals = decimalsOf(currency);
  const scale = 10n ** BigInt(decimals);
  const fraction = decimals === 0 ? "" : `.${String(units % scale).padStart(decimals, "0")}`;
  return `${whole.format(units / scale)}${fraction} ${currency}`;
}

/** Since 1970, with the microseconds that a Date would drop. */
export function epochMs(time: string): number {
  return Date.parse(time) + Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);
}

const clockFormat = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const dayFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium" });

/** Local time, with the day unless it is today. */
export function moment(time: string | number): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return (isToday ? "" : `${dayFormat.format(date)}, `) + clockFormat.format(date);
}

/** `dead_letter` as "Dead letter". */
export const words = (code: string): string =>
  code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");

/** The end of a UUID, since those of one day begin alike. Other ids stay whole. */
export const shortId = (id: string): string =>
  /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id) ? `…${id.slice(-8)}` : id;

/** A URL's query often holds a token. */
export const withoutQuery = (address: string): string => address.replace(/\?.*/s, "?•••");

export const plainText = (value: Json): string =>
  typeof value === "string" ? value : JSON.stringify(value);
