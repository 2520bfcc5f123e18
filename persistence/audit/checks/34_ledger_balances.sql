-- The ledger balances, and its balances are the sums of its entries
SELECT format('%s has debits of %s and credits of %s', currency, sum(debit), sum(credit))
FROM ledger_balances GROUP BY currency HAVING sum(debit) <> sum(credit)
UNION ALL
SELECT format('account %s in %s shows %s and %s; its entries give %s and %s', account, currency,
              shown.debit, shown.credit, summed.debit, summed.credit)
FROM ledger_balances AS shown
FULL JOIN (SELECT currency, account, sum(debit) AS debit, sum(credit) AS credit
           FROM ledger_entries,
                LATERAL (VALUES (debit_account, amount, 0), (credit_account, 0, amount))
                  AS side (account, debit, credit)
           GROUP BY 1, 2) AS summed USING (currency, account)
WHERE (shown.debit, shown.credit) IS DISTINCT FROM (summed.debit, summed.credit)
