import {
  type LucideIcon,
  Pause,
  Play,
  Radio,
  RadioOff,
  RefreshCw,
  Square,
  StepForward,
} from "lucide-preact";
import type { VNode } from "preact";
import { call, url } from "../../api/client";
import type { Actor, ActorAction } from "../../api/types";
import { Action } from "../../parts/action";
import { Field, type Filled } from "../../parts/controls";
import { shortId } from "../../parts/format";

interface Wording {
  label: string;
  icon: LucideIcon;
  consequence: string;
  done: string;
  isTimed?: true;
}

const wordings: Record<ActorAction, Wording> = {
  trace: {
    label: "Trace",
    icon: Radio,
    consequence: "Its last 1,000 messages are kept and shown here, with the events they cause.",
    done: "Tracing.",
    isTimed: true,
  },
  untrace: {
    label: "End trace",
    icon: RadioOff,
    consequence: "Only its last few messages are kept again.",
    done: "The trace has ended.",
  },
  pause: {
    label: "Pause",
    icon: Pause,
    consequence:
      "Its messages are held, and requests that need it wait. The pause ends by itself after the time below, or at 100 held messages.",
    done: "Paused.",
    isTimed: true,
  },
  step: {
    label: "Step",
    icon: StepForward,
    consequence: "It handles the next held message, and stays paused.",
    done: "One message went through.",
  },
  resume: {
    label: "Resume",
    icon: Play,
    consequence: "It handles every held message, in order.",
    done: "Resumed.",
  },
  reload: {
    label: "Reload",
    icon: RefreshCw,
    consequence: "It reads its state from the database again.",
    done: "Reloaded.",
  },
  stop: {
    label: "Stop",
    icon: Square,
    consequence: "Nothing is lost. Its next message starts it again.",
    done: "Stopped.",
  },
};

function actionOn(actor: Actor, action: ActorAction): VNode {
  const { kind, id } = actor;
  const isRenewal =
    action === "pause" ? actor.paused_until : action === "trace" && actor.traced_until;
  const label = isRenewal ? `Renew ${action}` : wordings[action].label;
  const { icon, consequence, done, isTimed } = wordings[action];
  const run = async ({ seconds }: Filled) => {
    const body = { action, confirm: true, ...(isTimed && { seconds: Number(seconds) }) };
    await call("POST", url`/v1/actors/${kind}/${id}/actions`, body);
    return done;
  };
  return (
    <Action
      key={action}
      {...{ label, icon, consequence, run }}
      look={action === "step" ? "primary" : undefined}
      question={`${label}: ${kind} ${shortId(id)}?`}
      fields={
        isTimed && (
          <Field label="Seconds">
            <input name="seconds" type="number" min={1} max={300} defaultValue="60" required />
          </Field>
        )
      }
    />
  );
}

export function DebuggingActions({ actor }: { actor: Actor }): VNode {
  const all = Object.keys(wordings) as ActorAction[];
  return (
    <>{all.filter((each) => actor.actions.includes(each)).map((each) => actionOn(actor, each))}</>
  );
}
