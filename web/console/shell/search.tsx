import { CornerDownLeft, Search } from "lucide-preact";
import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { get, url } from "../api/client";
import { pace, useLive, useSettled } from "../api/live";
import type { Found, List } from "../api/types";
import { KindTag, pageOf } from "../parts/links";
import { hrefOf, sections } from "./pages";

interface Hit {
  kind: string;
  name: string;
  why: string;
  href: string;
}

async function hitsFor(text: string): Promise<Hit[]> {
  const { data } = await get<List<Found>>(url`/v1/search?q=${text}`);
  const pages = sections.filter(({ name }) => name.toLowerCase().startsWith(text.toLowerCase()));
  return [
    ...data.map(({ type, id, matched }) => ({
      kind: type.replace("_", " "),
      name: id,
      why: matched.replaceAll("_", " "),
      href: pageOf(type, id),
    })),
    ...pages.map((page) => ({ kind: "page", name: page.name, why: "", href: hrefOf(page) })),
  ];
}

/** Calls `open` for "/" outside a field, and for Ctrl-K or ⌘K anywhere. */
function onShortcut(open: () => void): () => void {
  const listener = (event: KeyboardEvent) => {
    const isTyping = (event.target as Element).matches("input, select, textarea");
    const isChord = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!isChord && (event.key !== "/" || isTyping)) return;
    event.preventDefault();
    open();
  };
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}

export function SearchBox(): VNode {
  const { route } = useLocation();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState(0);
  const [hasFocus, setHasFocus] = useState(false);
  // Enter may come before the answer, as when an id is pasted.
  const [isEager, setIsEager] = useState(false);
  const text = typed.trim();
  const asked = useSettled(text);
  const search = useCallback(async () => ({ text: asked, hits: await hitsFor(asked) }), [asked]);
  const { data: answer, error } = useLive(asked ? search : null, pace.once);
  const current = answer?.text === text ? answer : undefined;
  const hits = current?.hits ?? [];
  const hit = hits[chosen];

  const open = ({ href }: Hit) => {
    setTyped("");
    setIsEager(false);
    input.current?.blur();
    route(href);
  };
  useLayoutEffect(() => onShortcut(() => input.current?.focus()), []);
  useEffect(() => {
    if (isEager && hit) open(hit);
  });
  useEffect(
    () => document.getElementById(`hit-${chosen}`)?.scrollIntoView({ block: "nearest" }),
    [chosen],
  );

  const press = (event: KeyboardEvent) => {
    const move = { ArrowDown: 1, ArrowUp: hits.length - 1 }[event.key];
    if (move !== undefined && hits.length > 0) setChosen((chosen + move) % hits.length);
    else if (event.key === "Enter") setIsEager(true);
    else if (event.key === "Escape") setTyped("");
    else return;
    event.preventDefault();
  };
  const isOpen = hasFocus && text !== "";
  return (
    <div class="search" role="search">
      <Search size={15} />
      <input
        ref={input}
        role="combobox"
        aria-label="Search"
        aria-autocomplete="list"
        aria-controls="hits"
        aria-expanded={isOpen && hits.length > 0}
        aria-activedescendant={isOpen && hit ? `hit-${chosen}` : undefined}
        placeholder="Search any id, SKU or reference"
        autocomplete="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setChosen(0);
          setIsEager(false);
        }}
        onKeyDown={press}
        onFocus={() => setHasFocus(true)}
        onBlur={() => setHasFocus(false)}
      />
      <kbd aria-hidden="true">/</kbd>
      <div class="hits" hidden={!isOpen} onMouseDown={(event) => event.preventDefault()}>
        <ul id="hits" role="listbox" aria-label="Results" hidden={hits.length === 0}>
          {hits.map((each, index) => (
            <li
              key={index}
              id={`hit-${index}`}
              role="option"
              aria-selected={index === chosen}
              onMouseMove={() => setChosen(index)}
              onClick={() => open(each)}
            >
              <KindTag kind={each.kind} />
              <span class="mono">{each.name}</span>
              <span class="muted">{each.why}</span>
              <CornerDownLeft size={13} />
            </li>
          ))}
        </ul>
        {hits.length === 0 && (
          <p class="muted" role="status">
            {error?.message ?? (current ? "Nothing has that id, SKU or reference." : "Searching…")}
          </p>
        )}
      </div>
    </div>
  );
}
