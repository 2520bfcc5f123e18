-- No reaction is parked
SELECT format('%s on %s %s: %s', handler, aggregate_type, aggregate_id, error) FROM parked_reactions
