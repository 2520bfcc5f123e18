-- The catalogue of wide tables, whichever store holds their rows. A deleted or rebuilt table is
-- retired first and forgotten once its store has dropped the rows.
CREATE TABLE wide_tables (
  id                      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name                    text COLLATE "C" NOT NULL,
  revision                bigint NOT NULL DEFAULT 1,
  definition              jsonb NOT NULL,
  -- Every request reads it, and printing jsonb takes as long as the request's own query.
  definition_text         text GENERATED ALWAYS AS (definition::text) STORED,
  first_retention_seconds bigint NOT NULL,
  first_ttl_seconds       bigint NOT NULL,
  cassandra_table         text UNIQUE,               -- KEYSPACE.TABLE
  built_in                boolean NOT NULL,
  written_directly        boolean NOT NULL DEFAULT false,
  retired                 boolean NOT NULL DEFAULT false,
  backfill_to             bigint NOT NULL DEFAULT 0, -- the outbox's head when one was last started
  skipped_events          bigint NOT NULL DEFAULT 0, -- events that did not fit the table
  last_skip               text
);
CREATE UNIQUE INDEX wide_tables_by_name ON wide_tables (name) WHERE NOT retired;

-- The write time that a batch with an Idempotency-Key was first given.
CREATE TABLE wide_write_times (
  fingerprint text COLLATE "C" PRIMARY KEY,
  written_at  timestamptz NOT NULL
);
CREATE INDEX wide_write_times_by_age ON wide_write_times (written_at);

-- The PostgreSQL store. A segment is a physical table, wide_rows_<table_id>_<slot>, made on
-- demand. Times below are seconds since the epoch.
CREATE TABLE wide_segments (
  table_id    bigint NOT NULL REFERENCES wide_tables,
  slot        integer NOT NULL,
  first_due   bigint NOT NULL, -- no cell can be purged before this
  keep_until  bigint NOT NULL, -- every cell can be purged after this
  sweep_after bigint NOT NULL DEFAULT 0,
  sweep_page  bigint NOT NULL DEFAULT 0,
  PRIMARY KEY (table_id, slot)
);

-- For either store, the time buckets that hold anything, so that no query walks through empty years.
CREATE TABLE wide_buckets (
  table_id   bigint NOT NULL REFERENCES wide_tables,
  bucket     bigint NOT NULL,
  keep_until bigint NOT NULL,
  PRIMARY KEY (table_id, bucket)
);

-- How far the move of a table to Cassandra has come.
CREATE TABLE wide_moves (
  table_id   bigint PRIMARY KEY REFERENCES wide_tables ON DELETE CASCADE,
  phase      smallint NOT NULL DEFAULT 0, -- copying, verifying, catching up
  slot       integer NOT NULL DEFAULT 0,
  past_key   bytea NOT NULL DEFAULT '',
  rows       bigint NOT NULL DEFAULT 0,
  total_rows bigint NOT NULL DEFAULT 0
);

-- The rows that were written during a move, and have to be copied again.
CREATE TABLE wide_move_changes (
  table_id   bigint NOT NULL,
  number     bigint GENERATED ALWAYS AS IDENTITY,
  partition  bytea NOT NULL,
  clustering bytea NOT NULL,
  PRIMARY KEY (table_id, number)
);

CREATE FUNCTION wide_table_place(table_id bigint) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT CASE WHEN cassandra_table IS NULL THEN 'postgresql'
                      WHEN definition ->> 'store' = 'cassandra' THEN 'cassandra'
                      ELSE 'moving' END
          FROM wide_tables WHERE id = table_id);
END $$;

-- One statement would read the place as it was before the wait for the lock.
CREATE FUNCTION pass_wide_table_gate(table_id bigint) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_advisory_xact_lock_shared(hashtext('ordercast gate'), table_id::integer);
  RETURN wide_table_place(table_id);
END $$;
