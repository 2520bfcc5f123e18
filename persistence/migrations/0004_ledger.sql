-- One entry for each event that moved money. Its amount leaves one account and enters another.
CREATE TABLE ledger_entries (
  position       bigint PRIMARY KEY, -- of the event, so that none is booked twice
  event_id       uuid NOT NULL,
  event_type     text NOT NULL,
  occurred_at    timestamptz NOT NULL,
  order_id       uuid NOT NULL,
  payment_id     uuid NOT NULL,
  currency       text COLLATE "C" NOT NULL,
  debit_account  text COLLATE "C" NOT NULL,
  credit_account text COLLATE "C" NOT NULL,
  amount         bigint NOT NULL CHECK (amount > 0)
);
CREATE INDEX ledger_entries_by_time ON ledger_entries (occurred_at, position);
CREATE INDEX ledger_entries_by_order ON ledger_entries (order_id);

CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'the ledger is append-only';
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();

-- The sums of the entries, kept up in the same statement.
CREATE TABLE ledger_balances (
  currency text COLLATE "C" NOT NULL,
  account  text COLLATE "C" NOT NULL,
  debit    numeric NOT NULL,
  credit   numeric NOT NULL,
  PRIMARY KEY (currency, account)
);
