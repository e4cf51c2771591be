import "./design/tokens.css";
import "./design/base.css";
import { render } from "preact";
import { LocationProvider } from "preact-iso/router";
import { pairFromAddress } from "./api/pairing";
import { App } from "./app/App";

addEventListener("hashchange", pairFromAddress);
void pairFromAddress();

const root = document.getElementById("app");
if (root) {
  render(
    <LocationProvider>
      <App />
    </LocationProvider>,
    root,
  );
}
