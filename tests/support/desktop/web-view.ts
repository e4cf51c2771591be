import { postJson, send } from "../http.ts";
import { freePort } from "../ports.ts";
import { builtBinary, requireProgram } from "../programs.ts";
import { waitFor } from "../wait.ts";
import type { DesktopSession } from "./session.ts";

/** The page in the app's own window, through WebKitWebDriver, which launches the app. */
export class WebView {
  private readonly url: string;

  private constructor(url: string) {
    this.url = url;
  }

  static async launch(session: DesktopSession): Promise<WebView> {
    const port = await freePort();
    const driver = `http://127.0.0.1:${port}`;
    session.daemon("env", "TAURI_WEBVIEW_AUTOMATION=true", requireProgram("WebKitWebDriver"), `--port=${port}`);
    await waitFor("WebKitWebDriver", () => send(`${driver}/status`).catch(() => undefined));
    const alwaysMatch = {
      "webkitgtk:browserOptions": { binary: builtBinary("nudge-desktop"), args: [] },
      timeouts: { implicit: 20_000 },
    };
    const { sessionId } = await command<{ sessionId: string }>(`${driver}/session`, { capabilities: { alwaysMatch } });
    return new WebView(`${driver}/session/${sessionId}`);
  }

  /** Waits for an element to exist. */
  async find(xpath: string): Promise<string> {
    const found = await command<Record<string, string>>(`${this.url}/element`, { using: "xpath", value: xpath });
    return `${this.url}/element/${Object.values(found)[0]}`;
  }

  async press(name: string): Promise<void> {
    const named = `starts-with(normalize-space(), "${name}") or starts-with(@aria-label, "${name}")`;
    await command(`${await this.find(`//*[self::button or self::a][${named}]`)}/click`, {});
  }

  /** Types into the field that has the focus. */
  async type(text: string): Promise<void> {
    const field = await command<Record<string, string>>(`${this.url}/element`, {
      using: "css selector",
      value: ":is(input, textarea):focus",
    });
    await command(`${this.url}/element/${Object.values(field)[0]}/value`, { text });
  }
}

async function command<T>(url: string, input: object): Promise<T> {
  const { status, text } = await postJson(url, input);
  if (status !== 200) throw new Error(`WebDriver refused ${JSON.stringify(input)}: ${text}`);
  return JSON.parse(text).value;
}
