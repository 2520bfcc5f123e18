-- An order holds exactly the units it has yet to ship, took those it shipped, and restocked as told
WITH due AS (
  SELECT order_id, line ->> 'sku' AS sku,
         sum((line ->> 'quantity')::bigint - (progress ->> 'shipped')::bigint
             - (progress ->> 'cancelled')::bigint)
           FILTER (WHERE status NOT IN ('rejected', 'expired')) AS held,
         sum((progress ->> 'shipped')::bigint) AS taken
  FROM order_lines GROUP BY 1, 2
), moved AS (
  SELECT data ->> 'order_id' AS order_id, data ->> 'sku' AS sku,
         sum((data ->> 'quantity')::bigint * CASE type WHEN 'stock.reserved' THEN 1 ELSE -1 END) AS held,
         sum((data ->> 'quantity')::bigint) FILTER (WHERE type = 'stock.shipped') AS taken
  FROM events WHERE type IN ('stock.reserved', 'stock.released', 'stock.shipped') GROUP BY 1, 2
), restocked AS (
  SELECT aggregate_id AS order_id, line ->> 'sku' AS sku, (line ->> 'quantity')::bigint AS missing
  FROM events, jsonb_array_elements(data -> 'lines') AS line
  WHERE type = 'order.returned' AND data -> 'restock' = 'true'
  UNION ALL
  SELECT data ->> 'order_id', data ->> 'sku', -(data ->> 'quantity')::bigint
  FROM events WHERE type = 'stock.returned'
), exempt AS (
  SELECT order_id FROM unsettled UNION ALL SELECT order_id FROM shortened
)
SELECT format('order %s holds %s and took %s of SKU %s, instead of %s and %s', order_id,
              coalesce(moved.held, 0), coalesce(moved.taken, 0), sku,
              coalesce(due.held, 0), coalesce(due.taken, 0))
FROM due FULL JOIN moved USING (order_id, sku)
WHERE (coalesce(due.held, 0), coalesce(due.taken, 0)) <> (coalesce(moved.held, 0), coalesce(moved.taken, 0))
  AND NOT EXISTS (SELECT FROM exempt WHERE exempt.order_id = coalesce(due.order_id, moved.order_id))
UNION ALL
SELECT format('order %s restocked %s too few of SKU %s', order_id, sum(missing), sku)
FROM restocked WHERE NOT EXISTS (SELECT FROM exempt WHERE exempt.order_id = restocked.order_id)
GROUP BY order_id, sku HAVING sum(missing) <> 0
UNION ALL
SELECT format('order %s has ended, and holds %s of SKU %s', order_id, held, sku)
FROM due JOIN shortened USING (order_id) WHERE held <> 0
UNION ALL
SELECT format('line %s of order %s counts %s; its events give %s', line_id, lines.order_id, progress, told)
FROM (SELECT order_id, line ->> 'id' AS line_id, progress FROM order_lines) AS lines
LEFT JOIN (
  SELECT aggregate_id AS order_id, line ->> 'line_id' AS line_id, jsonb_build_object(
           'shipped', sum(units * (type = 'order.shipped')::integer),
           'cancelled', sum(units * (type = 'order.cancelled')::integer),
           'returned', sum(units * (type = 'order.returned')::integer)) AS told
  FROM events, jsonb_array_elements(data -> 'lines') AS line,
       CAST(line ->> 'quantity' AS bigint) AS units
  WHERE type IN ('order.shipped', 'order.cancelled', 'order.returned') GROUP BY 1, 2
) AS counted USING (order_id, line_id)
LEFT JOIN shortened ON shortened.order_id = lines.order_id
WHERE shortened.order_id IS NULL
      AND progress IS DISTINCT FROM coalesce(told, '{"shipped": 0, "cancelled": 0, "returned": 0}')
   OR progress -> 'returned' > progress -> 'shipped'
