import type { VNode } from "preact";
import { withQuery } from "../../api/client";
import { pace, useGet, useList, useSettled } from "../../api/live";
import type { ActorSummary, Kind, Topology } from "../../api/types";
import { count, duration, percent, plural, rate } from "../../parts/format";
import { Card, Loaded, Page, Status } from "../../parts/layout";
import { actorPage, KindTag, useQuery } from "../../parts/links";
import { type Column, PagedTable, Trouble } from "../../parts/table";

function KindList(props: {
  kinds: Kind[];
  chosen?: string;
  choose: (kind?: string) => void;
}): VNode {
  const { kinds, chosen, choose } = props;
  const group = (role: Kind["role"]) =>
    kinds
      .filter((each) => each.role === role)
      .map(({ kind, actors, busy_share }) => (
        <button
          key={kind}
          aria-pressed={kind === chosen}
          title={`Busy for ${percent(busy_share)} of one core`}
          onClick={() => choose(kind)}
        >
          <KindTag kind={kind} /> <span class="muted">{count(actors)}</span>
        </button>
      ));
  return (
    <>
      <button aria-pressed={!chosen} onClick={() => choose()}>
        All kinds{" "}
        <span class="muted">{count(kinds.reduce((sum, each) => sum + each.actors, 0))}</span>
      </button>
      <p class="group">Aggregates</p>
      {group("aggregate")}
      <p class="group">System</p>
      {group("system")}
    </>
  );
}

function columnsOf(sortBy: (name: string) => Column<ActorSummary>["sort"]): Column<ActorSummary>[] {
  return [
    {
      title: "Actor",
      as: "prose",
      sort: sortBy("id"),
      cell: ({ kind, id, role }) => (
        <a class="mono" href={actorPage(kind, id)}>
          {role === "system" && id === "main" ? kind : id}
        </a>
      ),
    },
    { title: "Kind", cell: ({ kind }) => <KindTag kind={kind} /> },
    { title: "Status", cell: ({ status }) => <Status of={status} /> },
    {
      title: "Mailbox",
      as: "number",
      sort: sortBy("mailbox"),
      cell: (actor) => <Trouble count={actor.mailbox} tone="warn" />,
    },
    { title: "Rate", as: "number", sort: sortBy("rate"), cell: (actor) => rate(actor.rate) },
    { title: "Busy", as: "number", sort: sortBy("busy"), cell: (actor) => duration(actor.busy_ms) },
    {
      title: "Restarts",
      as: "number",
      sort: sortBy("restarts"),
      cell: (actor) => <Trouble count={actor.restarts} tone="bad" />,
    },
    {
      title: "Version",
      as: "number",
      cell: ({ version }) => (version ? count(version) : ""),
    },
  ];
}

export function ActorsPage(): VNode {
  const [{ kind, search, sort = "rate", stored }, change] = useQuery();
  const topology = useGet<Topology>("/v1/topology", pace.steady);
  const isAggregate = topology.data?.kinds.some(
    (each) => each.kind === kind && each.role === "aggregate",
  );
  const path = withQuery("/v1/actors", {
    kind,
    search: useSettled(search?.trim()),
    ...(stored ? { stored } : { sort }),
  });
  const actors = useList<ActorSummary>(path, pace.steady);
  const total = actors.data?.total;
  const sortBy = (name: string): Column<ActorSummary>["sort"] => {
    if (stored) return undefined;
    const direction = name === "id" ? "ascending" : "descending";
    return {
      direction: name === sort ? direction : undefined,
      choose: () => change({ sort: name }),
    };
  };
  const filters = (
    <>
      {isAggregate && (
        <label class="check">
          <input
            type="checkbox"
            checked={!!stored}
            onChange={() => change({ stored: stored ? undefined : "true" })}
          />
          Stopped ones too
        </label>
      )}
      <input
        type="search"
        aria-label="Filter actors"
        placeholder={stored ? "Start of an id" : "Part of an id or kind"}
        value={search ?? ""}
        onInput={(event) => change({ search: event.currentTarget.value })}
      />
    </>
  );
  return (
    <Page
      title="Actors"
      about="Each order, SKU and payment is an actor of its own, and so is each part of the service."
    >
      <div class="with-index">
        <div class="index" role="group" aria-label="Kinds">
          <Loaded live={topology}>
            {({ kinds }) => (
              <KindList
                kinds={kinds}
                chosen={kind}
                choose={(kind) => change({ kind, stored: undefined })}
              />
            )}
          </Loaded>
        </div>
        <Card
          title={stored ? "Stored" : "Running"}
          note={!stored && total != null && plural(total, "actor")}
          tools={filters}
        >
          <PagedTable
            label="Actors"
            list={actors}
            keyOf={({ kind, id }) => `${kind} ${id}`}
            columns={columnsOf(sortBy)}
            empty={`No actor matches.${stored ? "" : " An aggregate's stops after a minute without messages."}`}
          />
        </Card>
      </div>
    </Page>
  );
}
