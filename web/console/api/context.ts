import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Live } from "./live";
import type { Alarm, AttentionItem, List, Session } from "./types";

export interface Concerns {
  alarms: Alarm[];
  attention: List<AttentionItem>;
}

/** What the shell keeps loaded for every page. */
export const Shared = createContext<{ session?: Session; concerns: Live<Concerns> }>({
  concerns: {},
});

export const useScope = (): Session["scope"] | undefined => useContext(Shared).session?.scope;
