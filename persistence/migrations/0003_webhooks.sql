-- The processes that deliver webhooks. A row that goes takes its leases with it.
CREATE TABLE relay_workers (
  id          uuid PRIMARY KEY,
  backend_pid integer NOT NULL DEFAULT pg_backend_pid(),
  alive_until timestamptz NOT NULL
);

-- An endpoint's cursor is the outbox reader 'webhook:' || id.
CREATE TABLE webhook_endpoints (
  id                         uuid PRIMARY KEY,
  version                    bigint NOT NULL DEFAULT 1,
  settings                   text NOT NULL,
  status                     text NOT NULL CHECK (status IN ('active', 'paused', 'disabled')),
  secret                     text NOT NULL,
  previous_secret            text,
  previous_secret_expires_at timestamptz,
  created_at                 timestamptz NOT NULL,
  circuit_is_open            boolean NOT NULL DEFAULT false,
  lease_holder               uuid REFERENCES relay_workers ON DELETE SET NULL,
  -- The fence: raised whenever what the last holder remembers must no longer be written.
  lease_epoch                bigint NOT NULL DEFAULT 0
);

-- One row for each key that is held back. The endpoint's cursor passes over that key's events;
-- they are delivered from `position` on, and the row goes once they have caught up.
CREATE TABLE webhook_failures (
  endpoint_id     uuid NOT NULL REFERENCES webhook_endpoints ON DELETE CASCADE,
  ordering_key    text COLLATE "C" NOT NULL,
  position        bigint NOT NULL,
  attempts        integer NOT NULL,
  next_attempt_at timestamptz, -- NULL for a dead letter
  error           text NOT NULL,
  failed_at       timestamptz NOT NULL,
  PRIMARY KEY (endpoint_id, ordering_key)
);
CREATE INDEX webhook_failures_due ON webhook_failures (endpoint_id, next_attempt_at);
CREATE INDEX webhook_dead_letters ON webhook_failures (endpoint_id, position)
  WHERE next_attempt_at IS NULL;

CREATE TABLE inbound_sources (
  name        text COLLATE "C" PRIMARY KEY,
  secret      text NOT NULL,
  event_types text NOT NULL,
  created_at  timestamptz NOT NULL DEFAULT now()
);

-- Every event that was acknowledged. Rows outlive their source, so a duplicate is always known.
CREATE TABLE inbound_events (
  id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  source_name  text COLLATE "C" NOT NULL,
  event_source text COLLATE "C" NOT NULL,
  event_id     text COLLATE "C" NOT NULL,
  type         text NOT NULL,
  subject      text COLLATE "C" NOT NULL,
  sequence     text COLLATE "C",
  fact         text NOT NULL,
  traceparent  text,
  status       text NOT NULL DEFAULT 'waiting'
               CHECK (status IN ('waiting', 'applied', 'stale', 'refused', 'dismissed', 'stored')),
  reason       text,
  received_at  timestamptz NOT NULL,
  retry_at     timestamptz NOT NULL,
  UNIQUE (source_name, event_source, event_id)
);
CREATE INDEX inbound_events_by_source ON inbound_events (source_name, id);
CREATE INDEX inbound_events_waiting ON inbound_events (retry_at, id) WHERE status = 'waiting';
CREATE INDEX inbound_events_refused ON inbound_events (id) WHERE status = 'refused';
CREATE INDEX inbound_events_applied
  ON inbound_events (source_name, event_source, subject, type, sequence)
  WHERE status = 'applied' AND sequence IS NOT NULL;
