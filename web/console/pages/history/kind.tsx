import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { ActorSummary, Kind } from "../../api/types";
import { Chart, type Range } from "../../parts/chart";
import { count, percent, rate } from "../../parts/format";
import { Card, Loaded, Status, When } from "../../parts/layout";
import { ActorLink } from "../../parts/links";
import { Table, Trouble } from "../../parts/table";
import { between, type Frame, time, type Timed, useRows } from "./rows";

type PastKind = Timed & Kind & { process: string };
type PastActor = Timed & ActorSummary & { last_error?: string };

const shownActors = 50;
const sampleLifeMs = 15_000;

/** Each process writes rows of its own. Adds to each row what the others last said. */
function overProcesses(rows: PastKind[]): PastKind[] {
  let latest: PastKind[] = [];
  return rows.map((row) => {
    const others = latest.filter(
      (each) => each.process !== row.process && time(row) - time(each) < sampleLifeMs,
    );
    latest = [...others, row];
    const sum = { ...row };
    for (const gauge of ["actors", "rate", "busy_share", "mailbox", "restarts"] as const) {
      for (const other of others) sum[gauge] += other[gauge];
    }
    return sum;
  });
}

export function KindCharts({
  kind,
  range,
  frame,
}: {
  kind: string;
  range: Range;
  frame: Frame;
}): VNode {
  const telemetry = useRows<PastKind>("actor_telemetry_by_kind", [
    { key: { kind }, ...between(range) },
  ]);
  const summed = useMemo(
    () => ({ ...telemetry, data: telemetry.data && overProcesses(telemetry.data) }),
    [telemetry],
  );
  return (
    <Loaded live={summed}>
      {(rows) => (
        <div class="charts">
          <Chart
            {...frame}
            rows={rows}
            title="Messages"
            format={rate}
            lines={[{ label: "handled", color: "blue", value: (row) => row.rate }]}
          />
          <Chart
            {...frame}
            rows={rows}
            title="Busy"
            lines={[
              {
                label: "of one core",
                color: "violet",
                value: (row) => 100 * row.busy_share,
                format: (value) => percent(value / 100),
              },
            ]}
          />
          <Chart
            {...frame}
            rows={rows}
            title="Population"
            format={count}
            lines={[
              { label: "actors", color: "teal", value: (row) => row.actors },
              { label: "in mailboxes", color: "amber", value: (row) => row.mailbox },
              { label: "restarts", color: "red", value: (row) => row.restarts },
            ]}
          />
        </div>
      )}
    </Loaded>
  );
}

const worstFirst = (a: PastActor, b: PastActor): number =>
  b.restarts - a.restarts || b.mailbox - a.mailbox || b.rate - a.rate;

export function KindActors({ kind, range: [from, to] }: { kind: string; range: Range }): VNode {
  // These ids start with their time, so the read can begin at the period's end and go backwards.
  const digits = Math.ceil(to).toString(16).padStart(12, "0");
  const lastId = ["order", "payment"].includes(kind)
    ? `${digits.slice(0, 8)}-${digits.slice(8)}`
    : undefined;
  const actors = useRows<PastActor>("actor_state_by_kind", [
    { key: { kind }, to: lastId, reverse: true },
  ]);
  return (
    <Card
      title="Busiest and most troubled"
      note="As each was last recorded, in this period or since"
    >
      <div class="short">
        <Loaded live={actors}>
          {(rows) => (
            <Table
              label="Recorded actors"
              rows={rows
                .filter((row) => time(row) >= from)
                .sort(worstFirst)
                .slice(0, shownActors)}
              empty="No actor of this kind was recorded."
              columns={[
                { title: "Actor", cell: (row) => <ActorLink actor={row} /> },
                { title: "Recorded", cell: (row) => <When time={row.time} /> },
                { title: "Status", cell: ({ status }) => <Status of={status} /> },
                { title: "Last error", as: "prose", cell: ({ last_error }) => last_error },
                {
                  title: "Mailbox",
                  as: "number",
                  cell: (row) => <Trouble count={row.mailbox} tone="warn" />,
                },
                { title: "Rate", as: "number", cell: (row) => rate(row.rate) },
                {
                  title: "Restarts",
                  as: "number",
                  cell: (row) => <Trouble count={row.restarts} tone="bad" />,
                },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Card>
  );
}
