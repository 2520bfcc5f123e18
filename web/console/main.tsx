import { render, type VNode } from "preact";
import { LocationProvider } from "preact-iso/router";
import { apiKey, takeKeyFromLink } from "./api/key";
import { useStore } from "./api/store";
import { followTheme } from "./parts/theme";
import { Shell } from "./shell/shell";
import { SignIn } from "./shell/sign_in";
import "./styles/all.css";

function Console(): VNode {
  const key = useStore(apiKey);
  return (
    <LocationProvider scope={/^\/console(?!\/assets\/)/}>
      {key === null ? <SignIn /> : <Shell key={key} />}
    </LocationProvider>
  );
}

takeKeyFromLink();
addEventListener("hashchange", takeKeyFromLink);
followTheme();
render(<Console />, document.body);
