// The API's answers, as far as the console reads them.

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type JsonObject = Record<string, Json>;
/** Minor units; a string of digits if it is too great for a number. */
export type Amount = number | string;

export interface List<Row> {
  data: Row[];
  next_cursor: string | null;
  total?: number | null;
}

export interface Session {
  key_name: string;
  scope: "read" | "orders" | "admin";
  version: string;
  is_writer: boolean;
}

export interface Sample {
  time: string;
  orders?: number;
  rejections?: number;
  commits?: number;
  deliveries?: number;
  failed_deliveries?: number;
  latency_p50_ms?: number | null;
  latency_p99_ms?: number | null;
  events_per_commit?: number | null;
  commit_ms?: number | null;
  reader_lag?: number;
}

export interface Kind {
  kind: string;
  role: "aggregate" | "system";
  actors: number;
  rate: number;
  busy_share: number;
  mailbox: number;
  restarts: number;
}

export interface Traffic {
  from: string;
  to: string;
  rate: number;
}

export interface Topology {
  kinds: Kind[];
  messages: Traffic[];
  subscriptions: (Traffic & { name: string; event: string })[];
  readers: { name: string; rate: number; lag: number }[];
}

export interface Alarm {
  id: string;
  kind: string;
  subject: string;
  detail: string;
  raised_at: string;
}

export interface AttentionItem {
  kind: string;
  subject_type: string;
  subject_id: string;
  order_id: string | null;
  cause: string | null;
  advice: string;
}

export interface ActorName {
  kind: string;
  id: string | null;
}

export interface ActorSummary {
  kind: string;
  id: string;
  role: "aggregate" | "system";
  status: "idle" | "busy" | "paused" | "stopped";
  mailbox: number;
  rate: number;
  messages: number;
  busy_ms: number;
  restarts: number;
  version: number | null;
}

export interface Change {
  pointer: string;
  before: Json;
  after: Json;
}

export interface Message {
  number: number;
  time: string;
  message: string;
  sender: ActorName;
  duration_us: number;
  outcome: string;
  version: number | null;
  detail: Json;
}

export type ActorAction = "trace" | "untrace" | "pause" | "step" | "resume" | "stop" | "reload";

export interface Actor extends ActorSummary {
  state: Json;
  damage?: string | null;
  uncommitted: { version: number; changes: Change[] } | null;
  current_message: { message: string; for_ms: number } | null;
  recent_messages: Message[];
  held_messages: { message: string; sender: ActorName }[];
  last_error: { time: string; text: string } | null;
  paused_until: string | null;
  traced_until: string | null;
  parked_reactions: ParkedReaction[];
  actions: ActorAction[];
}

export interface ActorVersion {
  version: number;
  state: Json;
  event: { type: string; time: string; data: Json };
  changes: Change[];
}

export interface ParkedReaction {
  id: string;
  handler: string;
  aggregate_type: string;
  aggregate_id: string;
  error: string;
  parked_at: string;
}

export interface OperatorAction {
  time: string;
  key_name: string;
  action: string;
  target: string;
}

export interface Found {
  type: string;
  id: string;
  matched: string;
}

export interface Order {
  id: string;
  status: string;
  payment_status: string;
  payment_id?: string | null;
  customer_id: string;
  reference?: string | null;
  currency: string;
  total: Amount;
  amount_due: Amount;
  shipping_amount: Amount;
  refunded: Amount;
  placed_at: string;
  expires_at?: string | null;
  lines: {
    id: number;
    sku: string;
    quantity: number;
    unit_price: Amount;
    shipped: number;
    cancelled: number;
    returned: number;
  }[];
  metadata?: Json;
  contact?: Json;
  shipping_address?: Json;
}

export interface Wait {
  code: string;
  text: string;
  needs_attention: boolean;
  subject_type: string | null;
  subject_id: string | null;
}

export interface Span {
  id: string;
  parent_id: string | null;
  type: "request" | "event" | "commit" | "attempt" | "parked";
  label: string;
  actor: ActorName | null;
  start: string;
  duration_ms: number;
  is_failure: boolean;
  detail: JsonObject;
}

export interface Waterfall {
  waiting_for: Wait[];
  spans: Span[];
}

export interface Endpoint {
  id: string;
  url: string;
  description?: string | null;
  status: "active" | "paused" | "disabled";
  event_types: string[];
  retry_schedule_seconds: number[];
  concurrency: number;
  rate_limit_per_second?: number | null;
  batch_size?: number | null;
  timeout_seconds: number;
  header_names: string[];
  lag: number;
  circuit: "open" | "closed";
  retrying: number;
  dead_letters: number;
}

export interface Attempt {
  time: string;
  event_id: string;
  event_type: string;
  attempt: number;
  status: number | null;
  duration_ms: number;
  error: string | null;
  reply: string | null;
}

export interface DeadLetter {
  event_id: string;
  event_type: string;
  partitionkey: string;
  attempts: number;
  error: string;
  failed_at: string;
}

export interface TableDefinition {
  columns: Record<string, string>;
  partition_key: string[];
  clustering: { column: string; order: "asc" | "desc" }[];
  bucket?: { column: string; width: string };
  shards: number;
  ttl_seconds: number;
  store: string;
  feeds: { event?: string; record?: string }[];
}

export interface WideTable {
  name: string;
  built_in: boolean;
  definition: TableDefinition;
  feed: { lag: number; skipped_events: number; last_skip: string | null } | null;
}

export interface Partition {
  key: JsonObject;
  bucket?: string;
  shard?: number;
}

export interface TableStatistics {
  rows: number;
  disk_bytes: number;
  estimated: boolean;
  writes_per_second: number;
  hottest: (Partition & { writes_per_second: number })[];
  widest: (Partition & { rows: number; bytes: number })[];
}

export interface Levels {
  on_hand: number;
  reserved: number;
  available: number;
  shortfall: number;
}

export interface StockItem extends Levels {
  sku: string;
  backordered: number;
  shipped_ahead: number;
  low_stock_threshold?: number | null;
  locations: (Levels & { location: string })[];
}

export interface Movement {
  time: string;
  type: string;
  location: string;
  on_hand: number;
  reserved: number;
  delta?: number;
  quantity?: number;
  order_id?: string;
  reason?: string;
}

export interface Balance {
  account: string;
  currency: string;
  debit: Amount;
  credit: Amount;
}

export interface LedgerEntry {
  time: string;
  event_type: string;
  order_id: string;
  currency: string;
  amount: Amount;
  debit_account: string;
  credit_account: string;
}
