-- What telemetry_by_device_day would be as a plain table with one index.
CREATE TABLE telemetry (
  tenant_id   text COLLATE "C",
  device_id   text COLLATE "C",
  event_time  timestamptz,
  event_id    text COLLATE "C",
  temperature double precision,
  metric      jsonb,
  PRIMARY KEY (tenant_id, device_id, event_time, event_id)
);
