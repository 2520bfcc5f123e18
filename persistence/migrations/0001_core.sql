-- The one row that says who may write and how far the journal has come.
CREATE TABLE journal (
  only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  epoch      bigint NOT NULL, -- raised by each new writer
  head       bigint NOT NULL, -- position of the newest event
  checkpoint bigint NOT NULL, -- every reaction to the events up to here is committed
  source     uuid NOT NULL DEFAULT gen_random_uuid(), -- names this installation in its events
  -- The writer's session.
  writer_pid        integer,
  writer_started_at timestamptz
);
INSERT INTO journal (epoch, head, checkpoint) VALUES (0, 0, 0);

-- The fence. Every commit calls it, so the whole commit of a replaced writer fails.
CREATE FUNCTION advance_journal(writer_epoch bigint, new_head bigint, new_checkpoint bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE journal SET head = new_head, checkpoint = new_checkpoint WHERE epoch = writer_epoch;
  IF NOT FOUND THEN
    RAISE EXCEPTION 'another process has become the writer';
  END IF;
END $$;

-- Reads a column of a batch, sent one value a line. An empty line is NULL.
CREATE FUNCTION lines(text) RETURNS text[] LANGUAGE sql IMMUTABLE
RETURN string_to_array($1, E'\n', '');

-- Reads a time that was sent as microseconds since the epoch, several times as fast as a date.
CREATE FUNCTION time_at(text) RETURNS timestamptz LANGUAGE sql STABLE
RETURN timestamptz 'epoch' + $1::bigint * interval '1 microsecond';

-- Aggregates. `state` is JSON and the whole truth; the other columns repeat parts of it for
-- indexes. `due_at` is when the aggregate wants to be woken, and `concern` why a person should look.
CREATE TABLE orders (
  id          uuid PRIMARY KEY,
  version     bigint NOT NULL,
  due_at      timestamptz,
  state       text NOT NULL,
  customer_id text COLLATE "C" NOT NULL,
  status      text COLLATE "C" NOT NULL,
  reference   text COLLATE "C"
);
CREATE INDEX orders_due ON orders (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX orders_by_customer ON orders (customer_id, id);
CREATE INDEX orders_by_status ON orders (status, id);
CREATE INDEX orders_by_reference ON orders (reference, id) WHERE reference IS NOT NULL;

-- Half-empty pages let a busy SKU's new versions stay beside the old ones.
CREATE TABLE inventory_items (
  id      text COLLATE "C" PRIMARY KEY,
  version bigint NOT NULL,
  due_at  timestamptz,
  state   text NOT NULL,
  concern text
) WITH (fillfactor = 50);
CREATE INDEX inventory_items_of_concern ON inventory_items (id) WHERE concern IS NOT NULL;
CREATE INDEX inventory_items_due ON inventory_items (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE payments (
  id        uuid PRIMARY KEY,
  version   bigint NOT NULL,
  due_at    timestamptz,
  state     text NOT NULL,
  concern   text,
  reference text COLLATE "C"
);
CREATE INDEX payments_of_concern ON payments (id) WHERE concern IS NOT NULL;
CREATE INDEX payments_by_reference ON payments (reference) WHERE reference IS NOT NULL;
CREATE INDEX payments_due ON payments (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE notifications (
  id      uuid PRIMARY KEY,
  version bigint NOT NULL,
  due_at  timestamptz,
  state   text NOT NULL
);
CREATE INDEX notifications_due ON notifications (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE alarms (
  id      text COLLATE "C" PRIMARY KEY,
  version bigint NOT NULL,
  due_at  timestamptz,
  state   text NOT NULL,
  concern text
);
CREATE INDEX alarms_of_concern ON alarms (id) WHERE concern IS NOT NULL;
CREATE INDEX alarms_due ON alarms (due_at) WHERE due_at IS NOT NULL;

-- Kept out of states and events, so that a customer can be erased without rewriting history.
CREATE TABLE order_details (
  order_id         uuid PRIMARY KEY,
  contact          json,
  shipping_address json
);

-- The rendered text of each notification, which can name the customer. It is written first, so it
-- may briefly have no notification.
CREATE TABLE notification_messages (
  order_id        uuid NOT NULL,
  notification_id uuid NOT NULL,
  subject         text NOT NULL,
  body            text NOT NULL,
  PRIMARY KEY (order_id, notification_id)
);

-- Every domain event, numbered without gaps in commit order. The ids are text, because reading
-- them as UUIDs would be a seventh of the cost of a row.
CREATE TABLE outbox (
  position          bigint PRIMARY KEY,
  aggregate_version bigint NOT NULL,
  occurred_at       timestamptz NOT NULL,
  schema_version    integer NOT NULL,
  event_id          text COLLATE "C" NOT NULL,
  correlation_id    text COLLATE "C" NOT NULL,
  causation_id      text COLLATE "C" NOT NULL,
  event_type        text COLLATE "C" NOT NULL,
  aggregate_type    text COLLATE "C" NOT NULL,
  aggregate_id      text COLLATE "C" NOT NULL,
  ordering_key      text COLLATE "C" NOT NULL,
  traceparent       text,
  payload           text NOT NULL
);
-- Reservations are a third of all events, would be the costliest to index, and are never published.
CREATE INDEX outbox_by_ordering_key ON outbox (ordering_key, position)
  WHERE event_type <> 'stock.reserved';

-- Every cursor on the outbox: the reader has dealt with all events up to `position`.
CREATE TABLE outbox_readers (
  name     text COLLATE "C" PRIMARY KEY,
  position bigint NOT NULL
);

-- Reactions that have run for events past the checkpoint. Behind it no mark is needed.
CREATE TABLE processed_events (
  position bigint NOT NULL,
  handler  text COLLATE "C" NOT NULL,
  PRIMARY KEY (position, handler)
);

-- Reactions that kept failing. Position 0 stands for a deadline, which has no event.
CREATE TABLE parked_reactions (
  id             uuid PRIMARY KEY,
  position       bigint NOT NULL,
  handler        text NOT NULL,
  aggregate_type text NOT NULL,
  aggregate_id   text COLLATE "C" NOT NULL,
  error          text NOT NULL,
  parked_at      timestamptz NOT NULL
);
CREATE INDEX parked_reactions_by_aggregate ON parked_reactions (aggregate_id);
CREATE INDEX parked_reactions_by_position ON parked_reactions (position);

-- A key commits with its request's first effect, and gains the answer when the last is in.
CREATE TABLE idempotency_keys (
  key         text COLLATE "C" PRIMARY KEY,
  fingerprint text NOT NULL,
  subject_id  text NOT NULL,
  expires_at  timestamptz NOT NULL,
  status      integer,
  body        text
);
CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);

-- These grow fast and keep their shape, and each ANALYZE reads 30,000 pages.
ALTER TABLE orders SET (autovacuum_analyze_scale_factor = 1);
ALTER TABLE outbox SET (autovacuum_analyze_scale_factor = 1);
ALTER TABLE idempotency_keys SET (autovacuum_analyze_scale_factor = 1);

CREATE TABLE operator_actions (
  id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  taken_at timestamptz NOT NULL DEFAULT now(),
  key_name text NOT NULL,
  action   text NOT NULL,
  target   text NOT NULL
);

CREATE TABLE api_keys (
  id         uuid PRIMARY KEY,
  name       text NOT NULL,
  scope      text NOT NULL CHECK (scope IN ('read', 'orders', 'admin')),
  sha256     text NOT NULL UNIQUE,
  created_at timestamptz NOT NULL DEFAULT now(),
  revoked_at timestamptz
);
