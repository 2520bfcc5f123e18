import { FlaskConical, History, Pause, Play, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { call, url } from "../../api/client";
import { pace, useGet, useList } from "../../api/live";
import type { Attempt, Endpoint, List } from "../../api/types";
import { Action } from "../../parts/action";
import { Chart } from "../../parts/chart";
import { Field, type Filled, timeFrom, TimeInput } from "../../parts/controls";
import { count, duration, rate, withoutQuery } from "../../parts/format";
import { Badge, Card, Loaded, Notice, Page, Tags, Values, When } from "../../parts/layout";
import { type Column, PagedTable } from "../../parts/table";
import { DeadLetters } from "./dead_letters";
import { HealthBadge, healthOf, nameOf } from "./health";

const plottedAttempts = 300;

function EndpointActions({ id, status }: Endpoint): VNode {
  const path = url`/v1/webhook-endpoints/${id}`;
  const test = async () => {
    const result = await call<Pick<Attempt, "error" | "duration_ms">>("POST", `${path}/tests`, {});
    if (result.error !== null) throw new Error(`The test was not delivered: ${result.error}`);
    return `The test was delivered in ${duration(result.duration_ms)}.`;
  };
  const replay = async ({ since }: Filled) => {
    await call("POST", `${path}/replays`, { since: timeFrom(since) });
    return "The replay has begun.";
  };
  const become = (status: Endpoint["status"]) => async () => {
    await call("PATCH", path, { status });
    return `The endpoint is ${status}.`;
  };
  return (
    <>
      <Action
        label="Send a test"
        icon={FlaskConical}
        question="Send a test event?"
        consequence="The endpoint gets one signed webhook.test."
        run={test}
      />
      <Action
        label="Replay from a time"
        icon={History}
        question="Send past events again?"
        consequence="The endpoint gets every event from then on, those that it already has too."
        fields={
          <Field label="From">
            <TimeInput name="since" required />
          </Field>
        }
        run={replay}
      />
      {status === "active" ? (
        <Action
          label="Pause"
          icon={Pause}
          question="Pause this endpoint?"
          consequence="Its events wait until you resume it. None is lost."
          run={become("paused")}
        />
      ) : (
        <Action
          label="Resume"
          icon={Play}
          question="Resume this endpoint?"
          consequence="It gets the events that have waited, in order."
          run={become("active")}
        />
      )}
    </>
  );
}

const wasDelivered = ({ status }: Attempt): boolean =>
  status !== null && status >= 200 && status < 300;

const attemptColumns: Column<Attempt>[] = [
  { title: "Time", cell: ({ time }) => <When time={time} /> },
  { title: "Event", cell: (row) => <code title={row.event_id}>{row.event_type}</code> },
  {
    title: "Answer",
    cell: (row) => <Badge tone={wasDelivered(row) ? "good" : "bad"}>{row.status ?? "None"}</Badge>,
  },
  {
    title: "Reply",
    as: "prose",
    cell: ({ error, reply }) => (reply ? <code>{reply}</code> : error),
  },
  { title: "Attempt", as: "number", cell: ({ attempt }) => count(attempt) },
  { title: "Took", as: "number", cell: ({ duration_ms }) => duration(duration_ms) },
];

function AttemptPlot({ id }: Endpoint): VNode {
  const path = url`/v1/webhook-endpoints/${id}/attempts?limit=${plottedAttempts}`;
  const attempts = useGet<List<Attempt>>(path, pace.steady).data?.data ?? [];
  const took = (outcome: boolean) => (attempt: Attempt) =>
    wasDelivered(attempt) === outcome ? attempt.duration_ms : null;
  return (
    <Chart
      title="How long the latest attempts took"
      shape="dots"
      height={170}
      rows={attempts.toReversed()}
      time={({ time }) => Date.parse(time)}
      format={duration}
      lines={[
        { label: "delivered", color: "teal", value: took(true) },
        { label: "failed", color: "red", value: took(false) },
      ]}
    />
  );
}

function Settings(endpoint: Endpoint): VNode {
  const waits = endpoint.retry_schedule_seconds;
  const inAll = duration(1000 * waits.reduce((sum, wait) => sum + wait, 0));
  return (
    <Card title="Settings">
      <Values
        as="facts"
        of={{
          URL: <code>{withoutQuery(endpoint.url)}</code>,
          Events: <Tags names={endpoint.event_types} />,
          Retries: waits.length > 0 ? `${waits.length}, over ${inAll}` : "None",
          "Time-out": duration(1000 * endpoint.timeout_seconds),
          "At a time": count(endpoint.concurrency),
          "Rate limit": endpoint.rate_limit_per_second && rate(endpoint.rate_limit_per_second),
          Batches: endpoint.batch_size && `Up to ${count(endpoint.batch_size)}`,
          Headers: endpoint.header_names.length > 0 ? <Tags names={endpoint.header_names} /> : null,
        }}
      />
    </Card>
  );
}

function Delivery({ endpoint }: { endpoint: Endpoint }): VNode {
  const attempts = useList<Attempt>(
    url`/v1/webhook-endpoints/${endpoint.id}/attempts`,
    pace.steady,
    15,
  );
  const { tone, name, meaning } = healthOf(endpoint);
  return (
    <>
      {meaning && (
        <Notice tone={tone} icon={TriangleAlert} title={name}>
          {meaning}
        </Notice>
      )}
      <Values
        as="figures"
        of={{
          "Lag, in events": count(endpoint.lag),
          Retrying: count(endpoint.retrying),
          "Dead letters": count(endpoint.dead_letters),
          Circuit: endpoint.circuit === "open" ? "Open" : "Closed",
        }}
      />
      {endpoint.dead_letters > 0 && <DeadLetters {...endpoint} />}
      <div class="split">
        <AttemptPlot {...endpoint} />
        <Settings {...endpoint} />
      </div>
      <Card title="Attempts" note="Newest first">
        <PagedTable
          label="Attempts"
          list={attempts}
          columns={attemptColumns}
          empty="Nothing has been sent in the last seven days."
        />
      </Card>
    </>
  );
}

export function EndpointPage({ id }: { id: string }): VNode {
  const live = useGet<Endpoint>(url`/v1/webhook-endpoints/${id}`, pace.steady);
  const endpoint = live.data;
  return (
    <Page
      title={endpoint ? nameOf(endpoint) : "Endpoint"}
      parent={["Webhooks", "/console/webhooks"]}
      badges={endpoint && <HealthBadge endpoint={endpoint} />}
      tools={endpoint && <EndpointActions {...endpoint} />}
    >
      <Loaded live={live}>{(data) => <Delivery endpoint={data} />}</Loaded>
    </Page>
  );
}
