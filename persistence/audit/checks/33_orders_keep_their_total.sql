-- A paid order keeps exactly its total, and any other keeps nothing
SELECT format('order %s is %s and %s, and keeps %s of its total of %s', id, status,
              state ->> 'payment_status', coalesce(kept, 0), state ->> 'total')
FROM order_states
LEFT JOIN (
  -- A refund that is waiting for the provider counts as given back.
  SELECT order_id AS id, sum((state ->> 'captured')::bigint - (state ->> 'refunded')::bigint - (
           SELECT coalesce(sum((intent ->> 'amount')::bigint), 0)
           FROM jsonb_array_elements(state -> 'intents') AS intent
           WHERE intent ->> 'operation' = 'refund')) AS kept
  FROM payment_states GROUP BY 1) AS money USING (id)
WHERE is_settled AND coalesce(kept, 0) IS DISTINCT FROM CASE
  WHEN status IN ('shipped', 'delivered') OR (status = 'confirmed' AND state ->> 'payment_status' = 'paid')
  THEN (state ->> 'total')::bigint ELSE 0 END
