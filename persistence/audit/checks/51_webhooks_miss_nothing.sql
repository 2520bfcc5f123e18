-- Every webhook endpoint has a cursor, and every failed delivery is an event that can be replayed
SELECT format('endpoint %s has no cursor', id)
FROM webhook_endpoints WHERE 'webhook:' || id NOT IN (SELECT name FROM outbox_readers)
UNION ALL
SELECT format('endpoint %s holds back %s behind event %s, which is not one of that key',
              endpoint_id, ordering_key, position)
FROM webhook_failures LEFT JOIN events USING (position, ordering_key)
WHERE attempts > 0 AND type IS NULL
