import {
  type EdgeLabel,
  Graph,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from "@dagrejs/dagre";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Traffic } from "../../api/types";
import { rate } from "../../parts/format";

export interface Box {
  id: string;
  /** Gives it, and the arrows that leave it, their colour. */
  kind?: string;
  title: string;
  note: string;
  href?: string;
  isWide?: boolean;
  isTroubled?: boolean;
}

export interface Arrow extends Traffic {
  about?: string;
}

export interface Drawing {
  boxes: Box[];
  arrows: Arrow[];
}

const boxHeight = 41;
const labelSize = { width: 52, height: 18 };
const longestTitle = 26;

type Outline = [boxes: [id: string, width: number][], arrows: [from: string, to: string][]];

function arrange([boxes, arrows]: Outline): Graph<GraphLabel, NodeLabel, EdgeLabel> {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({
    rankdir: "LR",
    nodesep: 6,
    edgesep: 10,
    ranksep: 130,
    marginx: 20,
    marginy: 16,
  });
  for (const [id, width] of boxes) graph.setNode(id, { width, height: boxHeight });
  for (const [from, to] of arrows) graph.setEdge(from, to, { ...labelSize, labelpos: "c" });
  return layout(graph);
}

/** From the side of one box to the side of the other. */
function route(from: NodeLabel, bends: Point[], to: NodeLabel): Point[] {
  const side = ({ x = 0, y = 0, width }: NodeLabel, toward: Point, gap: number): Point => ({
    x: x + Math.sign(toward.x - x) * (width / 2 + gap),
    y: y + 14 * Math.tanh((toward.y - y) / 70),
  });
  // A bend may be the middle of the label, behind which the line should run level.
  const reach = (Math.sign((to.x ?? 0) - (from.x ?? 0)) * labelSize.width) / 2;
  const [first, last] = [bends[0]!, bends.at(-1)!];
  return [
    side(from, first, 0),
    { ...first, x: first.x - reach },
    ...bends,
    { ...last, x: last.x + reach },
    side(to, last, 6),
  ];
}

/** Through every point, and level at each. */
function curve(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const last = points[index - 1];
      if (!last) return `M${x},${y}`;
      const middle = (last.x + x) / 2;
      return `C${middle},${last.y} ${middle},${y} ${x},${y}`;
    })
    .join("");
}

const clipped = (text: string): string =>
  text.length > longestTitle ? `${text.slice(0, longestTitle - 1)}…` : text;

function BoxShape({ box, at }: { box: Box; at: NodeLabel }): VNode {
  const { x = 0, y = 0, width } = at;
  const shape = (
    <g transform={`translate(${x - width / 2} ${y - boxHeight / 2})`}>
      <rect width={width} height={boxHeight} rx={9} />
      <circle cx={15} cy={14.5} r={3.5} />
      <text x={25} y={18.5} class="title">
        {clipped(box.title)}
      </text>
      <text x={25} y={33}>
        {box.note}
      </text>
    </g>
  );
  return box.href ? <a href={box.href}>{shape}</a> : shape;
}

/** Boxes and arrows with rates. Pointing at a box singles out its arrows. */
export function Diagram({ boxes, arrows: given }: Drawing): VNode {
  const [pointed, setPointed] = useState<string>();
  const has = (id: string) => boxes.some((box) => box.id === id);
  const arrows = given.filter(({ from, to }) => from !== to && has(from) && has(to));
  // Laid out again only when the wiring changes, and not with its rates.
  const outline = JSON.stringify([
    boxes.map(({ id, isWide }) => [id, isWide ? 204 : 150]),
    arrows.map(({ from, to }) => [from, to]),
  ]);
  const graph = useMemo(() => arrange(JSON.parse(outline) as Outline), [outline]);
  const { width = 0, height = 0 } = graph.graph();
  const drawn = arrows.map((arrow) => {
    const isAside = pointed !== undefined && pointed !== arrow.from && pointed !== arrow.to;
    const mood = `${arrow.rate >= 0.05 ? "flowing" : "still"} ${isAside ? "aside" : ""}`;
    return {
      ...arrow,
      mood,
      kind: boxes.find(({ id }) => id === arrow.from)?.kind ?? "",
      key: `${arrow.from} ${arrow.to}`,
      edge: graph.edge(arrow.from, arrow.to),
    };
  });
  return (
    <div class="diagram scrolls">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: `${width}px`, minWidth: `${width * 0.62}px` }}
        role="group"
        aria-label="A map of the wiring"
      >
        {drawn.map(({ key, from, to, rate, mood, kind, edge }) => {
          const points = route(graph.node(from), edge.points?.slice(1, -1) ?? [], graph.node(to));
          const [before, tip] = points.slice(-2) as [Point, Point];
          return (
            <g key={key} class={`arrow ${mood}`} data-kind={kind}>
              <path d={curve(points)} stroke-width={1 + Math.log10(1 + rate) / 2} />
              <polygon
                points="-1,-3.5 6,0 -1,3.5"
                transform={`translate(${tip.x} ${tip.y}) rotate(${tip.x > before.x ? 0 : 180})`}
              />
            </g>
          );
        })}
        {drawn.map(({ key, mood, kind, edge, ...arrow }) => (
          <g
            key={key}
            class={`rate ${mood}`}
            data-kind={kind}
            transform={`translate(${edge.x} ${edge.y})`}
          >
            {arrow.about && <title>{arrow.about}</title>}
            <rect x={-labelSize.width / 2} y={-labelSize.height / 2} {...labelSize} rx={9} />
            <text y={4}>{rate(arrow.rate)}</text>
          </g>
        ))}
        {boxes.map((box) => (
          <g
            key={box.id}
            class={`box ${box.isTroubled ? "troubled" : ""}`}
            data-kind={box.kind ?? ""}
            onMouseEnter={() => setPointed(box.id)}
            onMouseLeave={() => setPointed(undefined)}
          >
            <BoxShape box={box} at={graph.node(box.id)} />
          </g>
        ))}
      </svg>
    </div>
  );
}
