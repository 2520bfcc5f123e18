import type { VNode } from "preact";
import { useLocation } from "preact-iso/router";
import { url, withQuery } from "../api/client";
import type { ActorName } from "../api/types";
import { shortId } from "./format";

export const actorPage = (kind: string, id: string): string => url`/console/actors/${kind}/${id}`;

/** The page that says most about a subject, by the API's name for its type. */
export function pageOf(type: string, id: string): string {
  switch (type) {
    case "order":
      return url`/console/orders/${id}`;
    case "inventory":
      return url`/console/stock/${id}`;
    case "webhook_endpoint":
      return url`/console/webhooks/${id}`;
    case "parked_reaction":
      return "/console/parked";
    default:
      return actorPage(type, id);
  }
}

export function pageOfReader(name: string): string {
  const [type, id] = name.split(":");
  if (id && type === "webhook") return pageOf("webhook_endpoint", id);
  if (id && type === "table") return url`/console/tables/${id}`;
  return name === "saga" ? actorPage("journal", "main") : url`/console/actors?search=${name}`;
}

export function pageOfAlarm(kind: string, subject: string): string {
  if (kind === "dead_letter") return pageOf("webhook_endpoint", subject);
  if (kind === "growing_lag") return pageOfReader(subject);
  return url`/console/actors?kind=${subject}&sort=restarts`;
}

export function IdLink({ type, id }: { type: string; id: string }): VNode {
  return (
    <a class="mono" href={pageOf(type, id)} title={id}>
      {shortId(id)}
    </a>
  );
}

export function KindTag({ kind }: { kind: string }): VNode {
  return (
    <span class="kind" data-kind={kind}>
      {kind}
    </span>
  );
}

export function ActorLink({ actor: { kind, id } }: { actor: ActorName }): VNode {
  if (id === null) return <KindTag kind={kind} />;
  return (
    <a class="actor-link" href={actorPage(kind, id)} title={id}>
      <KindTag kind={kind} /> <span class="mono">{shortId(id)}</span>
    </a>
  );
}

type Query = Record<string, string | undefined>;

/** A page's choices live in its address, so that a link shows the same view. */
export function useQuery(): [Query, (changes: Query, step?: "new step") => void] {
  const { path, query, route } = useLocation();
  return [query, (changes, step) => route(withQuery(path, { ...query, ...changes }), !step)];
}
