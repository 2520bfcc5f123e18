-- Every state was committed together with its events
SELECT format('%s %s is at version %s but has %s events', aggregate_type, aggregate_id,
              coalesce(version, 0), coalesce(count, 0))
FROM (SELECT 'order' AS aggregate_type, id AS aggregate_id, version FROM order_states
      UNION ALL SELECT 'payment', id, version FROM payment_states
      UNION ALL SELECT 'notification', id::text, version FROM notifications
      UNION ALL SELECT 'alarm', id, version FROM alarms
      UNION ALL SELECT 'inventory', id, version FROM inventory_items) AS stored
FULL JOIN (SELECT aggregate_type, aggregate_id, count(*), max(aggregate_version)
           FROM events WHERE aggregate_version > 0 GROUP BY 1, 2) AS told
  USING (aggregate_type, aggregate_id)
WHERE version IS DISTINCT FROM count OR version IS DISTINCT FROM max
UNION ALL
SELECT format('order %s is %s, but its events leave it %s', id, state ->> 'status', told)
FROM order_states
JOIN (SELECT DISTINCT ON (aggregate_id) aggregate_id AS id,
             coalesce(data ->> 'status',
                      replace(substr(type, length('order.') + 1), 'placed', 'pending')) AS told
      FROM events
      WHERE type IN ('order.placed', 'order.confirmed', 'order.rejected', 'order.shipped',
                     'order.delivered', 'order.cancelled', 'order.expired')
      ORDER BY aggregate_id, position DESC) AS latest USING (id)
WHERE state ->> 'status' IS DISTINCT FROM told OR status <> told
