import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { useStore } from "../api/store";
import { duration, figure, moment } from "./format";
import { theme } from "./theme";

export interface Line<Row> {
  label: string;
  /** The name of a colour in styles/theme.css. */
  color: string;
  value: (row: Row) => number | null | undefined;
  format?: (value: number) => string;
}

/** Milliseconds since 1970. */
export type Range = [from: number, to: number];

export interface Axis<Row> {
  /** Oldest first. */
  rows: Row[];
  time: (row: Row) => number;
  range?: Range;
  /** A longer silence breaks the line. */
  gapMs?: number;
  /** Which value is read out while the pointer is elsewhere. */
  readout?: "latest" | "peak";
  zoom?: (range: Range) => void;
}

interface ChartProps<Row> extends Axis<Row> {
  title: string;
  lines: Line<Row>[];
  format?: (value: number) => string;
  shape?: "steps" | "dots" | "readings";
  height?: number;
  /** Makes it a plot against a number, and words that number. */
  formatX?: (value: number) => string;
}

const colorOf = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

function dataOf<Row>({ rows, time, lines, gapMs = Infinity }: ChartProps<Row>): uPlot.AlignedData {
  const times: number[] = [];
  const columns = lines.map((): (number | null | undefined)[] => []);
  for (const row of rows) {
    const last = times.at(-1) ?? Infinity;
    if (time(row) - last > gapMs) {
      times.push(last + 1);
      for (const column of columns) column.push(null);
    }
    times.push(time(row));
    // uPlot bridges an undefined value, and breaks the line at a null.
    lines.forEach((line, index) => columns[index]?.push(line.value(row) ?? undefined));
  }
  return [times, ...columns];
}

function seriesOf(color: string, shape: ChartProps<unknown>["shape"]): uPlot.Series {
  const stroke = colorOf(color);
  if (shape === "dots") {
    return { stroke, paths: () => null, points: { show: true, size: 5, width: 0, fill: stroke } };
  }
  const fade = ({ ctx, bbox }: uPlot) => {
    const gradient = ctx.createLinearGradient(0, bbox.top, 0, bbox.top + bbox.height);
    gradient.addColorStop(0, `${stroke}38`);
    gradient.addColorStop(1, `${stroke}00`);
    return gradient;
  };
  const isAlone = (plot: uPlot) => plot.data[0].length === 1;
  return {
    stroke,
    width: 1.5,
    fill: fade,
    points: { show: isAlone, fill: stroke },
    ...(shape === "steps" && { paths: uPlot.paths.stepped?.({ align: 1 }) }),
  };
}

function timeTick(time: number, stepMs: number): string {
  const date = new Date(time);
  if (stepMs >= 86_400_000) {
    return date.toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  }
  const clock = date.toLocaleTimeString("en-GB");
  if (stepMs < 1000) return `${clock.slice(3)}.${String(time % 1000).padStart(3, "0")}`;
  return stepMs < 60_000 ? clock : clock.slice(0, 5);
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

function optionsOf<Row>(
  latest: { current: ChartProps<Row> },
  hover: (index: number | null) => void,
): uPlot.Options {
  const { lines, shape, height = 104, zoom, formatX, format } = latest.current;
  const hasUnits = format === duration;
  const axis = { stroke: colorOf("muted"), font: "11px Inter, sans-serif", ticks: { show: false } };
  const zoomIn = (plot: uPlot) => {
    const { left, width } = plot.select;
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width < 8) return;
    latest.current.zoom?.([plot.posToVal(left, "x"), plot.posToVal(left + width, "x")]);
  };
  return {
    width: 100,
    height,
    ms: 1,
    padding: [8, 24, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: zoom !== undefined, setScale: false }, sync: { key: "page" } },
    scales: {
      x: {
        time: !formatX,
        range: (_, least, most) =>
          latest.current.range ?? (least < most ? [least, most] : [least - 1000, least + 1000]),
      },
      y: {
        range: (_, least, most) =>
          shape === "readings"
            ? uPlot.rangeNum(least, most, 0.1, true)
            : [Math.min(0, least), most > 0 ? most * 1.1 : 1],
      },
    },
    axes: [
      {
        ...axis,
        size: 24,
        space: 56,
        grid: { show: false },
        values: (_, ticks, __, ___, step) =>
          ticks.map((tick) => formatX?.(tick) ?? timeTick(tick, step)),
      },
      {
        ...axis,
        size: hasUnits ? 58 : 44,
        space: 24,
        grid: { stroke: colorOf("line"), width: 1 },
        values: (_, ticks) =>
          ticks.map((tick) => (hasUnits && tick > 0 ? duration(tick) : compact.format(tick))),
      },
    ],
    series: [{}, ...lines.map((line) => seriesOf(line.color, shape))],
    hooks: { setCursor: [(plot) => hover(plot.cursor.idx ?? null)], setSelect: [zoomIn] },
  };
}

function summaryOf(values: (number | null | undefined)[], readout = "latest"): number | undefined {
  const known = values.filter((value) => value != null);
  return readout === "peak" && known.length > 0 ? Math.max(...known) : known.at(-1);
}

/** A card that plots rows, and reads out their latest values or those under the pointer. */
export function Chart<Row>(props: ChartProps<Row>): VNode {
  const { title, lines, format = figure, formatX = moment } = props;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const latest = useRef(props);
  latest.current = props;
  const [hovered, setHovered] = useState<number | null>(null);
  const look = [useStore(theme), ...lines.map((line) => line.label)].join();

  useLayoutEffect(() => {
    const holder = box.current!;
    const made = new uPlot(optionsOf(latest, setHovered), dataOf(latest.current), holder);
    plot.current = made;
    const watcher = new ResizeObserver(() =>
      made.setSize({ width: holder.clientWidth, height: made.height }),
    );
    watcher.observe(holder);
    return () => {
      watcher.disconnect();
      made.destroy();
    };
  }, [look]);
  const data = useMemo(() => dataOf(props), [props]);
  useLayoutEffect(() => plot.current?.setData(data), [data]);

  const pointedAt = hovered === null ? undefined : data[0][hovered];
  return (
    <section class="card chart" aria-label={title}>
      <div class="chart-head">
        <h2>{title}</h2>
        <span class="muted">{pointedAt === undefined ? props.readout : formatX(pointedAt)}</span>
      </div>
      <dl>
        {lines.map((line, index) => {
          const values = data[index + 1] as (number | null | undefined)[];
          const value = hovered === null ? summaryOf(values, props.readout) : values[hovered];
          return (
            <div key={line.label} style={{ "--swatch": `var(--${line.color})` }}>
              <dt>{line.label}</dt>
              <dd>{value == null ? "–" : (line.format ?? format)(value)}</dd>
            </div>
          );
        })}
      </dl>
      <div ref={box} class="plot" role="img" aria-label={`A plot of ${title}`} />
    </section>
  );
}
