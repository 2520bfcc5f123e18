import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { VNode } from "preact";
import { url } from "../../api/client";
import { pace, useGet, useSettled } from "../../api/live";
import type { Actor, ActorVersion } from "../../api/types";
import { count } from "../../parts/format";
import { Changes, JsonTree } from "../../parts/json";
import { Card, Empty, Loaded, When } from "../../parts/layout";
import { useQuery } from "../../parts/links";

function Scrubber(props: {
  shown: number;
  latest: number;
  choose: (version?: number) => void;
}): VNode {
  const { shown, latest, choose } = props;
  return (
    <div class="scrubber">
      <button
        class="icon"
        aria-label="Earlier version"
        disabled={shown <= 1}
        onClick={() => choose(shown - 1)}
      >
        <ChevronLeft size={16} />
      </button>
      <input
        type="range"
        aria-label="Version"
        min={1}
        max={latest}
        value={shown}
        onInput={(event) => choose(event.currentTarget.valueAsNumber)}
      />
      <button
        class="icon"
        aria-label="Later version"
        disabled={shown >= latest}
        onClick={() => choose(shown + 1)}
      >
        <ChevronRight size={16} />
      </button>
    </div>
  );
}

function Version({ event, changes, state, version }: ActorVersion): VNode {
  return (
    <>
      <h3 class="band">
        What <code>{event.type}</code> changed at <When time={event.time} />
      </h3>
      <Changes changes={changes} />
      <h3 class="band">The state at version {count(version)}</h3>
      <JsonTree value={state} />
      <h3 class="band">The event</h3>
      <JsonTree value={event.data} />
    </>
  );
}

/** The state now, or at the version in the address with what changed there. */
export function State({ actor }: { actor: Actor }): VNode {
  const [{ version }, change] = useQuery();
  const { kind, id, role, state } = actor;
  const latest = actor.version ?? 0;
  // A version is rebuilt from its events, so one is fetched only when the slider rests.
  const wanted = useSettled(version);
  const past = useGet<ActorVersion>(
    wanted ? url`/v1/actors/${kind}/${id}/versions/${wanted}` : null,
    pace.once,
  );
  const choose = (chosen?: number) => change({ version: chosen?.toString() });
  const now = state == null ? <Empty>It has no state to show.</Empty> : <JsonTree value={state} />;
  if (role === "system") return <Card title="Gauges">{now}</Card>;
  const shown = Number(version ?? latest);
  return (
    <Card
      title="State"
      note={
        version
          ? `Version ${count(shown)} of ${count(latest)}`
          : `Committed, at version ${count(latest)}`
      }
      tools={
        latest > 0 && (
          <button class="button" onClick={() => choose(version ? undefined : latest)}>
            {version ? "Back to now" : "Show last change"}
          </button>
        )
      }
    >
      {latest > 1 && <Scrubber shown={shown} latest={latest} choose={choose} />}
      {version ? <Loaded live={past}>{(data) => <Version {...data} />}</Loaded> : now}
    </Card>
  );
}
