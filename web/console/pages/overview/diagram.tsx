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

const boxHeight = 42;
const labelSize = { width: 52, height: 18 };
const longestTitle = 26;

type Outline = [boxes: [id: string, width: number][], arrows: [from: string, to: string][]];

function arrange([boxes, arrows]: Outline): Graph<GraphLabel, NodeLabel, EdgeLabel> {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({
    rankdir: "LR",
    nodesep: 8,
    edgesep: 10,
    ranksep: 110,
    marginx: 20,
    marginy: 16,
  });
  for (const [id, width] of boxes) graph.setNode(id, { width, height: boxHeight });
  for (const [from, to] of arrows) graph.setEdge(from, to, { ...labelSize, labelpos: "c" });
  return layout(graph);
}

/** Through every point, level at each, and from the side of one box to the side of the other. */
function curve(from: NodeLabel, bends: Point[], to: NodeLabel): string {
  const side = ({ x = 0, y = 0, width }: NodeLabel, toward: Point, gap: number): Point => ({
    x: x + Math.sign(toward.x - x) * (width / 2 + gap),
    y: y + 14 * Math.tanh((toward.y - y) / 70),
  });
  const points = [side(from, bends[0]!, 0), ...bends, side(to, bends.at(-1)!, 6)];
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
    boxes.map(({ id, isWide }) => [id, isWide ? 216 : 164]),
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
        {["flowing", "still"].map((mood) => (
          <marker
            key={mood}
            id={mood}
            markerUnits="userSpaceOnUse"
            markerWidth={8}
            markerHeight={8}
            refX={1}
            refY={4}
            orient="auto"
          >
            <path d="M0,0.5L7,4L0,7.5z" />
          </marker>
        ))}
        {drawn.map(({ key, from, to, rate, mood, edge }) => (
          <path
            key={key}
            class={`arrow ${mood}`}
            d={curve(graph.node(from), edge.points?.slice(1, -1) ?? [], graph.node(to))}
            stroke-width={1 + Math.log10(1 + rate) / 2}
          />
        ))}
        {drawn.map(({ key, mood, edge, ...arrow }) => (
          <g key={key} class={`rate ${mood}`} transform={`translate(${edge.x} ${edge.y})`}>
            <title>{arrow.about ?? `${arrow.from} → ${arrow.to}`}</title>
            <rect x={-labelSize.width / 2} y={-labelSize.height / 2} {...labelSize} rx={9} />
            <text y={4}>{rate(arrow.rate)}</text>
          </g>
        ))}
        {boxes.map((box) => (
          <g
            key={box.id}
            class={`box ${box.isTroubled ? "troubled" : ""}`}
            data-kind={box.id}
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
