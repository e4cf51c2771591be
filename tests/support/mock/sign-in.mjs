// Two ways to sign in: "mock-login" waits for the gate "browser", and "mock-terminal" asks for the code 1234.
import { existsSync, rmSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { setTimeout } from "node:timers/promises";
import { options } from "./options.mjs";
import { rpcError } from "./rpc.mjs";
import { isOpen } from "./state.mjs";

const { "signed-out-while": marker, "authenticate-first": savedMethod, "refuse-sign-in": refusal } = options;
const INVITATION = "Open https://sign-in.example/device?code=42 to go on.";
let awaitsSavedMethod = Boolean(savedMethod);

export const authMethods = savedMethod
  ? [{ id: savedMethod, name: "Use the saved sign-in" }]
  : [
      { id: "mock-login", name: "Sign in to Mock" },
      { id: "mock-terminal", name: "Sign in with a code", type: "terminal", args: ["--login"] },
    ];

export function requireSignIn() {
  if (awaitsSavedMethod || (marker && existsSync(marker))) throw rpcError(-32000, "Authentication required");
}

function saveSignIn() {
  if (marker) rmSync(marker, { force: true });
}

/** @param {{ methodId: string }} params */
export async function authenticate({ methodId }) {
  if (refusal) throw rpcError(-32000, refusal);
  if (methodId !== authMethods[0].id) throw rpcError(-32602, `There is no method called ${methodId}`);
  if (savedMethod) {
    awaitsSavedMethod = false;
    return {};
  }
  console.error(INVITATION);
  while (!isOpen("browser")) await setTimeout(20);
  saveSignIn();
  return {};
}

export async function signInOnTerminal() {
  if (!process.stdin.isTTY) throw new Error("This sign-in needs a terminal");
  console.log(`\u001b[1m${INVITATION}\u001b[0m`);
  const code = await createInterface(process.stdin, process.stdout).question("Code: ");
  if (code !== "1234") process.exit(1);
  saveSignIn();
  process.exit();
}
