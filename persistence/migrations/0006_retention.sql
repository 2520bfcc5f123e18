-- Every event past `horizon` is in the outbox. Up to it, only those that something still needs are.
CREATE TABLE retention (
  only_row     boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  horizon      bigint NOT NULL,
  horizon_time timestamptz -- of the newest event up to the horizon
);
INSERT INTO retention (horizon) VALUES (0);

-- What the events up to the horizon made of each SKU, for the audit to go on from.
CREATE TABLE opening_skus (
  sku         text COLLATE "C" PRIMARY KEY,
  version     bigint NOT NULL,
  transferred bigint NOT NULL -- not 0 if the horizon lies between the two ends of a transfer
);
CREATE TABLE opening_levels (
  sku      text COLLATE "C" NOT NULL,
  location text COLLATE "C" NOT NULL,
  on_hand  bigint NOT NULL,
  reserved bigint NOT NULL,
  PRIMARY KEY (sku, location)
);

-- A reader that starts from the beginning, or goes back to it, starts at the horizon. The lock
-- keeps the horizon there until the reader's row can be seen.
CREATE FUNCTION keep_reader_within_retention() RETURNS trigger LANGUAGE plpgsql
SET search_path = ordercast AS $$
BEGIN
  NEW.position := greatest(NEW.position, (SELECT horizon FROM retention FOR SHARE));
  RETURN NEW;
END $$;
CREATE TRIGGER starts_within_retention BEFORE INSERT ON outbox_readers
FOR EACH ROW EXECUTE FUNCTION keep_reader_within_retention();
CREATE TRIGGER rewinds_within_retention BEFORE UPDATE ON outbox_readers
FOR EACH ROW WHEN (NEW.position < OLD.position) EXECUTE FUNCTION keep_reader_within_retention();
