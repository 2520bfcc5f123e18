import { CircleCheck, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useScope } from "../api/context";
import { refreshAll } from "../api/live";
import { Store, useStore } from "../api/store";
import { type Filled, Form } from "./controls";

interface ActionProps {
  label: string;
  icon: LucideIcon;
  look?: "primary" | "danger";
  question: string;
  consequence: string;
  fields?: ComponentChildren;
  /** Resolves to what to tell the operator. */
  run: (fields: Filled) => Promise<string>;
}

// Held here, so that a question outlives the row or button that it came from.
const asked = new Store<ActionProps | null>(null);
const outcome = new Store<{ text: string } | null>(null);

/** A button that changes something: it needs the admin scope, and asks first. */
export function Action(props: ActionProps): VNode {
  const isAdmin = useScope() === "admin";
  return (
    <button
      class={`button ${props.look ?? ""}`}
      disabled={!isAdmin}
      title={isAdmin ? undefined : "This needs a key with the admin scope."}
      onClick={() => asked.set(props)}
    >
      <props.icon size={14} /> {props.label}
    </button>
  );
}

function Confirmation({ action }: { action: ActionProps }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [progress, setProgress] = useState<{ isRunning?: boolean; error?: string }>({});
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const confirm = async (fields: Filled) => {
    setProgress({ isRunning: true });
    try {
      outcome.set({ text: await action.run(fields) });
      dialog.current?.close();
    } catch (error) {
      setProgress({ error: (error as Error).message });
    }
    refreshAll();
  };
  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={() => asked.set(null)}>
      <Form class="confirmation" submit={(fields) => void confirm(fields)}>
        <h2 id="question">{action.question}</h2>
        <p class="muted">{action.consequence}</p>
        {action.fields}
        {progress.error && (
          <p class="loud bad" role="alert">
            {progress.error}
          </p>
        )}
        <div class="tools">
          <button class="button" type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button class={`button ${action.look ?? "primary"}`} disabled={progress.isRunning}>
            {action.label}
          </button>
        </div>
      </Form>
    </dialog>
  );
}

/** Where actions ask their question and tell how they went. */
export function ActionHost(): VNode {
  const action = useStore(asked);
  const told = useStore(outcome);
  useEffect(() => () => asked.set(null), []);
  useEffect(() => {
    const timer = setTimeout(() => outcome.set(null), 6000);
    return () => clearTimeout(timer);
  }, [told]);
  return (
    <>
      {action && <Confirmation action={action} />}
      <div role="status">
        {told && (
          <p class="toast">
            <CircleCheck size={16} /> {told.text}
          </p>
        )}
      </div>
    </>
  );
}
