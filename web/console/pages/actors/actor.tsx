import { ArrowUpRight, CircleAlert, Hourglass, Pause } from "lucide-preact";
import type { VNode } from "preact";
import { url } from "../../api/client";
import { pace, useGet } from "../../api/live";
import type { Actor } from "../../api/types";
import { count, duration, moment, rate } from "../../parts/format";
import { Changes } from "../../parts/json";
import { Card, Loaded, Notice, Page, Status, Values } from "../../parts/layout";
import { actorPage, pageOf } from "../../parts/links";
import { Table } from "../../parts/table";
import { DebuggingActions } from "./debugging";
import { HeldMessages, Messages } from "./messages";
import { parkedLayout } from "./parked";
import { State } from "./state";

const noticeableMs = 500;

function Notices({ actor }: { actor: Actor }): VNode {
  const { paused_until, current_message, damage, last_error } = actor;
  return (
    <>
      {paused_until && (
        <Notice tone="warn" icon={Pause} title={`Paused until ${moment(paused_until)}`}>
          Requests that need this actor wait for it. Step through its messages, or resume.
        </Notice>
      )}
      {current_message && current_message.for_ms > noticeableMs && (
        <Notice tone="warn" icon={Hourglass} title={`Busy for ${duration(current_message.for_ms)}`}>
          It is still handling <code>{current_message.message}</code>.
        </Notice>
      )}
      {damage && (
        <Notice tone="bad" icon={CircleAlert} title="Its stored state is damaged">
          {damage}
        </Notice>
      )}
      {last_error && (
        <Notice tone="bad" icon={CircleAlert} title={`Last error, at ${moment(last_error.time)}`}>
          {last_error.text}
        </Notice>
      )}
    </>
  );
}

function Inspection({ actor }: { actor: Actor }): VNode {
  const { uncommitted, parked_reactions } = actor;
  const ahead = uncommitted ? `to version ${count(uncommitted.version)}` : "Nothing";
  return (
    <>
      <Notices actor={actor} />
      <Values
        as="figures"
        of={{
          Mailbox: count(actor.mailbox),
          Rate: rate(actor.rate),
          Messages: count(actor.messages),
          Busy: duration(actor.busy_ms),
          Restarts: count(actor.restarts),
          Uncommitted: actor.role === "aggregate" ? ahead : null,
        }}
      />
      {parked_reactions.length > 0 && (
        <Card title="Parked reactions">
          <Table {...parkedLayout} rows={parked_reactions} />
        </Card>
      )}
      <div class="halves">
        <div class="stack">
          <State actor={actor} />
          {uncommitted && (
            <Card title="Uncommitted" note="Decided, and lost if the commit fails">
              <Changes changes={uncommitted.changes} />
            </Card>
          )}
        </div>
        <div class="stack">
          {actor.paused_until && <HeldMessages held={actor.held_messages} />}
          <Messages actor={actor} />
        </div>
      </div>
    </>
  );
}

export function ActorPage({ kind, id }: { kind: string; id: string }): VNode {
  const live = useGet<Actor>(url`/v1/actors/${kind}/${id}`, pace.brisk);
  const actor = live.data;
  const subjectPage = pageOf(kind, id);
  return (
    <Page
      title={actor?.role === "system" && id === "main" ? kind : `${kind} ${id}`}
      parent={["Actors", "/console/actors"]}
      badges={actor && <Status of={actor.status} />}
      tools={
        <>
          {actor && <DebuggingActions actor={actor} />}
          {subjectPage !== actorPage(kind, id) && (
            <a class="button" href={subjectPage}>
              {kind === "order" ? "Order" : "Stock"} <ArrowUpRight size={14} />
            </a>
          )}
        </>
      }
    >
      <Loaded live={live}>{(data) => <Inspection actor={data} />}</Loaded>
    </Page>
  );
}
