import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/client";
import { looksLikeKey, signIn, wasRefused } from "../api/key";
import { useStore } from "../api/store";
import { Field, type Filled, Form } from "../parts/controls";

const refusal = "The API key is unknown or has been revoked.";

export function SignIn(): VNode {
  const [error, setError] = useState<string>();
  const earlierError = useStore(wasRefused) ? refusal : undefined;
  useEffect(() => void (document.title = "Sign in · ordercast"), []);
  const submit = ({ key = "", keep }: Filled) => {
    const given = key.trim();
    if (!looksLikeKey(given)) return setError(refusal);
    call("GET", "/v1/session", undefined, given).then(
      () => signIn(given, keep ? "device" : "tab"),
      (failure: Error) => setError(failure.message),
    );
  };
  return (
    <main class="sign-in">
      <Form class="card" submit={submit}>
        <img src="/console/assets/icon.svg" alt="" width={40} height={40} />
        <h1>Sign in to ordercast</h1>
        <p class="muted">Any API key can look. Debugging and replays need an admin key.</p>
        <Field label="API key">
          <input
            name="key"
            type="password"
            autocomplete="off"
            placeholder="oc_…"
            required
            autofocus
          />
        </Field>
        <label class="check">
          <input name="keep" type="checkbox" /> Stay signed in on this device
        </label>
        {(error ?? earlierError) && (
          <p class="loud bad" role="alert">
            {error ?? earlierError}
          </p>
        )}
        <button class="button primary">Sign in</button>
      </Form>
      <p class="muted">
        No key? Run <code>ordercast keys create --scope read</code> on the server.
      </p>
    </main>
  );
}
