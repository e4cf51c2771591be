import { parseArgs } from "node:util";

export const { values: options } = parseArgs({
  // Such as the "acp" with which a real agent is started.
  allowPositionals: true,
  options: {
    /** The folder for sessions, gates, scripts and the journal. */
    state: { type: "string", default: "." },
    /** Sessions and prompts are refused while this file exists. */
    "signed-out-while": { type: "string" },
    /** Reads its input and never answers. */
    silent: { type: "boolean" },
    /** How a conversation is taken up again: "load" (with a replay), "resume" or "none". */
    history: { type: "string", default: "load" },
    /** Names, the default first. An id is the name in lower case with dashes. */
    models: { type: "string", default: "Swift,Deep" },
    efforts: { type: "string", default: "Low,High" },
    modes: { type: "string", default: "" },
    /** Slash commands, announced after each session opens. */
    commands: { type: "string", default: "" },
    /** Offers `session/set_model` and `session/set_mode` in place of config options. */
    "dedicated-calls": { type: "boolean" },
    /** Answers `initialize` and nothing after it. */
    "silent-after-greeting": { type: "boolean" },
    /** Sends no `agentInfo`. */
    anonymous: { type: "boolean" },
    /** Takes pictures in a prompt. */
    pictures: { type: "boolean" },
    /** `authenticate` fails with these words. */
    "refuse-sign-in": { type: "string" },
    /** Offers only this method, and opens no session until the process has been told to use it. */
    "authenticate-first": { type: "string" },
    /** Runs the sign-in for a terminal, in place of the agent. */
    login: { type: "boolean" },
  },
});
