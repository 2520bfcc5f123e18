import { apiKey, signOut, wasRefused } from "./key";
import { Store } from "./store";

const patienceMs = 15_000;

/** When the service stopped answering, or null while it answers. */
export const lostAt = new Store<number | null>(null);

export class ApiError extends Error {
  /** `status` is 0 if no answer came. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Problem {
  detail: string;
  errors?: { pointer: string; detail: string }[];
}

/** A template tag that keeps each value within its own segment or parameter. */
export function url(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

/** Adds the parameters that have a value. */
export function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value ? [url`${name}=${value}`] : [],
  );
  return given.length === 0 ? path : path + (path.includes("?") ? "&" : "?") + given.join("&");
}

// A whole number that a double would round stays a string of its digits.
function keepDigits(_: string, value: unknown, context?: { source?: string }): unknown {
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded && /^-?\d+$/.test(context?.source ?? "") ? context?.source : value;
}

async function exchange(method: string, path: string, key: string | null, body?: string) {
  try {
    const response = await fetch(path, {
      method,
      body,
      cache: "no-store",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      signal: AbortSignal.timeout(patienceMs),
    });
    const text = await response.text();
    // What a proxy says when the service is down is not JSON, and so counts as no answer.
    const content: unknown = response.status === 204 ? null : JSON.parse(text, keepDigits);
    lostAt.set(null);
    return { status: response.status, content };
  } catch {
    lostAt.set(lostAt.value ?? Date.now());
    throw new ApiError(0, "The service did not answer.");
  }
}

/** `body` is sent as JSON; a string is taken to be JSON already. */
export async function call<T>(
  method: string,
  path: string,
  body?: object | string,
  key = apiKey.value,
): Promise<T> {
  const text = typeof body === "object" ? JSON.stringify(body) : body;
  const { status, content } = await exchange(method, path, key, text);
  if (status < 300) return content as T;
  if (status === 401 && key === apiKey.value) {
    wasRefused.set(true);
    signOut();
  }
  const { detail, errors = [] } = content as Problem;
  const faults = errors.map((error) => `${error.pointer.split("/").at(-1)} ${error.detail}.`);
  throw new ApiError(status, faults.join(" ") || detail);
}

export const get = <T>(path: string): Promise<T> => call<T>("GET", path);
