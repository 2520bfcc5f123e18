-- States and events, parsed once. What cannot be parsed becomes NULL.
CREATE OR REPLACE FUNCTION pg_temp.parsed(document text) RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
  RETURN document::jsonb;
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;

CREATE TEMPORARY TABLE events ON COMMIT DROP AS
SELECT position, event_type AS type, aggregate_type, aggregate_id, aggregate_version, ordering_key,
       pg_temp.parsed(payload) AS data
FROM outbox;

-- What a reaction in flight, or a parked one, has yet to bring into agreement.
CREATE TEMPORARY TABLE unsettled ON COMMIT DROP AS
SELECT DISTINCT data ->> 'order_id' AS order_id FROM events
WHERE data ? 'order_id' AND (position > (SELECT checkpoint FROM journal)
                             OR position IN (SELECT position FROM parked_reactions));

CREATE TEMPORARY TABLE order_states ON COMMIT DROP AS
SELECT id::text COLLATE "C", version, due_at, status, pg_temp.parsed(state) AS state,
       NOT EXISTS (SELECT FROM unsettled WHERE order_id = id::text) AS is_settled
FROM orders;

CREATE TEMPORARY TABLE payment_states ON COMMIT DROP AS
SELECT id::text COLLATE "C", version, due_at, state, state ->> 'order_id' AS order_id
FROM (SELECT id, version, due_at, pg_temp.parsed(state) AS state FROM payments) AS parsed;

-- The aggregates that belong to no order and are no stock, whose tables are named after their kinds.
CREATE TEMPORARY TABLE other_states (kind text COLLATE "C", id text COLLATE "C", version bigint)
ON COMMIT DROP;
DO $$
DECLARE name text;
BEGIN
  FOR name IN SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
              WHERE relnamespace = 'ordercast'::regnamespace AND relkind = 'r' AND attname = 'state'
                AND relname NOT IN ('orders', 'payments', 'notifications', 'inventory_items')
  LOOP
    EXECUTE format('INSERT INTO other_states SELECT %L, id, version FROM %I', left(name, -1), name);
  END LOOP;
END $$;

CREATE TEMPORARY TABLE stock_levels ON COMMIT DROP AS
SELECT id AS sku, level ->> 'location' AS location, level
FROM inventory_items, jsonb_path_query(pg_temp.parsed(state), '$.locations[*]') AS level;

CREATE TEMPORARY TABLE order_lines ON COMMIT DROP AS
SELECT id AS order_id, status, line, state -> 'progress' -> (place::integer - 1) AS progress
FROM order_states, jsonb_path_query(state, '$.lines[*]') WITH ORDINALITY AS lines (line, place);

-- Orders that have lost their first events, as retention lets those do that ended before its horizon.
CREATE TEMPORARY TABLE shortened ON COMMIT DROP AS
SELECT id AS order_id FROM order_states, retention
WHERE status NOT IN ('pending', 'confirmed', 'partially_shipped')
  AND (state ->> 'placed_at') COLLATE "C" <= to_char(horizon_time, 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')
  AND NOT EXISTS (SELECT FROM events WHERE type = 'order.placed' AND aggregate_id = id);

-- A rough sample plans the checks as well, and a full one of JSON takes a second.
SET LOCAL default_statistics_target = 10;
ANALYZE shortened, order_lines, events, unsettled, order_states, payment_states, stock_levels;
