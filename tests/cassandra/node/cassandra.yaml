# What the nodes of scripts/cassandra share. It adds each node's address, seed and token.
cluster_name: ordercast
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
auto_bootstrap: false
num_tokens: 1
auto_snapshot: false
commitlog_sync: periodic
commitlog_sync_period: 10s
commitlog_total_space: 1024MiB
# The nodes share a machine, which may be a busy one.
write_request_timeout: 8s
read_request_timeout: 8s
cas_contention_timeout: 8s
