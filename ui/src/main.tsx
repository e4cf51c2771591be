import "./design/tokens.css";
import "./design/base.css";
import { render } from "preact";
import { LocationProvider } from "preact-iso/router";
import { isFromAfar, pairFromAddress } from "./api/pairing";
import { App } from "./app/App";
import { startServiceWorker } from "./phone/serviceWorker";

addEventListener("hashchange", pairFromAddress);
void pairFromAddress();
if (isFromAfar) void startServiceWorker();

const root = document.getElementById("app");
if (root) {
  render(
    <LocationProvider>
      <App />
    </LocationProvider>,
    root,
  );
}
