-- Every unpaid order and every open payment has a deadline, and no order waits for stock in vain
SELECT format('order %s is %s and unpaid, with no deadline', id, status)
FROM order_states
WHERE status IN ('pending', 'confirmed') AND due_at IS NULL
  AND coalesce(state ->> 'payment_status', 'unpaid') IN ('unpaid', 'pending', 'voided')
UNION ALL
SELECT format('order %s is pending, and no reaction is on its way to it', id)
FROM order_states WHERE (status = 'pending' OR state ? 'amendment') AND is_settled
UNION ALL
SELECT format('payment %s waits for its provider or its capture, with no deadline', id)
FROM payment_states
WHERE (state -> 'intents' IS DISTINCT FROM '[]' OR state ->> 'status' IN ('pending', 'authorized'))
  AND due_at IS NULL
