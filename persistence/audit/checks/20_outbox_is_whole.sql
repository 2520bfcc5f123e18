-- The outbox has no gaps within its retention, and every event can be read
SELECT format('events %s to %s are missing', before + 1, position - 1)
FROM (SELECT position, lag(position, 1, horizon) OVER (ORDER BY position) AS before
      FROM (SELECT position FROM events UNION ALL SELECT head + 1 FROM journal) AS every, retention
      WHERE position > horizon) AS steps
WHERE position > before + 1
UNION ALL
SELECT format('event %s is past the head of the journal', position)
FROM events WHERE position > (SELECT head FROM journal)
UNION ALL
SELECT format('event %s is damaged', position)
FROM events WHERE NOT coalesce(data ?| ARRAY['order_id', 'sku']
                   OR jsonb_path_exists(data, '$.* ? (@ == $key)',
                                        jsonb_build_object('key', ordering_key)), false)
