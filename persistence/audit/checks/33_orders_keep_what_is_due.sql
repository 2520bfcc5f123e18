-- An order keeps no more money than is due, agrees with its payment, and ships nothing unpaid
WITH orders_due AS (
  SELECT id, status, state,
         CASE WHEN status IN ('rejected', 'cancelled', 'expired') THEN 0
              ELSE least((state ->> 'total')::bigint, (state ->> 'lowered_total')::bigint) END AS due
  FROM order_states WHERE is_settled
), money AS (
  -- A refund that is under way counts as given back, and so does one that failed and was flagged.
  SELECT order_id AS id,
         sum(greatest(0, (state ->> 'captured')::bigint - (state ->> 'refunded')::bigint
             - (state ->> 'failed_refunds')::bigint - (
           SELECT coalesce(sum((item ->> 'amount')::bigint), 0)
           FROM jsonb_array_elements((state -> 'intents') || (state -> 'refunds')) AS item
           WHERE item ->> 'operation' = 'refund' OR item ->> 'state' = 'pending'))) AS kept
  FROM payment_states GROUP BY 1
)
SELECT format('order %s is %s and %s, and keeps %s where %s is due', id, status,
              state ->> 'payment_status', kept, due)
FROM orders_due JOIN money USING (id) WHERE kept > due
UNION ALL
SELECT format('order %s has %s due, %s captured and %s refunded, and its payment is of %s with %s and %s',
              own.id, due, own.state ->> 'captured', own.state ->> 'refunded',
              payment.state ->> 'amount', payment.state ->> 'captured', payment.state ->> 'refunded')
FROM orders_due AS own LEFT JOIN payment_states AS payment ON payment.id = own.state ->> 'payment_id'
WHERE own.state ? 'captured'
  AND (own.state -> 'captured' IS DISTINCT FROM payment.state -> 'captured'
       OR own.state -> 'refunded' <> payment.state -> 'refunded'
       OR to_jsonb(due) > payment.state -> 'amount')
UNION ALL
-- A return may be refunded or not, and the share of each line is rounded twice.
SELECT format('order %s has %s taken off its total, for units worth %s to %s', id, taken_off,
              round(cancelled), round(cancelled + returned))
FROM (SELECT id, (state ->> 'total')::bigint - (state ->> 'lowered_total')::bigint AS taken_off,
             (state ->> 'total')::numeric AS total
      FROM order_states WHERE state ? 'lowered_total') AS lowered
JOIN (SELECT order_id AS id, 2 * count(*) AS rounding, sum(units * price) AS goods,
             sum((progress ->> 'cancelled')::numeric * price) AS cancelled_goods,
             sum((progress ->> 'returned')::numeric * price) AS returned_goods
      FROM order_lines, CAST(line ->> 'quantity' AS numeric(40, 20)) AS units,
           CAST((line ->> 'unit_price')::numeric
                + ((line ->> 'tax')::numeric - (line ->> 'discount')::numeric) / units AS numeric) AS price
      GROUP BY 1) AS lines USING (id),
     CAST(total * cancelled_goods / nullif(goods, 0) AS numeric) AS cancelled,
     CAST(total * returned_goods / nullif(goods, 0) AS numeric) AS returned
WHERE taken_off NOT BETWEEN cancelled - rounding AND cancelled + returned + rounding
UNION ALL
SELECT format('payment %s holds an authorisation that order %s does not want', payment.id, own.id)
FROM orders_due AS own JOIN payment_states AS payment ON payment.order_id = own.id
WHERE payment.state ->> 'status' = 'authorized' AND payment.state -> 'intents' = '[]'
  AND (own.status <> 'confirmed' OR own.state ->> 'payment_id' <> payment.id
       OR own.state ->> 'payment_status' <> 'authorized')
UNION ALL
SELECT format('order %s shipped before it was paid', aggregate_id)
FROM events WHERE type IN ('order.shipped', 'order.paid', 'order.capture_requested')
  AND NOT EXISTS (SELECT FROM shortened WHERE order_id = aggregate_id)
GROUP BY aggregate_id HAVING min(position) FILTER (WHERE type = 'order.shipped') = min(position)
