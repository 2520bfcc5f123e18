import type { VNode } from "preact";
import { pace, useGet } from "../../api/live";
import type { Json } from "../../api/types";
import { JsonTree } from "../../parts/json";
import { Badge, Card, Empty, Loaded, Page } from "../../parts/layout";
import { useQuery } from "../../parts/links";
import { FieldTable, type Schema } from "../../parts/schema";

interface EventType {
  summary?: string;
  "x-deprecated"?: boolean;
  payload: Schema;
  examples?: { payload: Json }[];
}

interface AsyncApi {
  components: { messages: Record<string, EventType> };
}

function Description({ type, event }: { type: string; event: EventType }): VNode {
  const { data, ...envelope } = event.payload.properties ?? {};
  const example = event.examples?.[0]?.payload;
  return (
    <div class="stack">
      <Card
        title={type}
        note={event.summary}
        tools={event["x-deprecated"] && <Badge tone="warn">Deprecated</Badge>}
      >
        <h3 class="band">
          Its <code>data</code>
        </h3>
        <FieldTable label="Fields of data" schema={data ?? {}} />
      </Card>
      {example && (
        <Card title="Example">
          <JsonTree value={example} isMadeUp />
        </Card>
      )}
      <Card title="CloudEvents attributes">
        <FieldTable label="Attributes" schema={{ ...event.payload, properties: envelope }} />
      </Card>
    </div>
  );
}

const subjectOf = (type = ""): string => type.split(".")[0] ?? "";

function Catalogue({ messages }: AsyncApi["components"]): VNode {
  const [{ type = "order.placed" }, change] = useQuery();
  const types = Object.keys(messages).sort();
  const event = types.includes(type) ? messages[type] : undefined;
  return (
    <div class="with-index">
      <div class="index" role="group" aria-label="Event types">
        {types.map((each, index) => [
          subjectOf(each) !== subjectOf(types[index - 1]) && <p class="group">{subjectOf(each)}</p>,
          <button aria-pressed={each === type} onClick={() => change({ type: each }, "new step")}>
            {each}
          </button>,
        ])}
      </div>
      {event ? (
        <Description type={type} event={event} />
      ) : (
        <Empty>There is no such event type.</Empty>
      )}
    </div>
  );
}

export function EventsPage(): VNode {
  const document = useGet<AsyncApi>("/asyncapi.json", pace.once);
  const source = (
    <a class="button" href="/asyncapi.json">
      AsyncAPI document
    </a>
  );
  return (
    <Page
      title="Event catalogue"
      about="What webhooks and the event stream can carry."
      tools={source}
    >
      <Loaded live={document}>{({ components }) => <Catalogue {...components} />}</Loaded>
    </Page>
  );
}
