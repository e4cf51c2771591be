import type { FrameLocator, Locator, Page } from "@playwright/test";
import type { CanvasNode, CreateCanvasNode } from "../../ui/src/api/types.ts";
import type { Nudge } from "../support/nudge.ts";
import { test as base, button, expect, region } from "./screen.ts";

/** One canvas, open in the page. */
export class CanvasScreen {
  readonly page: Page;
  readonly nudge: Nudge;
  readonly id: string;
  readonly area: Locator;

  constructor(page: Page, nudge: Nudge, id: string) {
    this.page = page;
    this.nudge = nudge;
    this.id = id;
    this.area = region(page, "Canvas");
  }

  node(title: string): Locator {
    return this.area.getByRole("article", { name: title, exact: true });
  }

  /** The document of an HTML node, inside its shell. */
  inside(title: string): FrameLocator {
    return this.node(title).frameLocator("iframe").frameLocator("iframe");
  }

  /** Adds a node from outside the page, and waits until it shows. */
  async put(title: string, fields: Partial<CreateCanvasNode> = {}): Promise<CanvasNode> {
    const usual = { kind: "note" as const, content: "Text", x: 40, y: 80, width: 300, height: 240 };
    const { node } = await this.nudge.call("create_canvas_node", { canvasId: this.id, title, ...usual, ...fields });
    await expect(this.node(title)).toBeAttached();
    return node;
  }

  async saved(): Promise<CanvasNode[]> {
    return (await this.nudge.call("get_canvas", { canvasId: this.id })).nodes;
  }

  /** Fills a field of the open editor and presses Save. */
  async save(field: string, text: string): Promise<Locator> {
    const dialog = this.page.getByRole("dialog");
    const textbox = dialog.getByRole("textbox", { name: field, exact: true });
    await textbox.fill(text);
    await button(dialog, "Save").click();
    return textbox;
  }
}

export const test = base.extend<{ canvas: CanvasScreen }>({
  canvas: async ({ pairedPage, nudge }, use) => {
    const boardId = (await nudge.board()).id;
    const { id } = (await nudge.call("create_canvas", { boardId, title: "Ideas" })).canvas;
    const canvas = new CanvasScreen(pairedPage, nudge, id);
    await pairedPage.goto(`${nudge.url}/boards/${boardId}/canvases/${id}`);
    await expect(canvas.area).toBeVisible();
    await use(canvas);
  },
});
