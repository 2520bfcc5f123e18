import { RotateCw, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import { call, url } from "../../api/client";
import { pace, useList } from "../../api/live";
import type { DeadLetter, Endpoint } from "../../api/types";
import { Action } from "../../parts/action";
import { count, plural } from "../../parts/format";
import { Card, When } from "../../parts/layout";
import { IdLink } from "../../parts/links";
import { PagedTable } from "../../parts/table";

const afterReplay = "The events that were held back follow in order.";

async function replay(endpointId: string, which: object): Promise<string> {
  const path = url`/v1/webhook-endpoints/${endpointId}/replays`;
  const { dead_letters } = await call<{ dead_letters: number }>("POST", path, which);
  return `Replaying ${plural(dead_letters, "dead letter")}.`;
}

function Verdicts({ endpointId, letter }: { endpointId: string; letter: DeadLetter }): VNode {
  const { event_id, event_type } = letter;
  const discard = async () => {
    await call("DELETE", url`/v1/webhook-endpoints/${endpointId}/dead-letters/${event_id}`);
    return "The dead letter is discarded.";
  };
  return (
    <div class="tools">
      <Action
        label="Replay"
        icon={RotateCw}
        question={`Send this ${event_type} again?`}
        consequence={afterReplay}
        run={() => replay(endpointId, { event_id })}
      />
      <Action
        label="Discard"
        icon={Trash2}
        look="danger"
        question={`Discard this ${event_type}?`}
        consequence={`The endpoint will never get it. ${afterReplay}`}
        run={discard}
      />
    </div>
  );
}

function About({ event_type, partitionkey }: DeadLetter): VNode {
  if (event_type.startsWith("alarm.")) return <code>{partitionkey}</code>;
  return (
    <IdLink type={event_type.startsWith("stock.") ? "inventory" : "order"} id={partitionkey} />
  );
}

export function DeadLetters({ id, dead_letters }: Endpoint): VNode {
  const letters = useList<DeadLetter>(
    url`/v1/webhook-endpoints/${id}/dead-letters`,
    pace.steady,
    10,
  );
  const replayAll = dead_letters > 1 && (
    <Action
      label="Replay all"
      icon={RotateCw}
      question={`Send all ${count(dead_letters)} dead letters again?`}
      consequence={afterReplay}
      run={() => replay(id, { dead_letters: true })}
    />
  );
  return (
    <Card title="Dead letters" note="Oldest first" tools={replayAll}>
      <PagedTable
        label="Dead letters"
        list={letters}
        keyOf={({ event_id }) => event_id}
        empty="There is no dead letter."
        columns={[
          { title: "Given up", cell: ({ failed_at }) => <When time={failed_at} /> },
          { title: "Event", cell: ({ event_type }) => <code>{event_type}</code> },
          { title: "About", cell: (letter) => <About {...letter} /> },
          { title: "Attempts", as: "number", cell: ({ attempts }) => count(attempts) },
          { title: "Error", as: "prose", cell: ({ error }) => error },
          {
            title: "Actions",
            as: "actions",
            cell: (letter) => <Verdicts endpointId={id} letter={letter} />,
          },
        ]}
      />
    </Card>
  );
}
