-- No payment was captured twice or refunded beyond its capture
SELECT format('payment %s of %s was captured %s times for %s and refunded %s; its state says %s and %s',
              id, state ->> 'amount', captures, captured, refunded,
              state ->> 'captured', state ->> 'refunded')
FROM payment_states
JOIN (SELECT aggregate_id AS id, count(*) FILTER (WHERE type = 'payment.captured') AS captures,
             coalesce(sum((data ->> 'amount')::bigint) FILTER (WHERE type = 'payment.captured'), 0) AS captured,
             coalesce(sum((data ->> 'amount')::bigint) FILTER (WHERE type = 'payment.refunded'), 0) AS refunded
      FROM events WHERE aggregate_type = 'payment' GROUP BY 1) AS told USING (id)
WHERE captures > 1 OR refunded > captured OR to_jsonb(captured) > state -> 'amount'
   OR state -> 'captured' IS DISTINCT FROM to_jsonb(captured)
   OR state -> 'refunded' IS DISTINCT FROM to_jsonb(refunded)
