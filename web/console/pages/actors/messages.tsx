import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";
import { get, url } from "../../api/client";
import { pace, useLive } from "../../api/live";
import type { Actor, List, Message } from "../../api/types";
import { count, duration, moment } from "../../parts/format";
import { JsonTree } from "../../parts/json";
import { Card, Status, When } from "../../parts/layout";
import { ActorLink } from "../../parts/links";
import { type Column, Table } from "../../parts/table";

const tracedMessages = 1000;

function MessageName({ message, detail }: Message): VNode {
  const [isOpen, setIsOpen] = useState(false);
  if (detail == null) return <code>{message}</code>;
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>
        <code>{message}</code>
      </summary>
      {isOpen && <JsonTree value={detail} />}
    </details>
  );
}

const columns: Column<Message>[] = [
  { title: "Time", cell: ({ time }) => <When time={time} /> },
  { title: "Message", cell: (message) => <MessageName {...message} /> },
  { title: "Sender", cell: ({ sender }) => <ActorLink actor={sender} /> },
  { title: "Outcome", cell: ({ outcome }) => <Status of={outcome} /> },
  { title: "Took", as: "number", cell: ({ duration_us }) => duration(duration_us / 1000) },
];

export function Messages({ actor }: { actor: Actor }): VNode {
  const { kind, id, traced_until } = actor;
  const follow = useCallback(
    async (last: Message[] = []) => {
      const after = last[0]?.number ?? 0;
      const { data } = await get<List<Message>>(
        url`/v1/actors/${kind}/${id}/messages?after=${after}`,
      );
      return [...data.toReversed(), ...last].slice(0, tracedMessages);
    },
    [kind, id],
  );
  const traced = useLive(traced_until ? follow : null, pace.brisk).data;
  return (
    <Card
      title="Messages"
      note={
        traced_until ? (
          <span class="pulse good">Tracing until {moment(traced_until)}</span>
        ) : (
          "Newest first"
        )
      }
    >
      <Table
        label="Messages"
        columns={columns}
        rows={traced ?? actor.recent_messages}
        keyOf={({ number }) => String(number)}
        empty={
          actor.status === "stopped"
            ? "It is not running. Its next message starts it."
            : "It has had no message yet."
        }
      />
    </Card>
  );
}

export function HeldMessages({ held }: { held: Actor["held_messages"] }): VNode {
  return (
    <Card title="Held messages" note="Next first">
      <Table
        label="Held messages"
        rows={held.map((each, index) => ({ ...each, place: index + 1 }))}
        empty="No message has come during the pause."
        columns={[
          { title: "Place", cell: ({ place }) => count(place) },
          { title: "Message", cell: ({ message }) => <code>{message}</code> },
          { title: "Sender", cell: ({ sender }) => <ActorLink actor={sender} /> },
        ]}
      />
    </Card>
  );
}
