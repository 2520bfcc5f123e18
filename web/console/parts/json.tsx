import { createContext, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Change, Json } from "../api/types";
import { count } from "./format";
import { pageOf } from "./links";
import { Table } from "./table";

const shownAtFirst = 50;
const linkedTypes = new Map([
  ["order_id", "order"],
  ["payment_id", "payment"],
  ["sku", "inventory"],
  ["endpoint_id", "webhook_endpoint"],
]);

const IsMadeUp = createContext(false);

function Leaf({ name, value }: { name: string; value: Json }): VNode {
  const type = linkedTypes.get(name);
  const isMadeUp = useContext(IsMadeUp);
  if (type && !isMadeUp && typeof value === "string")
    return <a href={pageOf(type, value)}>{value}</a>;
  return <span class={`json-${typeof value}`}>{JSON.stringify(value)}</span>;
}

function Member({ name, value, isItem }: { name: string; value: Json; isItem: boolean }): VNode {
  const label = <span class="json-name">{name}</span>;
  if (!hasMembers(value))
    return (
      <>
        {label} <Leaf name={name} value={value} />
      </>
    );
  if (isItem && !Object.values(value).some(hasMembers))
    return (
      <div class="row">
        {label}
        <Members of={value} />
      </div>
    );
  return (
    <details open>
      <summary>{name}</summary>
      <Members of={value} />
    </details>
  );
}

function Members({ of }: { of: object }): VNode {
  const [shown, setShown] = useState(shownAtFirst);
  const members = Object.entries(of) as [string, Json][];
  const isList = Array.isArray(of);
  if (!isList) members.sort(([, a], [, b]) => Number(hasMembers(a)) - Number(hasMembers(b)));
  return (
    <ul>
      {members.slice(0, shown).map(([name, value]) => (
        <li key={name}>
          <Member name={name} value={value} isItem={isList} />
        </li>
      ))}
      {members.length > shown && (
        <li>
          <button class="button" onClick={() => setShown(shown * 10)}>
            Show more of {count(members.length)}
          </button>
        </li>
      )}
    </ul>
  );
}

const hasMembers = (value: Json): value is Json & object =>
  typeof value === "object" && value !== null && Object.keys(value).length > 0;

/** Ids are links, unless the value `isMadeUp`. */
export function JsonTree({ value, isMadeUp = false }: { value: Json; isMadeUp?: boolean }): VNode {
  return (
    <div class="json">
      <IsMadeUp.Provider value={isMadeUp}>
        {hasMembers(value) ? <Members of={value} /> : <Leaf name="" value={value} />}
      </IsMadeUp.Provider>
    </div>
  );
}

export function Changes({ changes }: { changes: Change[] }): VNode {
  const side = (value: Json, Mark: "del" | "ins") =>
    value === null ? (
      <span class="muted">absent</span>
    ) : (
      <Mark>{JSON.stringify(value, null, 1)}</Mark>
    );
  return (
    <Table
      label="Changes"
      rows={changes}
      empty="The state did not change."
      columns={[
        { title: "Field", cell: ({ pointer }) => <code>{pointer.slice(1) || "everything"}</code> },
        { title: "Before", as: "prose", cell: ({ before }) => side(before, "del") },
        { title: "After", as: "prose", cell: ({ after }) => side(after, "ins") },
      ]}
    />
  );
}
