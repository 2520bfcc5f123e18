import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { get, withQuery } from "../../api/client";
import { pace, useGet, useLive } from "../../api/live";
import type { Endpoint, List, Sample } from "../../api/types";
import type { Range } from "../../parts/chart";
import { Loaded, Page } from "../../parts/layout";
import { Attention } from "./attention";
import { ServiceCharts } from "./service_charts";
import { Wiring } from "./wiring";

const keptSamples = 300;
const narrowestMs = 60_000;

async function loadSamples(last: Sample[] = []): Promise<Sample[]> {
  const { data } = await get<List<Sample>>(withQuery("/v1/overview", { after: last.at(-1)?.time }));
  return [...last, ...data].slice(-keptSamples);
}

const time = (sample: Sample): number => Date.parse(sample.time);

function LiveCharts({ samples }: { samples: Sample[] }): VNode {
  const [opened] = useState(Date.now);
  const times = samples.map(time);
  const end = times.at(-1) ?? opened;
  const range: Range = [Math.min(times[0] ?? end, end - narrowestMs), end];
  const axis = { rows: samples, time, range, gapMs: 5000 };
  return (
    <div class="charts">
      <ServiceCharts {...axis} />
    </div>
  );
}

export function OverviewPage(): VNode {
  const samples = useLive(loadSamples, pace.brisk);
  const endpoints = useGet<List<Endpoint>>("/v1/webhook-endpoints", pace.slow).data?.data ?? [];
  return (
    <Page title="Overview">
      <div class="split">
        <Loaded live={samples}>{(rows) => <LiveCharts samples={rows} />}</Loaded>
        <Attention endpoints={endpoints} />
      </div>
      <Wiring endpoints={endpoints} />
    </Page>
  );
}
