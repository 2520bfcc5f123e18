import { BellRing, ChevronRight, CircleCheck, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useContext } from "preact/hooks";
import { type Concerns, Shared } from "../../api/context";
import type { AttentionItem, Endpoint } from "../../api/types";
import { moment, shortId, words } from "../../parts/format";
import { Card, Empty, Loaded } from "../../parts/layout";
import { pageOf, pageOfAlarm } from "../../parts/links";
import { nameOf } from "../webhooks/health";

interface ConcernProps {
  icon: LucideIcon;
  tone: "warn" | "bad";
  title: string;
  about: string;
  href?: string;
  children: ComponentChildren;
}

function Concern({ icon: Icon, tone, title, about, href, children }: ConcernProps): VNode {
  return (
    <li class={tone}>
      <Icon size={16} />
      <div>
        <strong>{href ? <a href={href}>{title}</a> : title}</strong>{" "}
        <span class="muted">{about}</span>
        {children}
      </div>
      {href && <ChevronRight size={16} />}
    </li>
  );
}

function Item({ item }: { item: AttentionItem }): VNode {
  const [type, id] = item.order_id
    ? ["order", item.order_id]
    : [item.subject_type, item.subject_id];
  return (
    <Concern
      icon={TriangleAlert}
      tone="warn"
      title={words(item.kind)}
      about={`${type.replace("_", " ")} ${shortId(id)}`}
      href={type === "inbound_event" ? undefined : pageOf(type, id)}
    >
      {item.cause && <p>{item.cause}</p>}
      <p class="muted">{item.advice}</p>
    </Concern>
  );
}

function ConcernList({
  alarms,
  attention,
  endpoints,
}: Concerns & { endpoints: Endpoint[] }): VNode {
  const named = (subject: string) => {
    const endpoint = endpoints.find(({ id }) => subject.endsWith(id));
    return endpoint ? nameOf(endpoint) : shortId(subject);
  };
  if (alarms.length + attention.data.length === 0) {
    return <Empty icon={CircleCheck}>Nothing needs a person right now.</Empty>;
  }
  return (
    <ul class="concerns" tabIndex={0} aria-label="Concerns">
      {alarms.map((alarm) => (
        <Concern
          key={alarm.id}
          icon={BellRing}
          tone="bad"
          title={`Alarm: ${alarm.kind.replace("_", " ")}`}
          about={named(alarm.subject)}
          href={pageOfAlarm(alarm.kind, alarm.subject)}
        >
          <p>
            {alarm.detail} <span class="muted">Since {moment(alarm.raised_at)}.</span>
          </p>
        </Concern>
      ))}
      {attention.data.map((item, index) => (
        <Item key={index} item={item} />
      ))}
      {attention.next_cursor && <li class="muted">More appear here as these are settled.</li>}
    </ul>
  );
}

export function Attention({ endpoints }: { endpoints: Endpoint[] }): VNode {
  const { concerns } = useContext(Shared);
  return (
    <Card title="Needs attention">
      <Loaded live={concerns}>{(data) => <ConcernList {...data} endpoints={endpoints} />}</Loaded>
    </Card>
  );
}
