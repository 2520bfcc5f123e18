import type { VNode } from "preact";
import { url } from "../../api/client";
import { pace, useGet } from "../../api/live";
import type { Endpoint, Kind, Topology } from "../../api/types";
import { Choice, Select } from "../../parts/controls";
import { count, plural, rate, shortId } from "../../parts/format";
import { Card, Loaded } from "../../parts/layout";
import { KindTag, pageOfReader, useQuery } from "../../parts/links";
import { Table } from "../../parts/table";
import { healthOf, nameOf } from "../webhooks/health";
import { type Arrow, type Box, Diagram, type Drawing } from "./diagram";

const shownReaders = 8;
const worryingLag = 1000;

function boxOf({ kind, actors, mailbox, restarts }: Kind): Box {
  const trouble = mailbox > 0 ? ` · ${count(mailbox)} waiting` : "";
  return {
    id: kind,
    kind,
    title: kind,
    note: plural(actors, "actor") + (restarts > 0 ? ` · ${plural(restarts, "restart")}` : trouble),
    href: url`/console/actors?kind=${kind}`,
    isTroubled: restarts > 0,
  };
}

function readerBox({ name, lag }: Topology["readers"][number], endpoints: Endpoint[]): Box {
  const [type = "", id] = name.split(":");
  const endpoint = endpoints.find((each) => each.id === id);
  const health = endpoint && healthOf(endpoint);
  const ailment = health?.meaning && health.name.toLowerCase();
  return {
    id: `reader ${name}`,
    title: endpoint ? nameOf(endpoint) : shortId(id ?? name),
    note: `${ailment ?? (id ? type : "subscriber")} · lag ${count(lag)}`,
    href: pageOfReader(name),
    isWide: true,
    isTroubled: lag > worryingLag || ailment !== undefined,
  };
}

function sagaArrows({ subscriptions }: Topology): Arrow[] {
  const arrows = new Map<string, Arrow>();
  for (const { from, to, rate, event, name } of subscriptions) {
    const arrow = arrows.get(`${from} ${to}`) ?? { from, to, rate: 0, about: "" };
    arrow.rate += rate;
    arrow.about += `${event} → ${name}\n`;
    arrows.set(`${from} ${to}`, arrow);
  }
  return [...arrows.values()];
}

/** The aggregates with the saga between them, and who reads what they commit. */
function eventDrawing(topology: Topology, endpoints: Endpoint[]): Drawing {
  const aggregates = topology.kinds.filter(({ role }) => role === "aggregate");
  const journal = topology.kinds.filter(({ kind }) => kind === "journal");
  const all = topology.readers
    .filter(({ name }) => name !== "saga")
    .map((reader) => ({ box: readerBox(reader, endpoints), rate: reader.rate }));
  // Room goes to those in trouble and then to endpoints, but each stays in its place.
  const claim = ({ id, isTroubled }: Box) => (isTroubled ? 2 : Number(id.includes("webhook:")));
  const ranked = all.toSorted((a, b) => claim(b.box) - claim(a.box));
  const hidden = all.length > shownReaders ? ranked.splice(shownReaders - 1) : [];
  const readers = all.filter((reader) => ranked.includes(reader));
  if (hidden.length > 0) {
    readers.push({
      box: {
        id: "others",
        title: `${hidden.length} more`,
        note: "readers",
        href: "/console?map=lists",
        isWide: true,
      },
      rate: hidden.reduce((sum, reader) => sum + reader.rate, 0),
    });
  }
  const written = (kind: string) =>
    topology.messages.find(({ from, to }) => from === kind && to === "journal")?.rate ?? 0;
  return {
    boxes: [...[...aggregates, ...journal].map(boxOf), ...readers.map(({ box }) => box)],
    arrows: [
      ...sagaArrows(topology),
      ...aggregates.map(({ kind }) => ({ from: kind, to: "journal", rate: written(kind) })),
      ...readers.map(({ box, rate }) => ({ from: "journal", to: box.id, rate })),
    ],
  };
}

/** One kind between those that write to it and those that it writes to. All at once is a tangle. */
function messageDrawing({ kinds, messages }: Topology, middle: string): Drawing {
  const box = (kind: string, side: string): Box => {
    const known = kinds.find((each) => each.kind === kind);
    return {
      ...(known ? boxOf(known) : { title: kind, note: "requests and timers" }),
      ...(side && { href: url`/console?map=messages&kind=${kind}` }),
      id: side + kind,
      isWide: true,
    };
  };
  const received = messages.filter(({ to }) => to === middle);
  const sent = messages.filter(({ from, to }) => from === middle && to !== middle);
  return {
    boxes: [
      box(middle, ""),
      ...received.map(({ from }) => box(from, "from ")),
      ...sent.map(({ to }) => box(to, "to ")),
    ],
    arrows: [
      ...received.map((arrow) => ({ ...arrow, from: `from ${arrow.from}` })),
      ...sent.map((arrow) => ({ ...arrow, to: `to ${arrow.to}` })),
    ],
  };
}

function Lists({ subscriptions, readers }: Topology): VNode {
  return (
    <div class="halves joined">
      <Table
        label="Subscriptions"
        rows={subscriptions}
        empty="There are no subscriptions."
        columns={[
          { title: "From", cell: ({ from }) => <KindTag kind={from} /> },
          { title: "Event", cell: ({ event }) => <code>{event}</code> },
          { title: "Reaction", cell: ({ name }) => <code>{name}</code> },
          { title: "To", cell: ({ to }) => <KindTag kind={to} /> },
          { title: "Rate", as: "number", cell: (row) => rate(row.rate) },
        ]}
      />
      <Table
        label="Readers"
        rows={readers}
        empty="There are no readers."
        columns={[
          {
            title: "Reader",
            as: "prose",
            cell: ({ name }) => <a href={pageOfReader(name)}>{name}</a>,
          },
          { title: "Rate", as: "number", cell: (row) => rate(row.rate) },
          { title: "Lag", as: "number", cell: ({ lag }) => count(lag) },
        ]}
      />
    </div>
  );
}

export function Wiring({ endpoints }: { endpoints: Endpoint[] }): VNode {
  const [{ map = "events", kind = "journal" }, change] = useQuery();
  const topology = useGet<Topology>("/v1/topology", pace.steady);
  const kinds = ["outside", ...(topology.data?.kinds.map((each) => each.kind) ?? [])];
  const views = { events: "Events", messages: "Messages", lists: "Lists" };
  const tools = (
    <>
      {map === "messages" && (
        <Select
          label="Kind"
          options={kinds.map((each) => [each, each])}
          value={kind}
          choose={(kind) => change({ kind })}
        />
      )}
      <Choice label="View" options={views} value={map} choose={(map) => change({ map })} />
    </>
  );
  return (
    <Card
      title="Wiring"
      note={
        map === "messages"
          ? "Who writes to one kind of actor, and whom it writes to"
          : "Who reacts to whose events"
      }
      tools={tools}
    >
      <Loaded live={topology}>
        {(data) => {
          if (map === "lists") return <Lists {...data} />;
          return (
            <Diagram
              {...(map === "messages" ? messageDrawing(data, kind) : eventDrawing(data, endpoints))}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
