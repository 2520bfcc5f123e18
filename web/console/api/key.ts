import { Store } from "./store";

const slot = "ordercast.key";

export const apiKey = new Store(sessionStorage.getItem(slot) ?? localStorage.getItem(slot));
/** Whether the last key was dropped because the service refused it. */
export const wasRefused = new Store(false);

export function signIn(key: string, keep: "tab" | "device"): void {
  (keep === "tab" ? sessionStorage : localStorage).setItem(slot, key);
  wasRefused.set(false);
  apiKey.set(key);
}

export function signOut(): void {
  sessionStorage.removeItem(slot);
  localStorage.removeItem(slot);
  apiKey.set(null);
}

/** Whether it could be sent in a header at all. */
export const looksLikeKey = (text: string): boolean => /^[ -~]+$/.test(text);

/** Signs in by a `#key=` link, and takes the key out of the address bar. */
export function takeKeyFromLink(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  if (looksLikeKey(key)) signIn(key, "tab");
  else wasRefused.set(true);
}
