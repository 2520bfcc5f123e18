import type { VNode } from "preact";
import type { Sample } from "../../api/types";
import { type Axis, Chart } from "../../parts/chart";
import { count, duration, rate } from "../../parts/format";

/** The same charts serve the last five minutes and last night. */
export function ServiceCharts(axis: Axis<Sample>): VNode {
  return (
    <>
      <Chart
        {...axis}
        title="Orders"
        format={rate}
        lines={[
          { label: "placed", color: "blue", value: (sample) => sample.orders },
          { label: "rejected", color: "amber", value: (sample) => sample.rejections },
        ]}
      />
      <Chart
        {...axis}
        title="Order latency"
        format={duration}
        lines={[
          { label: "median", color: "blue", value: (sample) => sample.latency_p50_ms },
          { label: "p99", color: "violet", value: (sample) => sample.latency_p99_ms },
        ]}
      />
      <Chart
        {...axis}
        title="Commit batches"
        lines={[
          { label: "events each", color: "teal", value: (sample) => sample.events_per_commit },
        ]}
      />
      <Chart
        {...axis}
        title="Commits"
        format={rate}
        lines={[{ label: "transactions", color: "violet", value: (sample) => sample.commits }]}
      />
      <Chart
        {...axis}
        title="Deliveries"
        format={rate}
        lines={[
          { label: "delivered", color: "teal", value: (sample) => sample.deliveries },
          { label: "failed", color: "red", value: (sample) => sample.failed_deliveries },
        ]}
      />
      <Chart
        {...axis}
        title="Reader lag"
        format={count}
        lines={[{ label: "events, at most", color: "amber", value: (sample) => sample.reader_lag }]}
      />
    </>
  );
}
