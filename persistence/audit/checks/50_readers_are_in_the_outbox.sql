-- No reader has passed an event that was not committed, or needs one that was removed
SELECT format('reader %s is at %s, outside the outbox, which is whole from %s to %s', name, position,
              horizon, head)
FROM (SELECT name, position FROM outbox_readers UNION ALL SELECT 'saga', checkpoint FROM journal) AS readers,
     journal, retention
WHERE position NOT BETWEEN horizon AND head
