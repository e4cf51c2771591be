// A scripted ACP v1 agent. mock/types.ts lists the steps of a script, and mock/options.mjs the start-up flags.
import { options } from "./mock/options.mjs";
import { serve } from "./mock/rpc.mjs";
import { describeSettings, loadSession, newSession, sessionOf, setConfigOption } from "./mock/sessions.mjs";
import { authenticate, authMethods, signInOnTerminal } from "./mock/sign-in.mjs";
import { record } from "./mock/state.mjs";
import { cancel, prompt } from "./mock/turn.mjs";

/** @typedef {Record<string, import("./mock/types.ts").Handler>} Handlers */

/** @type {Handlers} */
const settingCalls = options["dedicated-calls"]
  ? {
      "session/set_model": (params) => setConfigOption({ ...params, configId: "model", value: params.modelId }),
      "session/set_mode": (params) => setConfigOption({ ...params, configId: "mode", value: params.modeId }),
    }
  : { "session/set_config_option": setConfigOption };

/** @type {Handlers} */
const handlers = {
  initialize: () => ({
    protocolVersion: 1,
    agentInfo: options.anonymous ? undefined : { name: "mock", version: "1.2.3" },
    authMethods,
    agentCapabilities: {
      loadSession: options.history !== "none",
      mcpCapabilities: { http: true },
      promptCapabilities: { image: Boolean(options.pictures) },
      sessionCapabilities: options.history === "resume" ? { resume: {} } : {},
    },
  }),
  authenticate,
  "session/new": (params) => {
    if (options["silent-after-greeting"]) return new Promise(() => {});
    const session = newSession(params);
    return { sessionId: session.id, ...describeSettings(session) };
  },
  "session/load": async (params) => describeSettings(await loadSession(params, { replay: true })),
  "session/resume": async (params) => describeSettings(await loadSession(params, { replay: false })),
  ...settingCalls,
  "session/prompt": (params) => prompt(sessionOf(params), params.prompt),
  "session/cancel": (params) => cancel(sessionOf(params)),
};

if (options.login) await signInOnTerminal();
else if (options.silent) process.stdin.resume();
else serve(handlers, (event, params) => record({ event, params }));
