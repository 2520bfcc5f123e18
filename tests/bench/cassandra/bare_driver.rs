//! Writes the samples of tables/samples.awk straight through the driver, into a plain table with
//! the same key, and prints the rows a second.
//! Usage: bare_driver KEYSPACE DEVICES ROWS IN_FLIGHT

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use futures::{StreamExt, TryStreamExt, stream};
use scylla::client::session_builder::SessionBuilder;
use scylla::value::CqlTimestamp;

const TABLE: &str = "CREATE TABLE bare (
    tenant_id text, device_id text, day timestamp, event_time timestamp, event_id text,
    temperature double, metric map<text, double>,
    PRIMARY KEY ((tenant_id, device_id, day), event_time, event_id))
  WITH CLUSTERING ORDER BY (event_time DESC, event_id ASC) AND default_time_to_live = 2592000
    AND compaction = {'class': 'UnifiedCompactionStrategy', 'scaling_parameters': 'T4'}";
const INSERT: &str = "INSERT INTO bare
  (tenant_id, device_id, day, event_time, event_id, temperature, metric)
  VALUES (?, ?, ?, ?, ?, ?, ?)";
const DAY_MS: i64 = 86_400_000;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [keyspace, devices, rows, in_flight] = &arguments[..] else {
        return Err("usage: bare_driver KEYSPACE DEVICES ROWS IN_FLIGHT".into());
    };
    let (devices, rows): (i64, i64) = (devices.parse()?, rows.parse()?);
    let builder = SessionBuilder::new()
        .known_node("127.0.0.1:9042")
        .use_keyspace(keyspace, false);
    let session = builder.build().await?;
    session.query_unpaged(TABLE, ()).await?;
    let insert = session.prepare(INSERT).await?;

    let start = SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as i64;
    let began = Instant::now();
    stream::iter(0..rows)
        .map(|number| {
            let time = start + number * 5000 / devices;
            let metric = BTreeMap::from([
                ("rpm", (900 + number % 400) as f64),
                ("bar", 1.0 + (number % 50) as f64 / 10.0),
            ]);
            let row = (
                "acme",
                format!("device-{}", number * 7919 % devices),
                CqlTimestamp(time - time % DAY_MS),
                CqlTimestamp(time),
                format!("e{number}"),
                20.0 + (number % 700) as f64 / 10.0,
                metric,
            );
            session.execute_unpaged(&insert, row)
        })
        .buffer_unordered(in_flight.parse()?)
        .try_for_each(|_| async { Ok(()) })
        .await?;
    println!("{:.0}", rows as f64 / began.elapsed().as_secs_f64());
    session.query_unpaged("DROP TABLE bare", ()).await?;
    Ok(())
}
