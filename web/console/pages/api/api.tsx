import { SearchX } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { pace, useGet } from "../../api/live";
import { Empty, Loaded, Page } from "../../parts/layout";
import { useQuery } from "../../parts/links";
import { type Contract, matches, operationsOf } from "./contract";
import { OperationView, toneOf } from "./operation";

function Reference({ contract }: { contract: Contract }): VNode {
  const [{ operation: chosen = "placeOrder", search = "" }, change] = useQuery();
  const all = useMemo(() => operationsOf(contract), [contract]);
  const found = all.filter((each) => matches(each, search));
  const shown = found.find(({ operationId }) => operationId === chosen) ?? found[0];
  if (!shown) return <Empty icon={SearchX}>No operation matches.</Empty>;
  return (
    <div class="with-index wide">
      <div class="index" role="group" aria-label="Operations">
        {found.map(({ operationId, method, path, summary, tags: [tag] }, index) => [
          tag !== found[index - 1]?.tags[0] && <p class="group">{tag}</p>,
          <button
            title={path}
            aria-pressed={operationId === shown.operationId}
            onClick={() => (change({ operation: operationId }, "new step"), scrollTo(0, 0))}
          >
            <span class={`method ${toneOf(method)}`}>{method}</span> {summary}
          </button>,
        ])}
      </div>
      <OperationView key={shown.operationId} operation={shown} />
    </div>
  );
}

export function ApiPage(): VNode {
  const contract = useGet<Contract>("/openapi.json", pace.once);
  const [{ search = "" }, change] = useQuery();
  const tools = (
    <>
      <input
        type="search"
        aria-label="Filter operations"
        placeholder="Name, path or error code"
        value={search}
        onInput={(event) => change({ search: event.currentTarget.value })}
      />
      <a class="button" href="/openapi.json">
        OpenAPI document
      </a>
    </>
  );
  return (
    <Page title="API reference" about="Every route, with its fields and errors." tools={tools}>
      <Loaded live={contract}>{(data) => <Reference contract={data} />}</Loaded>
    </Page>
  );
}
