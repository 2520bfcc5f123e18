import { CircleParking, Database, Circle, type LucideIcon, Send, Zap } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { withQuery } from "../../api/client";
import type { Span } from "../../api/types";
import { Choice } from "../../parts/controls";
import { duration, epochMs, moment, plainText } from "../../parts/format";
import { JsonTree } from "../../parts/json";
import { Badge, Card, Empty } from "../../parts/layout";
import { actorPage, useQuery } from "../../parts/links";
import { type Flow, flowsOf, type Step } from "./flows";

const icons: Record<Span["type"], LucideIcon> = {
  request: Zap,
  event: Circle,
  commit: Database,
  attempt: Send,
  parked: CircleParking,
};

const deepestIndent = 8;

function stretch({ place }: Flow, from: number, to: number): { left: string; width: string } {
  return { left: `${100 * place(from)}%`, width: `${100 * (place(to) - place(from))}%` };
}

function Aside({ type, actor, detail, is_failure }: Span): VNode | null {
  if (type === "attempt") {
    return (
      <Badge tone={is_failure ? "bad" : "good"}>{plainText(detail.status ?? "no answer")}</Badge>
    );
  }
  // Another event's type already says whose it is.
  return actor?.kind === "inventory" ? <span class="muted">{actor.id}</span> : null;
}

function Detail({ actor, detail }: Span): VNode {
  const version = typeof detail.version === "number" ? String(detail.version) : undefined;
  return (
    <div class="step-detail">
      <JsonTree value={detail} />
      {actor?.id && (
        <a class="button" href={withQuery(actorPage(actor.kind, actor.id), { version })}>
          See what it changed
        </a>
      )}
    </div>
  );
}

function StepRow({ step, flow }: { step: Step; flow: Flow }): VNode {
  const { span, depth, start, end } = step;
  const [isOpen, setIsOpen] = useState(false);
  const Icon = icons[span.type];
  return (
    <li data-kind={span.actor?.kind ?? span.type} class={span.is_failure ? "failure" : undefined}>
      <button class="step" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
        <span class="step-name">
          <i class="indent" style={{ width: `${18 * Math.min(depth, deepestIndent)}px` }} />
          <Icon size={14} />
          <span title={span.label}>{span.label}</span>
          <Aside {...span} />
        </span>
        <span class="step-time muted">
          {depth === 0 ? moment(span.start) : `+${duration(Math.max(0, start))}`}
        </span>
        <span class="track">
          {flow.folds.map(([from, to]) => (
            <i key={from} class="fold" style={stretch(flow, from, to)} />
          ))}
          <i class="bar" style={stretch(flow, start, end)} />
        </span>
        <span class="step-time">
          {span.type === "parked" ? "parked" : duration(span.duration_ms)}
        </span>
      </button>
      {isOpen && <Detail {...span} />}
    </li>
  );
}

export function Timeline({ spans }: { spans: Span[] }): VNode {
  const [{ show = "all" }, change] = useQuery();
  const isShown = ({ type, is_failure }: Span) =>
    show === "all" || type !== "attempt" || is_failure;
  const flows = flowsOf(spans.filter(isShown));
  const views = { all: "Everything", quiet: "Hide delivered webhooks" };
  return (
    <Card
      title="Waterfall"
      note="Each request has its own scale. Hatched time is shortened."
      tools={
        <Choice label="Show" options={views} value={show} choose={(show) => change({ show })} />
      }
    >
      {flows.length === 0 && <Empty>Its events are no longer kept.</Empty>}
      {flows.map((flow, index) => {
        const before = flows[index - 1]?.root.start;
        return (
          <div key={flow.root.id} class="flow">
            {before && (
              <p class="later muted">
                {duration(epochMs(flow.root.start) - epochMs(before))} later
              </p>
            )}
            <ol>
              {flow.steps.map((step) => (
                <StepRow key={step.span.id} step={step} flow={flow} />
              ))}
            </ol>
          </div>
        );
      })}
    </Card>
  );
}
