-- Every state was committed together with its events
SELECT format('%s %s is at version %s but has %s events', aggregate_type, aggregate_id,
              coalesce(version, 0), coalesce(count, 0))
FROM (SELECT 'order' AS aggregate_type, id AS aggregate_id, version, id AS order_id FROM order_states
      UNION ALL SELECT 'payment', id, version, order_id FROM payment_states
      UNION ALL SELECT 'notification', id::text, version, pg_temp.parsed(state) ->> 'order_id'
                FROM notifications
      UNION ALL SELECT kind, id, version, NULL FROM other_states
      UNION ALL SELECT 'inventory', id, version, NULL FROM inventory_items) AS stored
LEFT JOIN shortened USING (order_id)
FULL JOIN (SELECT aggregate_type, aggregate_id, sum(count) AS count, max(aggregate_version)
           FROM (SELECT aggregate_type, aggregate_id, aggregate_version, 1 AS count
                 FROM events, retention WHERE aggregate_type <> 'inventory' OR position > horizon
                 UNION ALL SELECT 'inventory', sku, version, version FROM opening_skus) AS every
           WHERE aggregate_version > 0 GROUP BY 1, 2) AS told
  USING (aggregate_type, aggregate_id)
WHERE CASE WHEN shortened.order_id IS NOT NULL
             OR aggregate_type IN (SELECT kind FROM other_states)
                   AND (SELECT horizon FROM retention) > 0 THEN version <> max
           ELSE version IS DISTINCT FROM count OR version IS DISTINCT FROM max END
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
