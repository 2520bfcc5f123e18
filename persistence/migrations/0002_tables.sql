-- The catalogue of wide tables, whichever store holds their rows. A deleted or rebuilt table is
-- retired first and forgotten once its store has dropped the rows.
CREATE TABLE wide_tables (
  id                      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name                    text COLLATE "C" NOT NULL,
  revision                bigint NOT NULL DEFAULT 1,
  definition              jsonb NOT NULL,
  first_retention_seconds bigint NOT NULL,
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

-- The time buckets that hold anything, so that a query never walks through empty years.
CREATE TABLE wide_buckets (
  table_id   bigint NOT NULL REFERENCES wide_tables,
  bucket     bigint NOT NULL,
  keep_until bigint NOT NULL,
  PRIMARY KEY (table_id, bucket)
);
