//! The driver without ordercast.
//! `bare_driver NODE write DEVICES ROWS IN_FLIGHT` writes the samples of tables/samples.awk into a
//! plain table with the same key, and prints the rows a second.
//! `bare_driver NODE count TABLE` prints the rows of a table.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use futures::{StreamExt, TryStreamExt, stream};
use scylla::client::session::Session;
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

type Fallible<T> = Result<T, Box<dyn Error>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let (node, command) = arguments.split_first().ok_or("which node?")?;
    let session = SessionBuilder::new()
        .known_node(node)
        .use_keyspace("ordercast", false);
    let session = session.build().await?;
    let figure = match command {
        ["count", table] => count(&session, table).await?,
        ["write", devices, rows, in_flight] => {
            write(
                &session,
                devices.parse()?,
                rows.parse()?,
                in_flight.parse()?,
            )
            .await?
        }
        _ => return Err("takes write DEVICES ROWS IN_FLIGHT, or count TABLE".into()),
    };
    println!("{figure}");
    Ok(())
}

async fn count(session: &Session, table: &str) -> Fallible<i64> {
    let pages = session
        .query_iter(format!("SELECT event_id FROM {table}"), ())
        .await?;
    let rows = pages.rows_stream::<(String,)>()?;
    Ok(rows
        .try_fold(0, |count, _| async move { Ok(count + 1) })
        .await?)
}

async fn write(session: &Session, devices: i64, rows: i64, in_flight: usize) -> Fallible<i64> {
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
        .buffer_unordered(in_flight)
        .try_for_each(|_| async { Ok(()) })
        .await?;
    let rate = rows as f64 / began.elapsed().as_secs_f64();
    if count(session, "bare").await? != rows {
        return Err("rows are missing".into());
    }
    session.query_unpaged("DROP TABLE bare", ()).await?;
    Ok(rate as i64)
}
