import type { ComponentChildren, VNode } from "preact";

export function Choice<Value extends string>(props: {
  label: string;
  options: Record<Value, string>;
  value: string;
  choose: (value: Value) => void;
}): VNode {
  return (
    <div class="choice" role="group" aria-label={props.label}>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <button
          key={value}
          aria-pressed={value === props.value}
          onClick={() => props.choose(value)}
        >
          {props.options[value]}
        </button>
      ))}
    </div>
  );
}

export function Select(props: {
  label: string;
  options: [value: string, text: string][];
  value: string;
  choose: (value: string) => void;
}): VNode {
  return (
    <select aria-label={props.label} onChange={(event) => props.choose(event.currentTarget.value)}>
      {props.options.map(([value, text]) => (
        <option key={value} value={value} selected={value === props.value}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export type Filled = Record<string, string>;

export function Form(props: {
  class?: string;
  submit: (fields: Filled) => void;
  children: ComponentChildren;
}): VNode {
  return (
    <form
      class={props.class ?? "form"}
      onSubmit={(event) => {
        event.preventDefault();
        props.submit(Object.fromEntries(new FormData(event.currentTarget)) as Filled);
      }}
    >
      {props.children}
    </form>
  );
}

/** Shows an RFC 3339 time in local time. `timeFrom` reads it back. */
export function TimeInput(props: { name: string; time?: string; required?: boolean }): VNode {
  const date = new Date(props.time ?? NaN);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return (
    <input
      key={props.time}
      type="datetime-local"
      step={1}
      max="9999-12-31T23:59:59"
      name={props.name}
      required={props.required}
      defaultValue={isNaN(local.getTime()) ? "" : local.toISOString().slice(0, 19)}
    />
  );
}

export const timeFrom = (typed?: string): string | undefined =>
  typed ? new Date(typed).toISOString() : undefined;
