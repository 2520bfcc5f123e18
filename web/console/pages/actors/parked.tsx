import { RotateCw, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { call, url } from "../../api/client";
import { pace, useList } from "../../api/live";
import type { OperatorAction, ParkedReaction } from "../../api/types";
import { Action } from "../../parts/action";
import { words } from "../../parts/format";
import { Badge, Card, Page, When } from "../../parts/layout";
import { ActorLink } from "../../parts/links";
import { type Column, PagedTable } from "../../parts/table";

function Verdicts({ id, handler }: ParkedReaction): VNode {
  const post = (verdict: string, done: string) => async () => {
    await call("POST", url`/v1/parked-reactions/${id}/${verdict}`, { confirm: true });
    return done;
  };
  return (
    <div class="tools">
      <Action
        label="Retry"
        icon={RotateCw}
        question={`Run ${handler} again?`}
        consequence="If it still fails, it stays parked."
        run={post("retries", "The reaction has run.")}
      />
      <Action
        label="Discard"
        icon={Trash2}
        look="danger"
        question={`Discard ${handler}?`}
        consequence="It will never run, so the stock or money that it would have moved stays where it is. This cannot be undone."
        run={post("discards", "The reaction is discarded.")}
      />
    </div>
  );
}

const columns: Column<ParkedReaction>[] = [
  { title: "Parked", cell: ({ parked_at }) => <When time={parked_at} /> },
  { title: "Reaction", cell: ({ handler }) => <code>{handler}</code> },
  {
    title: "Actor",
    cell: (row) => <ActorLink actor={{ kind: row.aggregate_type, id: row.aggregate_id }} />,
  },
  { title: "Error", as: "prose", cell: ({ error }) => error },
  { title: "Actions", as: "actions", cell: (row) => <Verdicts {...row} /> },
];

export const parkedLayout = {
  label: "Parked reactions",
  columns,
  keyOf: ({ id }: ParkedReaction): string => id,
  empty: "No reaction is parked.",
};

export function ParkedPage(): VNode {
  const parked = useList<ParkedReaction>("/v1/parked-reactions", pace.steady);
  return (
    <Page
      title="Parked reactions"
      about="A step that fails three times is set aside, and everything else goes on. Remove the cause, then retry it."
    >
      <Card title="Waiting for a decision">
        <PagedTable {...parkedLayout} list={parked} />
      </Card>
    </Page>
  );
}

export function OperatorLogPage(): VNode {
  const log = useList<OperatorAction>("/v1/operator-actions", pace.steady);
  return (
    <Page title="Operator log" about="Who paused, stepped, retried or discarded what.">
      <Card title="Actions" note="Newest first">
        <PagedTable
          label="Operator actions"
          list={log}
          empty="Nobody has stepped in yet."
          columns={[
            { title: "Time", cell: ({ time }) => <When time={time} /> },
            { title: "Key", cell: ({ key_name }) => key_name },
            { title: "Action", cell: ({ action }) => <Badge tone="info">{words(action)}</Badge> },
            { title: "Target", as: "prose", cell: ({ target }) => <code>{target}</code> },
          ]}
        />
      </Card>
    </Page>
  );
}
