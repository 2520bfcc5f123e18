-- The ledger agrees with every payment whose events it has read, and each entry has its event
WITH booked AS (
  SELECT payment_id::text COLLATE "C" AS id,
         sum(amount * (credit_account = 'sales')::integer) AS sales,
         sum(amount * ((debit_account = 'refunds')::integer - (credit_account = 'refunds')::integer)) AS refunds,
         sum(amount * ((debit_account = 'disputes')::integer - (credit_account = 'disputes')::integer)) AS lost
  FROM ledger_entries GROUP BY 1
), stated AS (
  SELECT id, (state ->> 'captured')::numeric AS sales, (state ->> 'refunded')::numeric AS refunds,
         (SELECT coalesce(sum(amount::numeric), 0)
          FROM jsonb_path_query(state, '$.disputes[*] ? (@.state == "lost").amount') AS amount) AS lost
  FROM payment_states
), unread AS (
  SELECT DISTINCT aggregate_id AS id FROM events
  WHERE aggregate_type = 'payment'
    AND position > coalesce((SELECT position FROM outbox_readers WHERE name = 'ledger'), 0)
)
SELECT format('payment %s has sales, refunds and lost disputes of %s, but the ledger has %s', id,
              (stated.sales, stated.refunds, stated.lost), (booked.sales, booked.refunds, booked.lost))
FROM stated FULL JOIN booked USING (id)
WHERE (stated.sales, stated.refunds, stated.lost) IS DISTINCT FROM
      (coalesce(booked.sales, 0), coalesce(booked.refunds, 0), coalesce(booked.lost, 0))
  AND NOT EXISTS (SELECT FROM unread WHERE unread.id = coalesce(stated.id, booked.id))
UNION ALL
SELECT format('ledger entry %s does not fit its event', position)
FROM ledger_entries LEFT JOIN events USING (position)
WHERE (type IS NOT NULL OR position > (SELECT horizon FROM retention))
  AND ((event_type, payment_id::text, order_id::text, currency) IS DISTINCT FROM
       (type, aggregate_id, data ->> 'order_id', data ->> 'currency')
       OR 'provider:' || (data ->> 'provider') NOT IN (debit_account, credit_account))
