-- Stock levels are the sum of their movements, and nothing was reserved that could not be sold
WITH movements AS (
  SELECT position, aggregate_id AS sku, data ->> 'location' AS location, type,
         (data ->> 'delta')::bigint AS delta,
         CASE WHEN type IN ('stock.adjusted', 'stock.transferred')
                THEN (data ->> 'delta')::bigint - coalesce((data ->> 'uncounted')::bigint, 0)
              WHEN type = 'stock.returned' THEN (data ->> 'quantity')::bigint
              WHEN type = 'stock.shipped'
                THEN (data ->> 'uncounted')::bigint - (data ->> 'quantity')::bigint
              ELSE 0 END AS on_hand,
         CASE WHEN type = 'stock.reserved' THEN (data ->> 'quantity')::bigint
              WHEN type IN ('stock.released', 'stock.shipped') THEN -(data ->> 'quantity')::bigint
              ELSE 0 END AS reserved,
         (data -> 'policy' ->> 'backorder_limit')::bigint AS backorder_limit
  FROM events, retention
  WHERE aggregate_type = 'inventory' AND (position > horizon OR type = 'stock.configured')
  UNION ALL SELECT 0, sku, location, 'opening', 0, on_hand, reserved, NULL FROM opening_levels
)
SELECT format('SKU %s at %s has %s on hand and %s reserved; its movements give %s and %s',
              sku, location, level ->> 'on_hand', level ->> 'reserved', on_hand, reserved)
FROM stock_levels
FULL JOIN (SELECT sku, location, sum(on_hand) AS on_hand, sum(reserved) AS reserved
           FROM movements WHERE location IS NOT NULL GROUP BY 1, 2) AS sums USING (sku, location)
WHERE level -> 'on_hand' IS DISTINCT FROM to_jsonb(coalesce(on_hand, 0))
   OR level -> 'reserved' IS DISTINCT FROM to_jsonb(coalesce(reserved, 0))
UNION ALL
SELECT format('transfers of SKU %s add up to %s instead of 0', sku, sum(delta))
FROM (SELECT sku, delta FROM movements WHERE type = 'stock.transferred'
      UNION ALL SELECT sku, transferred FROM opening_skus) AS transfers
GROUP BY sku HAVING sum(delta) <> 0
UNION ALL
SELECT format('SKU %s was oversold by %s at event %s', sku, -sellable, position)
FROM (SELECT sku, position, type,
             sum(on_hand - reserved) OVER so_far
               + coalesce((max(ARRAY[position, backorder_limit])
                           FILTER (WHERE type = 'stock.configured') OVER so_far)[2], 0) AS sellable
      FROM movements WINDOW so_far AS (PARTITION BY sku ORDER BY position)) AS running
WHERE type = 'stock.reserved' AND sellable < 0
