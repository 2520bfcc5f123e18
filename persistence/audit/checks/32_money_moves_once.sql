-- No payment was captured twice or refunded beyond its capture
SELECT format('payment %s of %s was captured %s times for %s and refunded %s; its state says %s and %s',
              id, state ->> 'amount', captures, captured, refunded,
              state ->> 'captured', state ->> 'refunded')
FROM payment_states
JOIN (SELECT aggregate_id AS id, count(*) FILTER (WHERE type = 'payment.captured') AS captures,
             coalesce(sum(amount) FILTER (WHERE type = 'payment.captured'), 0) AS captured,
             coalesce(sum(amount) FILTER (WHERE type = 'payment.refunded'), 0)
               - coalesce(sum(amount) FILTER (WHERE data -> 'reverses_refund' = 'true'), 0) AS refunded
      FROM events, CAST(data ->> 'amount' AS bigint) AS amount
      WHERE aggregate_type = 'payment' GROUP BY 1) AS told USING (id)
WHERE NOT EXISTS (SELECT FROM shortened WHERE shortened.order_id = payment_states.order_id)
  AND (captures > 1 OR refunded > captured OR to_jsonb(captured) > state -> 'amount'
       OR state -> 'captured' IS DISTINCT FROM to_jsonb(captured)
       OR state -> 'refunded' IS DISTINCT FROM to_jsonb(refunded))
UNION ALL
SELECT format('payment %s of %s has %s captured and %s refunded', id, state ->> 'amount',
              state ->> 'captured', state ->> 'refunded')
FROM payment_states JOIN shortened USING (order_id)
WHERE state -> 'refunded' > state -> 'captured' OR state -> 'captured' > state -> 'amount'
