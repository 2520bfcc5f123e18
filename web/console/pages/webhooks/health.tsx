import type { VNode } from "preact";
import type { Endpoint } from "../../api/types";
import { withoutQuery } from "../../parts/format";
import { Badge, type Tone } from "../../parts/layout";

export const nameOf = ({ description, url }: Endpoint): string =>
  description || withoutQuery(url).replace(/^https?:\/\//, "");

interface Health {
  tone: Tone;
  name: string;
  meaning?: string;
}

export function healthOf({ status, circuit, dead_letters, retrying }: Endpoint): Health {
  if (status === "disabled") {
    return { tone: "bad", name: "Disabled", meaning: "Its events wait until you resume it." };
  }
  if (status === "paused") {
    return { tone: "warn", name: "Paused", meaning: "Its events wait until you resume it." };
  }
  if (circuit === "open") {
    const meaning = "It gets one probe at a time, and its backlog as soon as it answers.";
    return { tone: "bad", name: "Down", meaning };
  }
  if (dead_letters > 0) {
    const meaning =
      "Each holds back the later events of its order or SKU until it is replayed or discarded.";
    return { tone: "bad", name: "Has dead letters", meaning };
  }
  if (retrying > 0) {
    return {
      tone: "warn",
      name: "Retrying",
      meaning: "Some events failed and will be sent again.",
    };
  }
  return { tone: "good", name: "Healthy" };
}

export function HealthBadge({ endpoint }: { endpoint: Endpoint }): VNode {
  const { tone, name } = healthOf(endpoint);
  return <Badge tone={tone}>{name}</Badge>;
}
