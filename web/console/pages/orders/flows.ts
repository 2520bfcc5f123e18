import type { Span } from "../../api/types";
import { epochMs } from "../../parts/format";

export interface Step {
  span: Span;
  depth: number;
  /** Milliseconds after the flow's start. */
  start: number;
  end: number;
}

/** A request or deadline with all that it caused, each step after its cause. */
export interface Flow {
  root: Span;
  steps: Step[];
  /** Where a step's time falls, from 0 to 1. */
  place: (time: number) => number;
  /** The stretches that are drawn shorter than they were. */
  folds: [from: number, to: number][];
}

// A retry hours later would leave no room for steps of microseconds. So no stretch between two
// moments is drawn longer than the work inside the service took, or than a few milliseconds.
function scaleOf(steps: Step[]): Pick<Flow, "place" | "folds"> {
  const moments = [...new Set(steps.flatMap(({ start, end }) => [start, end]))].sort(
    (a, b) => a - b,
  );
  const inside = steps.filter(({ span }) => span.type === "request" || span.type === "commit");
  const longest = Math.max(5, ...inside.map(({ start, end }) => end - start));
  const places = new Map<number, number>();
  const folds: Flow["folds"] = [];
  let length = 0;
  moments.forEach((moment, index) => {
    const last = moments[index - 1] ?? moment;
    const isFolded = moment - last > 2 * longest;
    if (isFolded) folds.push([last, moment]);
    length += isFolded ? longest / 3 : moment - last;
    places.set(moment, length);
  });
  return { place: (time) => (places.get(time) ?? 0) / (length || 1), folds };
}

export function flowsOf(spans: Span[]): Flow[] {
  const children = new Map<string | null, Span[]>([[null, []]]);
  for (const span of spans) {
    (children.get(span.parent_id) ?? children.get(null))?.push(span);
    children.set(span.id, []);
  }
  return (children.get(null) ?? []).map((root) => {
    const stepsFrom = (span: Span, depth: number): Step[] => {
      const start = epochMs(span.start) - epochMs(root.start);
      // An event's attempts stay right below it, ahead of what it set off.
      const caused = (children.get(span.id) ?? [])
        .sort((a, b) => Number(b.type === "attempt") - Number(a.type === "attempt"))
        .flatMap((child) => stepsFrom(child, depth + 1));
      return [{ span, depth, start, end: start + span.duration_ms }, ...caused];
    };
    const steps = stepsFrom(root, 0);
    return { root, steps, ...scaleOf(steps) };
  });
}
