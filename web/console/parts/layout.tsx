import { ChevronRight, CircleAlert, Inbox, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Live } from "../api/live";
import { moment, words } from "./format";

export type Tone = "good" | "warn" | "bad" | "info" | "plain";

interface PageProps {
  title: string;
  parent?: [name: string, href: string];
  badges?: ComponentChildren;
  about?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, parent, badges, about, tools, children }: PageProps): VNode {
  useEffect(() => void (document.title = `${title} · ordercast`), [title]);
  return (
    <>
      <div class="page-head">
        <div>
          <div class="page-title">
            {parent && (
              <>
                <a href={parent[1]}>{parent[0]}</a>
                <ChevronRight size={16} />
              </>
            )}
            <h1>{title}</h1>
            {badges}
          </div>
          {about && <p class="muted">{about}</p>}
        </div>
        {tools && <div class="tools">{tools}</div>}
      </div>
      {children}
    </>
  );
}

interface CardProps {
  title: string;
  note?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, note, tools, children }: CardProps): VNode {
  return (
    <section class="card" aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        {note && <span class="muted">{note}</span>}
        {tools && <div class="tools">{tools}</div>}
      </div>
      {children}
    </section>
  );
}

export function Empty(props: { icon?: LucideIcon; children: ComponentChildren }): VNode {
  const { icon: Icon = Inbox } = props;
  return (
    <div class="empty">
      <Icon size={22} />
      <p>{props.children}</p>
    </div>
  );
}

/** Its content once there is some, and until then a placeholder or what went wrong. */
export function Loaded<T>(props: {
  live: Live<T>;
  children: (data: T) => ComponentChildren;
}): VNode {
  const { data, error } = props.live;
  if (data !== undefined) {
    return (
      <>
        {error && error.status > 0 && (
          <p class="stale" role="status">
            This is out of date: {error.message}
          </p>
        )}
        {props.children(data)}
      </>
    );
  }
  if (error) return <Empty icon={CircleAlert}>{error.message}</Empty>;
  return (
    <div class="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

const statusTones: [Tone, string[]][] = [
  ["good", ["shipped", "delivered", "paid", "done"]],
  ["info", ["confirmed", "partially_shipped", "authorized", "busy"]],
  ["warn", ["pending", "paused", "waits"]],
  ["bad", ["rejected", "failed"]],
];

export function Status({ of }: { of: string }): VNode {
  const tone = statusTones.find(([, statuses]) => statuses.includes(of))?.[0] ?? "plain";
  return <Badge tone={tone}>{words(of)}</Badge>;
}

interface NoticeProps {
  tone: Tone;
  icon: LucideIcon;
  title: string;
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Notice({ tone, icon: Icon, title, tools, children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`}>
      <Icon size={18} />
      <div>
        <strong>{title}</strong>
        {children && <p>{children}</p>}
      </div>
      {tools && <div class="tools">{tools}</div>}
    </div>
  );
}

type Pairs = Record<string, ComponentChildren>;

/** `figures` is a strip of large numbers, and `facts` a list. Absent values are left out. */
export function Values({ as, of }: { as: "figures" | "facts"; of: Pairs }): VNode {
  return (
    <dl class={as}>
      {Object.entries(of).map(
        ([name, value]) =>
          value != null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function When({ time }: { time: string }): VNode {
  return (
    <time dateTime={time} title={time}>
      {moment(time)}
    </time>
  );
}

/** Shares of a whole, side by side. The numbers beside it say the same. */
export function Meter({ parts }: { parts: [share: number, color: string][] }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      {parts.map(([share, color]) => (
        <i key={color} style={{ width: `${100 * share || 0}%`, background: `var(--${color})` }} />
      ))}
    </span>
  );
}

export function Tags({ names }: { names: string[] }): VNode {
  return (
    <span class="tags">
      {names.map((name) => (
        <code key={name}>{name}</code>
      ))}
    </span>
  );
}
