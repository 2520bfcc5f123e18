-- Every unpaid order and every open provider call has a deadline, and no order is stuck pending
SELECT format('order %s is %s and unpaid, with no deadline', id, status)
FROM order_states
WHERE status IN ('pending', 'confirmed') AND state ->> 'payment_status' IS DISTINCT FROM 'paid'
  AND due_at IS NULL
UNION ALL
SELECT format('order %s is pending, and no reaction is on its way to it', id)
FROM order_states WHERE status = 'pending' AND is_settled
UNION ALL
SELECT format('payment %s waits for its provider, with no deadline', id)
FROM payment_states WHERE state -> 'intents' IS DISTINCT FROM '[]' AND due_at IS NULL
