import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { pace, useGet } from "../../api/live";
import type { Sample, Topology } from "../../api/types";
import type { Range } from "../../parts/chart";
import { Choice, Select } from "../../parts/controls";
import { moment, shortId, words } from "../../parts/format";
import { Badge, Card, Empty, Loaded, Page, When } from "../../parts/layout";
import { pageOfAlarm, useQuery } from "../../parts/links";
import { Table } from "../../parts/table";
import { ServiceCharts } from "../overview/service_charts";
import { KindActors, KindCharts } from "./kind";
import { periods, rangeOf } from "./period";
import { between, type Frame, iso, time, type Timed, useRows } from "./rows";

type AlarmChange = Timed & { kind: string; type: string; subject: string; detail: string };

const alarmKinds = ["dead_letter", "growing_lag", "restart_loop"];

function Alarms({ range }: { range: Range }): VNode {
  const changes = useRows<AlarmChange>(
    "alarms_by_kind",
    alarmKinds.map((kind) => ({ key: { kind }, ...between(range) })),
  );
  return (
    <Card title="Alarms" note="Newest first">
      <div class="short">
        <Loaded live={changes}>
          {(rows) => (
            <Table
              label="Alarms"
              rows={rows.toSorted((a, b) => time(b) - time(a))}
              empty="No alarm was raised or cleared in this period."
              columns={[
                { title: "Time", cell: (row) => <When time={row.time} /> },
                {
                  title: "Change",
                  cell: ({ type }) =>
                    type.endsWith("raised") ? (
                      <Badge tone="bad">Raised</Badge>
                    ) : (
                      <Badge tone="good">Cleared</Badge>
                    ),
                },
                { title: "Alarm", cell: ({ kind }) => words(kind) },
                {
                  title: "Subject",
                  cell: ({ kind, subject }) => (
                    <a class="mono" href={pageOfAlarm(kind, subject)}>
                      {shortId(subject)}
                    </a>
                  ),
                },
                { title: "Detail", as: "prose", cell: ({ detail }) => detail },
              ]}
            />
          )}
        </Loaded>
      </div>
    </Card>
  );
}

export function HistoryPage(): VNode {
  const [{ period = "hour", from, to, kind = "inventory" }, change] = useQuery();
  const range = useMemo(() => rangeOf(period, from, to), [period, from, to]);
  const samples = useRows<Sample>("service_telemetry", [
    { key: { role: "writer" }, ...between(range) },
  ]);
  const kinds = useGet<Topology>("/v1/topology", pace.once).data?.kinds ?? [{ kind }];
  const zoom = ([from, to]: Range) => change({ from: iso(from), to: iso(to) }, "new step");
  const shift = (by: number) => zoom(range.map((end) => end + by * (range[1] - range[0])) as Range);
  // A service that is younger than the period still fills its charts.
  const start = from ? range[0] : Math.max(range[0], samples.data?.map(time)[0] ?? 0);
  const frame: Frame = { time, range: [start, range[1]], zoom, readout: "peak", gapMs: 35_000 };
  const tools = (
    <>
      <button class="icon" aria-label="Earlier" onClick={() => shift(-1)}>
        <ChevronLeft size={16} />
      </button>
      <Choice
        label="Period"
        options={periods}
        value={from ? "" : period}
        choose={(period) => change({ period, from: undefined, to: undefined }, "new step")}
      />
      <button class="icon" aria-label="Later" onClick={() => shift(1)}>
        <ChevronRight size={16} />
      </button>
    </>
  );
  return (
    <Page
      title="History"
      about={`From ${moment(range[0])} to ${moment(range[1])}. Drag across a chart to look closer.`}
      tools={tools}
    >
      <Loaded live={samples}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty>Nothing was recorded in this period. The service keeps 14 days.</Empty>
          ) : (
            <div class="charts">
              <ServiceCharts {...frame} rows={rows} />
            </div>
          )
        }
      </Loaded>
      <Alarms range={range} />
      <div class="section-head">
        <h2>Actors of the kind</h2>
        <Select
          label="Kind"
          options={kinds.map((each) => [each.kind, each.kind])}
          value={kind}
          choose={(kind) => change({ kind })}
        />
      </div>
      <KindCharts kind={kind} range={range} frame={frame} />
      <KindActors kind={kind} range={range} />
    </Page>
  );
}
