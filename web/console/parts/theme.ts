import { Store } from "../api/store";

const slot = "ordercast.theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): string => (prefersDark.matches ? "dark" : "light");

export const theme = new Store("");

function apply(): void {
  const chosen = localStorage.getItem(slot) ?? systemTheme();
  document.documentElement.dataset.theme = chosen;
  theme.set(chosen);
}

export function followTheme(): void {
  apply();
  prefersDark.addEventListener("change", apply);
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  if (next === systemTheme()) localStorage.removeItem(slot);
  else localStorage.setItem(slot, next);
  apply();
}
