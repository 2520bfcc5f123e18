import type { Json, JsonObject } from "../../api/types";
import type { Schema } from "../../parts/schema";

export interface Content {
  schema: Schema;
  example?: Json;
  /** Of an error: one for each code. */
  examples?: Record<string, { summary: string }>;
}

export interface Message {
  description?: string;
  content?: Record<string, Content>;
}

export interface Parameter {
  name: string;
  in: string;
  required: boolean;
  description: string;
  schema: Schema;
}

export interface Operation {
  method: string;
  /** A webhook has none. */
  path?: string;
  operationId: string;
  summary: string;
  description?: string;
  tags: string[];
  security?: { apiKey?: string[] }[];
  parameters?: Parameter[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

type Operations = Record<string, Record<string, Omit<Operation, "method" | "path">>>;

export interface Contract {
  tags: { name: string; description: string }[];
  paths: Operations;
  webhooks: Operations;
}

/** A copy with each reference replaced by what it names. The contract has no cycles. */
function resolved(value: Json, root: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => resolved(item, root));
  const { $ref, ...own } = value;
  const steps = typeof $ref === "string" ? $ref.split("/").slice(1) : undefined;
  const named = steps?.reduce((at, step) => (at as JsonObject)[step] ?? null, root);
  const whole = named ? (resolved(named, root) as JsonObject) : {};
  for (const [name, each] of Object.entries(own)) whole[name] = resolved(each, root);
  return whole;
}

const methods = ["POST", "PUT", "GET", "PATCH", "DELETE"];

/** In the order of the tags, and then of the paths. */
export function operationsOf(contract: Contract): Operation[] {
  const listed = (operations: Operations, hasPaths: boolean): Operation[] =>
    Object.entries(operations).flatMap(([path, item]) =>
      methods.flatMap((method) => {
        const operation = item[method.toLowerCase()] as Json | undefined;
        if (!operation) return [];
        const whole = resolved(operation, contract as unknown as Json) as unknown as Operation;
        return [{ ...whole, method, path: hasPaths ? path : undefined }];
      }),
    );
  const all = [...listed(contract.paths, true), ...listed(contract.webhooks, false)];
  return contract.tags.flatMap(({ name }) => all.filter(({ tags }) => tags.includes(name)));
}

export interface ErrorCode {
  status: string;
  code: string;
  meaning: string;
}

export function errorsOf({ responses }: Operation): ErrorCode[] {
  return Object.entries(responses).flatMap(([status, { content = {} }]) =>
    Object.values(content).flatMap(({ examples = {} }) =>
      Object.entries(examples).map(([code, { summary }]) => ({ status, code, meaning: summary })),
    ),
  );
}

/** Whether each word is in the operation's name, address or error codes. */
export function matches(operation: Operation, search: string): boolean {
  const { method, path, operationId, summary, tags } = operation;
  const codes = errorsOf(operation).map(({ code }) => code);
  const text = [method, path, operationId, summary, ...tags, ...codes].join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
