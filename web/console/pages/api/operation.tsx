import { Fragment, type VNode } from "preact";
import type { Json } from "../../api/types";
import { Badge, Card, type Tone } from "../../parts/layout";
import { FieldTable, hasFields, type Schema } from "../../parts/schema";
import { type Column, Table } from "../../parts/table";
import { type ErrorCode, errorsOf, type Message, type Operation, type Parameter } from "./contract";

const methodTones: Record<string, Tone> = { GET: "info", POST: "good", DELETE: "bad" };
export const toneOf = (method: string): Tone => methodTones[method] ?? "warn";

const places = { path: "In the path", query: "In the query", header: "Headers" };

function Parameters({ parameters }: { parameters: Parameter[] }): VNode {
  const asFields = (given: Parameter[]): Schema => ({
    required: given.filter(({ required }) => required).map(({ name }) => name),
    properties: Object.fromEntries(
      given.map(({ name, schema, description }) => [name, { ...schema, description }]),
    ),
  });
  return (
    <Card title="Parameters">
      {Object.entries(places).map(([place, title]) => {
        const schema = asFields(parameters.filter((each) => each.in === place));
        return (
          hasFields(schema) && (
            <Fragment key={place}>
              <h3 class="band">{title}</h3>
              <FieldTable label={title} schema={schema} />
            </Fragment>
          )
        );
      })}
    </Card>
  );
}

/** As it travels, so that it can be copied. */
const asText = (example: Json): string =>
  typeof example === "string" ? example : JSON.stringify(example, null, 2);

function MessageCard({ title, message }: { title: string; message: Message }): VNode {
  const [mediaType, content] = Object.entries(message.content ?? {})[0] ?? [];
  const forms = content ? (content.schema.anyOf ?? [content.schema]).filter(hasFields) : [];
  const heading = ({ items }: Schema, index: number) =>
    (index === 0 ? "Either" : "Or") + (items ? " a list of" : "");
  return (
    <Card title={title} note={message.description} tools={<code class="muted">{mediaType}</code>}>
      {forms.map((form, index) => (
        <Fragment key={index}>
          {forms.length > 1 && <h3 class="band">{heading(form, index)}</h3>}
          <FieldTable label={`${title}, form ${index + 1}`} schema={form} />
        </Fragment>
      ))}
      {content?.example !== undefined && (
        <>
          <h3 class="band">Example</h3>
          <pre class="json">{asText(content.example)}</pre>
        </>
      )}
    </Card>
  );
}

const errorColumns: Column<ErrorCode>[] = [
  { title: "Status", cell: ({ status }) => status },
  { title: "Code", cell: ({ code }) => <code>{code}</code> },
  { title: "Means", as: "prose", cell: ({ meaning }) => meaning },
];

export function OperationView({ operation }: { operation: Operation }): VNode {
  const { method, path, summary, description, parameters, requestBody, responses } = operation;
  const scope = operation.security?.[0]?.apiKey?.[0];
  const errors = errorsOf(operation);
  const replies = Object.entries(responses).filter(
    ([status]) => !errors.some((error) => error.status === status),
  );
  return (
    <div class="stack">
      <Card
        title={summary}
        note={<code>{operation.operationId}</code>}
        tools={path && <Badge tone="plain">{scope ? `Scope: ${scope}` : "No key"}</Badge>}
      >
        <p class="facts">
          <Badge tone={toneOf(method)}>{method}</Badge> <code>{path ?? "to your endpoint"}</code>
        </p>
        {description && <p class="about muted">{description}</p>}
      </Card>
      {parameters && <Parameters parameters={parameters} />}
      {requestBody && <MessageCard title="Body" message={requestBody} />}
      {replies.map(([status, reply]) => (
        <MessageCard key={status} title={`Reply ${status}`} message={reply} />
      ))}
      {errors.length > 0 && (
        <Card title="Errors">
          <Table label="Error codes" rows={errors} columns={errorColumns} empty="" />
        </Card>
      )}
    </div>
  );
}
