-- No reader has passed an event that was not committed
SELECT format('reader %s is at %s, past the newest event, %s', name, position, head)
FROM (SELECT name, position FROM outbox_readers UNION ALL SELECT 'saga', checkpoint FROM journal) AS readers,
     journal
WHERE position > head
