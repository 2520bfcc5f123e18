-- Stock levels are the sum of their movements, and nothing was reserved that was not there
WITH movements AS (
  SELECT position, aggregate_id AS sku, data ->> 'location' AS location, type,
         CASE type WHEN 'stock.adjusted' THEN (data ->> 'delta')::bigint
                   WHEN 'stock.shipped'
                     THEN (data ->> 'uncounted')::bigint - (data ->> 'quantity')::bigint
                   ELSE 0 END AS on_hand,
         CASE type WHEN 'stock.adjusted' THEN 0
                   WHEN 'stock.reserved' THEN (data ->> 'quantity')::bigint
                   ELSE -(data ->> 'quantity')::bigint END AS reserved
  FROM events WHERE type IN ('stock.adjusted', 'stock.reserved', 'stock.released', 'stock.shipped')
)
SELECT format('SKU %s at %s has %s on hand and %s reserved; its movements give %s and %s',
              sku, location, level ->> 'on_hand', level ->> 'reserved', on_hand, reserved)
FROM stock_levels
FULL JOIN (SELECT sku, location, sum(on_hand) AS on_hand, sum(reserved) AS reserved
           FROM movements GROUP BY 1, 2) AS sums USING (sku, location)
WHERE level -> 'on_hand' IS DISTINCT FROM to_jsonb(on_hand)
   OR level -> 'reserved' IS DISTINCT FROM to_jsonb(reserved)
UNION ALL
SELECT format('SKU %s was oversold by %s at event %s', sku, -available, position)
FROM (SELECT sku, position, type,
             sum(on_hand - reserved) OVER (PARTITION BY sku ORDER BY position) AS available
      FROM movements) AS running
WHERE type = 'stock.reserved' AND available < 0
