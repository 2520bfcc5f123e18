import { ArrowDown, ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Paged } from "../api/live";
import { Empty, Loaded } from "./layout";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** `prose` wraps; `number` and `actions` keep to the right. */
  as?: "number" | "prose" | "actions";
  sort?: { direction?: "ascending" | "descending"; choose: () => void };
}

interface Layout<Row> {
  label: string;
  columns: Column<Row>[];
  empty: ComponentChildren;
  /** For rows with buttons, which must stay with their row as the list changes. */
  keyOf?: (row: Row) => string;
}

function Heading<Row>({ column: { title, as, sort } }: { column: Column<Row> }): VNode {
  return (
    <th scope="col" class={as} aria-sort={sort?.direction}>
      {sort ? (
        <button onClick={sort.choose}>
          {title}
          <ArrowDown size={12} />
        </button>
      ) : (
        <span class={as === "actions" ? "unseen" : undefined}>{title}</span>
      )}
    </th>
  );
}

/** Live rows would jump away from a pointer on its way to a link, so they wait while it moves. */
function useSteady<Row>(rows: Row[]): [shown: Row[], hold: () => void] {
  const [held, setHeld] = useState<Row[]>();
  const timer = useRef<number | undefined>(undefined);
  const hold = () => {
    setHeld(held ?? rows);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setHeld(undefined), 1200);
  };
  return [held ?? rows, hold];
}

export function Table<Row>(props: Layout<Row> & { rows: Row[] }): VNode {
  const { label, columns, empty, keyOf } = props;
  const [rows, hold] = useSteady(props.rows);
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label={label}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.title} column={column} />
            ))}
          </tr>
        </thead>
        <tbody onPointerMove={hold}>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {columns.map((column) => (
                <td key={column.title} class={column.as}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function PagedTable<Row>({ list, ...layout }: Layout<Row> & { list: Paged<Row> }): VNode {
  return (
    <>
      <Loaded live={list}>{({ data }) => <Table {...layout} rows={data} />}</Loaded>
      {(list.back ?? list.forward) && (
        <div class="pager">
          <span class="muted">Page {list.page}</span>
          <button class="button" disabled={!list.back} onClick={list.back}>
            <ChevronLeft size={14} /> Previous
          </button>
          <button class="button" disabled={!list.forward} onClick={list.forward}>
            Next <ChevronRight size={14} />
          </button>
        </div>
      )}
    </>
  );
}

/** A count that should be zero. */
export function Trouble({ count, tone }: { count: number; tone: "warn" | "bad" }): VNode {
  return <span class={count > 0 ? `loud ${tone}` : "muted"}>{count.toLocaleString("en")}</span>;
}
