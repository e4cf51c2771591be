// A scripted ACP v1 agent. mock/types.ts lists the steps of a script, and mock/options.mjs the start-up flags.
import { options } from "./mock/options.mjs";
import { serve } from "./mock/rpc.mjs";
import { configOptions, loadSession, newSession, sessionOf, setConfigOption } from "./mock/sessions.mjs";
import { record } from "./mock/state.mjs";
import { cancel, prompt } from "./mock/turn.mjs";

/** @type {Record<string, import("./mock/types.ts").Handler>} */
const handlers = {
  initialize: () => ({
    protocolVersion: 1,
    agentInfo: { name: "mock", version: "1.2.3" },
    authMethods: [{ id: "mock-login", name: "Sign in to Mock" }],
    agentCapabilities: {
      loadSession: options.history !== "none",
      mcpCapabilities: { http: true },
      sessionCapabilities: options.history === "resume" ? { resume: {} } : {},
    },
  }),
  "session/new": (params) => {
    const session = newSession(params);
    return { sessionId: session.id, configOptions: configOptions(session) };
  },
  "session/load": async (params) => ({ configOptions: configOptions(await loadSession(params, { replay: true })) }),
  "session/resume": async (params) => ({ configOptions: configOptions(await loadSession(params, { replay: false })) }),
  "session/set_config_option": (params) => ({ configOptions: setConfigOption(params) }),
  "session/prompt": (params) => prompt(sessionOf(params), params.prompt),
  "session/cancel": (params) => cancel(sessionOf(params)),
};

if (options.silent) process.stdin.resume();
else serve(handlers, (event, params) => record({ event, params }));
