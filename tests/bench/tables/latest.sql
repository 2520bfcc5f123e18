\set device random(0, :devices - 1)
SELECT * FROM telemetry WHERE tenant_id = 'acme' AND device_id = 'device-' || :device
ORDER BY event_time DESC LIMIT 100;
