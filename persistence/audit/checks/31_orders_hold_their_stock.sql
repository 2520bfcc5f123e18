-- A confirmed order holds exactly its units, a shipped one took them, and any other has none
WITH due AS (
  SELECT id AS order_id, line ->> 'sku' AS sku,
         sum((line ->> 'quantity')::bigint) FILTER (WHERE status = 'confirmed') AS held,
         sum((line ->> 'quantity')::bigint) FILTER (WHERE status IN ('shipped', 'delivered')) AS taken
  FROM order_states, jsonb_array_elements(state -> 'lines') AS line GROUP BY 1, 2
), moved AS (
  SELECT data ->> 'order_id' AS order_id, data ->> 'sku' AS sku,
         sum((data ->> 'quantity')::bigint * CASE type WHEN 'stock.reserved' THEN 1 ELSE -1 END) AS held,
         sum((data ->> 'quantity')::bigint) FILTER (WHERE type = 'stock.shipped') AS taken
  FROM events WHERE type IN ('stock.reserved', 'stock.released', 'stock.shipped') GROUP BY 1, 2
)
SELECT format('order %s holds %s and took %s of SKU %s, instead of %s and %s', order_id,
              coalesce(moved.held, 0), coalesce(moved.taken, 0), sku,
              coalesce(due.held, 0), coalesce(due.taken, 0))
FROM due FULL JOIN moved USING (order_id, sku)
WHERE (coalesce(due.held, 0), coalesce(due.taken, 0)) <> (coalesce(moved.held, 0), coalesce(moved.taken, 0))
  AND order_id NOT IN (SELECT order_id FROM unsettled)
