-- One statement and one commit for a batch, with an array for each column.
PREPARE upsert (text[], text[], timestamptz[], text[], double precision[], jsonb[]) AS
INSERT INTO telemetry
SELECT unnest($1), unnest($2), unnest($3), unnest($4), unnest($5), unnest($6)
ON CONFLICT (tenant_id, device_id, event_time, event_id) DO UPDATE
SET temperature = excluded.temperature, metric = telemetry.metric || excluded.metric;
