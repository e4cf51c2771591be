import { parseArgs } from "node:util";

export const { values: options } = parseArgs({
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
  },
});
