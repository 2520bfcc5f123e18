import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { withQuery } from "../../api/client";
import { pace, useGet, useList } from "../../api/live";
import type { Balance, LedgerEntry, List } from "../../api/types";
import { Field, Form, timeFrom, TimeInput } from "../../parts/controls";
import { money } from "../../parts/format";
import { Badge, Card, Empty, Loaded, Page, When } from "../../parts/layout";
import { IdLink, useQuery } from "../../parts/links";
import { type Column, PagedTable, Table } from "../../parts/table";

const net = ({ debit, credit }: Balance): bigint => BigInt(debit) - BigInt(credit);

function Book({ currency, accounts }: { currency: string; accounts: Balance[] }): VNode {
  const difference = accounts.reduce((sum, account) => sum + net(account), 0n);
  const verdict =
    difference === 0n ? (
      <Badge tone="good">Balanced</Badge>
    ) : (
      <Badge tone="bad">Off by {money(difference, currency)}</Badge>
    );
  return (
    <Card title={`${currency} accounts`} tools={verdict}>
      <Table
        label={`${currency} balances`}
        rows={accounts}
        empty="No money has moved."
        columns={[
          { title: "Account", as: "prose", cell: ({ account }) => <code>{account}</code> },
          { title: "Debit", as: "number", cell: ({ debit }) => money(debit, currency) },
          { title: "Credit", as: "number", cell: ({ credit }) => money(credit, currency) },
          {
            title: "Debit less credit",
            as: "number",
            cell: (account) => <strong>{money(net(account), currency)}</strong>,
          },
        ]}
      />
    </Card>
  );
}

function Books({ data }: List<Balance>): VNode {
  const currencies = [...new Set(data.map(({ currency }) => currency))].sort();
  if (currencies.length === 0) return <Empty>No money has moved yet.</Empty>;
  return (
    <>
      {currencies.map((currency) => (
        <Book
          key={currency}
          currency={currency}
          accounts={data.filter((each) => each.currency === currency)}
        />
      ))}
    </>
  );
}

const entryColumns: Column<LedgerEntry>[] = [
  { title: "Time", cell: ({ time }) => <When time={time} /> },
  { title: "Event", cell: ({ event_type }) => <code>{event_type}</code> },
  { title: "Order", cell: ({ order_id }) => <IdLink type="order" id={order_id} /> },
  { title: "Debit", cell: ({ debit_account }) => <code>{debit_account}</code> },
  { title: "Credit", cell: ({ credit_account }) => <code>{credit_account}</code> },
  { title: "Amount", as: "number", cell: ({ amount, currency }) => money(amount, currency) },
];

export function LedgerPage(): VNode {
  const today = useMemo(() => new Date(new Date().setHours(0, 0, 0, 0)).toISOString(), []);
  const [{ to, order, from = to || order ? undefined : today }, change] = useQuery();
  const balances = useGet<List<Balance>>("/v1/ledger/balances", pace.slow);
  const entries = useList<LedgerEntry>(
    withQuery("/v1/ledger/entries", { from, to, order_id: order }),
    pace.slow,
    15,
  );
  return (
    <Page
      title="Ledger"
      about="A double-entry book for each currency, written from payment events alone."
    >
      <Loaded live={balances}>{(list) => <Books {...list} />}</Loaded>
      <Card title="Entries" note="Oldest first">
        <Form
          submit={({ from, to, order }) =>
            change({ from: timeFrom(from), to: timeFrom(to), order: order?.trim() })
          }
        >
          <Field label="From">
            <TimeInput name="from" time={from} />
          </Field>
          <Field label="To">
            <TimeInput name="to" time={to} />
          </Field>
          <Field label="Order id">
            <input name="order" defaultValue={order} />
          </Field>
          <button class="button">Show</button>
        </Form>
        <PagedTable
          label="Entries"
          list={entries}
          columns={entryColumns}
          empty="No entry matches."
        />
      </Card>
    </Page>
  );
}
