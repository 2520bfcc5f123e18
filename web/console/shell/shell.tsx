import { LogOut, Moon, Sun, Unplug } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { useContext, useErrorBoundary, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { get, lostAt } from "../api/client";
import { type Concerns, Shared } from "../api/context";
import { signOut } from "../api/key";
import { pace, useGet, useLive } from "../api/live";
import { useStore } from "../api/store";
import type { Alarm, AttentionItem, List, Session } from "../api/types";
import { ActionHost } from "../parts/action";
import { moment } from "../parts/format";
import { Badge, Empty, Notice, Page } from "../parts/layout";
import { switchTheme, theme } from "../parts/theme";
import { hrefOf, NoSuchPage, type Section, sections } from "./pages";
import { SearchBox } from "./search";

async function loadConcerns(): Promise<Concerns> {
  const alarms = await get<List<Alarm>>("/v1/alarms");
  return { alarms: alarms.data, attention: await get<List<AttentionItem>>("/v1/attention") };
}

const attentionKinds: Record<string, string> = {
  webhooks: "dead_letter",
  parked: "reaction_parked",
};

function Sidebar({ current }: { current?: Section }): VNode {
  const { session, concerns } = useContext(Shared);
  const waiting = ({ slug }: Section) =>
    concerns.data?.attention.data.filter(({ kind }) => kind === attentionKinds[slug]).length ?? 0;
  const more = concerns.data?.attention.next_cursor ? "+" : "";
  return (
    <nav class="sidebar" aria-label="Pages">
      <a class="brand" href="/console">
        <img src="/console/assets/icon.svg" alt="" width={24} height={24} /> ordercast
      </a>
      {sections.map((section, index) => (
        <Fragment key={section.slug}>
          {section.group !== sections[index - 1]?.group && <p class="group">{section.group}</p>}
          <a href={hrefOf(section)} aria-current={section === current ? "page" : undefined}>
            <section.icon size={16} /> {section.name}
            {waiting(section) > 0 && <Badge tone="bad">{waiting(section) + more}</Badge>}
          </a>
        </Fragment>
      ))}
      <p class="foot">
        {session && `Version ${session.version} · `}
        <a href="/console/assets/licences.txt">Licences</a>
      </p>
    </nav>
  );
}

function TopBar({ isLost }: { isLost: boolean }): VNode {
  const { session } = useContext(Shared);
  const isDark = useStore(theme) === "dark";
  const themeLabel = `Use the ${isDark ? "light" : "dark"} theme`;
  return (
    <header class="top-bar">
      <SearchBox />
      {isLost && <Badge tone="bad">Disconnected</Badge>}
      {!isLost && session && (
        <span class={`pulse ${session.is_writer ? "good" : "warn"}`}>
          {session.is_writer ? "Live" : "Standby"}
        </span>
      )}
      {session && (
        <span class="who muted">
          {session.key_name} <Badge tone="plain">{session.scope}</Badge>
        </span>
      )}
      <button class="icon" aria-label={themeLabel} title={themeLabel} onClick={switchTheme}>
        {isDark ? <Sun size={16} /> : <Moon size={16} />}
      </button>
      <button class="icon" aria-label="Sign out" title="Sign out" onClick={signOut}>
        <LogOut size={16} />
      </button>
    </header>
  );
}

function Content({ section, segments }: { section?: Section; segments: string[] }): VNode {
  const [error] = useErrorBoundary(reportError) as [Error | undefined, unknown];
  if (!error) return section?.show(...segments) ?? <NoSuchPage />;
  return (
    <Page title="This page could not be drawn">
      <Empty>{error.message}</Empty>
    </Page>
  );
}

// A parameter's decoding takes any bytes, where decodeURIComponent would throw.
const decode = (segment: string): string =>
  new URLSearchParams(`s=${segment.replace(/[+&]/g, encodeURIComponent)}`).get("s") ?? "";

export function Shell(): VNode {
  const { path } = useLocation();
  const [slug = "", ...segments] = path.split("/").slice(2).map(decode);
  const section = sections.find((each) => each.slug === slug);
  const session = useGet<Session>("/v1/session", pace.steady).data;
  const concerns = useLive(loadConcerns, 2 * pace.steady);
  const shared = useMemo(() => ({ session, concerns }), [session, concerns]);
  const lostSince = useStore(lostAt);

  // A new page starts at its top, for the keyboard too.
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  useLayoutEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

  return (
    <Shared.Provider value={shared}>
      <a class="skip" href="#content">
        Skip to the content
      </a>
      <div class="shell">
        <Sidebar current={section} />
        <TopBar isLost={lostSince !== null} />
        <main id="content" ref={main} tabIndex={-1} data-lost={lostSince !== null}>
          {lostSince !== null && (
            <div role="alert">
              <Notice tone="bad" icon={Unplug} title="The service does not answer">
                What you see is from before {moment(lostSince)}. The console keeps trying.
              </Notice>
            </div>
          )}
          <Content key={path} section={section} segments={segments} />
          <ActionHost />
        </main>
      </div>
    </Shared.Provider>
  );
}
