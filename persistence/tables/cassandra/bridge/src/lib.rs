//! The `scylla` driver behind the C functions of bridge.hpp, which documents them. Values cross as
//! the protocol's own bytes, so this knows no CQL and no types, and decides nothing.

use std::error::Error;
use std::ffi::c_void;
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use openssl::ssl::{SslConnector, SslFiletype, SslMethod};
use openssl::x509::store::X509StoreBuilder;
use scylla::client::execution_profile::ExecutionProfile;
use scylla::client::session::{OpenSsl010Config, Session};
use scylla::client::session_builder::SessionBuilder;
use scylla::deserialize::row::ColumnIterator;
use scylla::errors::{DbError, ExecutionError, PrepareError, RequestAttemptError};
use scylla::frame::protocol_features::ProtocolFeatures;
use scylla::response::PagingState;
use scylla::response::query_result::QueryResult;
use scylla::serialize::SerializationError;
use scylla::serialize::row::{RowSerializationContext, SerializeRow};
use scylla::serialize::writers::RowWriter;
use scylla::statement::batch::{Batch, BatchType};
use scylla::statement::prepared::PreparedStatement;
use scylla::statement::{Consistency, SerialConsistency};
use tokio::runtime::{Builder, Runtime};
use tokio::sync::watch;
use tokio::task::JoinSet;

const SUCCEEDED: i32 = -1;
const UNANSWERED: i32 = -2;
const NULL: i32 = -1;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;
type Listener = extern "C" fn(*mut c_void, usize, &Answer);

#[repr(C)]
pub struct Span<T>(*const T, usize);

impl<T> Span<T> {
    fn of(items: &[T]) -> Self {
        Self(items.as_ptr(), items.len())
    }

    fn items(&self) -> &[T] {
        if self.1 == 0 {
            return &[];
        }
        // SAFETY: the caller keeps what it passes alive until the call returns.
        unsafe { std::slice::from_raw_parts(self.0, self.1) }
    }
}

impl Span<u8> {
    fn text(&self) -> String {
        String::from_utf8_lossy(self.items()).into_owned()
    }

    fn given(&self) -> Option<String> {
        (self.1 > 0).then(|| self.text())
    }
}

struct Values(Box<[u8]>);

impl SerializeRow for Values {
    fn serialize(
        &self,
        _: &RowSerializationContext<'_>,
        writer: &mut RowWriter,
    ) -> Result<(), SerializationError> {
        let mut rest = &*self.0;
        while let Some((length, after)) = rest.split_first_chunk() {
            let length = i32::from_be_bytes(*length);
            let value;
            (value, rest) = after.split_at(length.max(0) as usize);
            let cell = writer.make_cell_writer();
            match length {
                0.. => cell.set_value(value).map_err(SerializationError::new)?,
                NULL => cell.set_null(),
                _ => cell.set_unset(),
            };
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[repr(C)]
pub struct Settings {
    nodes: Span<Span<u8>>,
    datacenter: Span<u8>,
    user: Span<u8>,
    password: Span<u8>,
    ca_file: Span<u8>,
    certificate_file: Span<u8>,
    key_file: Span<u8>,
    timeout_ms: u64,
    tls: bool,
}

#[repr(C)]
pub struct Statement<'a> {
    prepared: &'a PreparedStatement,
    values: Span<u8>,
}

#[repr(C)]
pub struct Request<'a> {
    statements: Span<Statement<'a>>,
    paging_state: Span<u8>,
    page_rows: i32,
    consistency: u16,
    serial_consistency: i16,
    is_idempotent: bool,
}

#[repr(C)]
pub struct Answer {
    code: i32,
    required: i32,
    alive: i32,
    bytes: Span<u8>,
    paging_state: Span<u8>,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Reply(Listener, *mut c_void);

#[derive(Default)]
struct Page {
    values: Vec<u8>,
    paging_state: Option<Arc<[u8]>>,
}

impl Page {
    fn push(&mut self, value: Option<&[u8]>) {
        let length = value.map_or(NULL, |bytes| bytes.len() as i32);
        self.values.extend(length.to_be_bytes());
        self.values.extend(value.unwrap_or_default());
    }

    fn of(result: QueryResult) -> Fallible<Self> {
        let mut page = Self::default();
        if result.is_rows() {
            for row in result.into_rows_result()?.rows::<ColumnIterator>()? {
                for column in row? {
                    page.push(column?.slice.map(|slice| slice.as_slice()));
                }
            }
        }
        Ok(page)
    }
}

fn server_error<'a>(error: &'a (dyn Error + 'static)) -> Option<(&'a DbError, &'a String)> {
    let attempt = match (error.downcast_ref(), error.downcast_ref()) {
        (Some(ExecutionError::LastAttemptError(attempt)), _) => attempt,
        (_, Some(PrepareError::AllAttemptsFailed { first_attempt })) => first_attempt,
        _ => return None,
    };
    match attempt {
        RequestAttemptError::DbError(error, message) => Some((error, message)),
        _ => None,
    }
}

impl Reply {
    fn send(self, index: usize, outcome: Fallible<Page>) {
        let (mut code, mut replicas) = (SUCCEEDED, (0, 0));
        let page = outcome.unwrap_or_else(|error| {
            let mut text = error.to_string();
            code = UNANSWERED;
            if let Some((refusal, message)) = server_error(&*error) {
                (code, text) = (refusal.code(&ProtocolFeatures::default()), message.clone());
                if let DbError::Unavailable { required, alive: got, .. }
                | DbError::ReadTimeout { required, received: got, .. }
                | DbError::WriteTimeout { required, received: got, .. } = refusal
                {
                    replicas = (*required, *got);
                }
            }
            Page { values: text.into_bytes(), paging_state: None }
        });
        let answer = Answer {
            code,
            required: replicas.0,
            alive: replicas.1,
            bytes: Span::of(&page.values),
            paging_state: Span::of(page.paging_state.as_deref().unwrap_or_default()),
        };
        self.0(self.1, index, &answer);
    }
}

pub struct Driver {
    session: Mutex<Option<Arc<Session>>>,
    interrupted: watch::Sender<bool>,
    runtime: Runtime,
}

impl Driver {
    fn session(&self) -> Fallible<Arc<Session>> {
        Ok(self.session.lock().unwrap().clone().ok_or("not connected")?)
    }

    /// Neither an interrupt nor a panic in the driver reaches the caller as more than an error.
    fn wait<T>(&self, work: impl Future<Output = Fallible<T>>) -> Fallible<T> {
        let mut interrupted = self.interrupted.subscribe();
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                _ = interrupted.wait_for(|is| *is) => Err("ordercast is stopping".into()),
                done = AssertUnwindSafe(work).catch_unwind() => done.or(Err("the driver failed"))?,
            }
        })
    }
}

fn tls_of(settings: &Settings) -> Fallible<OpenSsl010Config> {
    let mut tls = SslConnector::builder(SslMethod::tls_client())?;
    if let Some(file) = settings.ca_file.given() {
        tls.set_cert_store(X509StoreBuilder::new()?.build());
        tls.set_ca_file(file)?;
    }
    if let Some(file) = settings.certificate_file.given() {
        tls.set_certificate_chain_file(file)?;
        tls.set_private_key_file(settings.key_file.text(), SslFiletype::PEM)?;
    }
    Ok(OpenSsl010Config::new(tls))
}

async fn connect(settings: &Settings) -> Fallible<Session> {
    let timeout = Duration::from_millis(settings.timeout_ms);
    let profile = ExecutionProfile::builder().request_timeout(Some(timeout)).build();
    let mut builder = SessionBuilder::new()
        .known_nodes(settings.nodes.items().iter().map(Span::text))
        .default_execution_profile_handle(profile.into_handle())
        // A hung node is given up on in time for a request to go to another.
        .connection_timeout(timeout / 2)
        .keepalive_interval(timeout / 4)
        .keepalive_timeout(timeout / 2)
        .fetch_full_schema_metadata(false)
        .tls_context(settings.tls.then(|| tls_of(settings)).transpose()?);
    if let Some(datacenter) = settings.datacenter.given() {
        builder = builder.prefer_datacenter(datacenter);
    }
    if let Some(user) = settings.user.given() {
        builder = builder.user(user, settings.password.text());
    }
    Ok(tokio::time::timeout(timeout, builder.build()).await??)
}

/// A request that owns its bytes, so that it can go to the driver's thread.
enum Work {
    Page(PreparedStatement, Values, PagingState),
    Batch(Batch, Vec<Values>),
}

impl Work {
    fn of(request: &Request<'_>) -> Fallible<Self> {
        let consistency = Consistency::try_from(request.consistency)?;
        let serial = Some(SerialConsistency::try_from(request.serial_consistency)?);
        let statements = request.statements.items();
        let values_of = |statement: &Statement| Values(statement.values.items().into());
        let [only] = statements else {
            let mut batch = Batch::new(BatchType::Unlogged);
            statements.iter().for_each(|each| batch.append_statement(each.prepared.clone()));
            batch.set_consistency(consistency);
            batch.set_serial_consistency(serial);
            batch.set_is_idempotent(request.is_idempotent);
            return Ok(Self::Batch(batch, statements.iter().map(values_of).collect()));
        };
        let mut prepared = only.prepared.clone();
        prepared.set_consistency(consistency);
        prepared.set_serial_consistency(serial);
        prepared.set_is_idempotent(request.is_idempotent);
        prepared.set_page_size(request.page_rows);
        let from = match request.paging_state.items() {
            [] => PagingState::start(),
            bytes => PagingState::new_from_raw_bytes(bytes),
        };
        Ok(Self::Page(prepared, values_of(only), from))
    }

    async fn run(&self, session: &Session) -> Fallible<Page> {
        let (result, rest) = match self {
            Self::Batch(batch, values) => {
                return Page::of(Box::pin(session.batch(batch, values)).await?);
            }
            Self::Page(prepared, values, from) => {
                session.execute_single_page(prepared, values, from.clone()).await?
            }
        };
        let mut page = Page::of(result)?;
        if let ControlFlow::Continue(state) = rest.into_paging_control_flow() {
            page.paging_state = state.as_bytes_slice().cloned();
        }
        Ok(page)
    }
}

type Outcomes = Vec<(usize, Fallible<Page>)>;

async fn run_all(session: Arc<Session>, work: Vec<Work>, at_once: usize) -> Outcomes {
    let next = AtomicUsize::new(0);
    let lane = async || {
        let mut outcomes = Outcomes::new();
        while let index = next.fetch_add(1, Relaxed)
            && let Some(request) = work.get(index)
        {
            let page = request.run(&session).await;
            if page.is_err() {
                next.store(work.len(), Relaxed);
            }
            outcomes.push((index, page));
        }
        outcomes
    };
    let lanes: FuturesUnordered<_> = (0..at_once.min(work.len())).map(|_| lane()).collect();
    lanes.concat().await
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_open(threads: usize) -> Option<Box<Driver>> {
    let mut runtime = Builder::new_multi_thread();
    runtime.worker_threads(threads).thread_name("cassandra").enable_all();
    Some(Box::new(Driver {
        session: Mutex::default(),
        interrupted: watch::Sender::new(false),
        runtime: runtime.build().ok()?,
    }))
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_close(driver: Box<Driver>) {
    driver.runtime.shutdown_background();
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_interrupt(driver: &Driver) {
    driver.interrupted.send_replace(true);
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_connect(driver: &Driver, settings: &Settings, reply: Reply) {
    let outcome = driver.wait(async {
        let session = connect(settings).await?;
        let mut page = Page::default();
        for node in session.get_cluster_state().get_nodes_info() {
            page.push(node.datacenter.as_ref().map(String::as_bytes));
        }
        *driver.session.lock().unwrap() = Some(Arc::new(session));
        Ok(page)
    });
    reply.send(0, outcome);
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_define(driver: &Driver, cql: Span<u8>, reply: Reply) {
    let work = async { Page::of(driver.session()?.query_unpaged(cql.text(), ()).await?) };
    reply.send(0, driver.wait(work));
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_prepare(
    driver: &Driver,
    cql: Span<u8>,
    timeout_ms: u64,
    reply: Reply,
) -> Option<Box<PreparedStatement>> {
    let outcome = driver.wait(async {
        let (session, timeout) = (driver.session()?, Duration::from_millis(timeout_ms));
        Ok(Box::new(tokio::time::timeout(timeout, session.prepare(cql.text())).await??))
    });
    outcome.map_err(|error| reply.send(0, Err(error))).ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn cql_forget(_: Box<PreparedStatement>) {}

#[unsafe(no_mangle)]
pub extern "C" fn cql_execute(
    driver: &Driver,
    requests: Span<Request>,
    at_once: usize,
    reply: Reply,
) {
    let outcomes = driver.wait(async {
        let work = requests.items().iter().map(Work::of).collect::<Fallible<_>>()?;
        // On the thread that owns the sockets, no request has to wake another thread.
        let mut task = JoinSet::new();
        task.spawn(run_all(driver.session()?, work, at_once));
        Ok(task.join_next().await.ok_or("the driver failed")??)
    });
    match outcomes {
        Ok(outcomes) => outcomes.into_iter().for_each(|(index, page)| reply.send(index, page)),
        Err(error) => reply.send(requests.1, Err(error)),
    }
}
