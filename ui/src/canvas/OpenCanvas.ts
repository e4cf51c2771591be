import { signal } from "@preact/signals";
import { allPages } from "../api/allPages";
import { call, messageOf } from "../api/client";
import type { CanvasNode, CreateCanvasNode, UpdateCanvasNode } from "../api/types";
import type { Box } from "./view/geometry";

/**
 * The nodes of the canvas on screen. A node's place has no revision to tell old from new,
 * so calls go one at a time: the latest answer is then the truth.
 */
export class OpenCanvas {
  readonly error = signal<string | undefined>(undefined);
  private readonly saved = signal<CanvasNode[] | undefined>(undefined);
  /** Changes that show already and are not saved yet: a new place, or null for a removal. */
  private readonly unsaved = signal<Record<string, Box | null | undefined>>({});
  private lastCall: Promise<unknown> = Promise.resolve();
  private readIsWaiting = false;

  constructor(readonly id: string) {}

  get isLoaded(): boolean {
    return this.saved.value !== undefined;
  }

  get nodes(): CanvasNode[] {
    return (this.saved.value ?? []).flatMap((node) => {
      const change = this.unsaved.value[node.id];
      return change === null ? [] : [change ? { ...node, ...change } : node];
    });
  }

  async read(): Promise<void> {
    if (this.readIsWaiting) return;
    this.readIsWaiting = true;
    await this.inTurn(async () => {
      this.readIsWaiting = false;
      try {
        const pages = await allPages((paging) => call("get_canvas", { canvasId: this.id, ...paging }));
        this.saved.value = pages.flatMap(({ nodes }) => nodes);
        this.error.value = undefined;
      } catch (error) {
        this.error.value = messageOf(error);
      }
    });
  }

  add(input: Omit<CreateCanvasNode, "canvasId">): Promise<CanvasNode> {
    return this.inTurn(async () => {
      const { node } = await call("create_canvas_node", { canvasId: this.id, ...input });
      this.saved.value = [...(this.saved.value ?? []), node];
      return node;
    });
  }

  edit(input: UpdateCanvasNode): Promise<void> {
    return this.inTurn(() => this.update(input));
  }

  place(nodeId: string, box: Box): Promise<void> {
    return this.showAtOnce(nodeId, box, async () => {
      // A held arrow key asks faster than the server answers; only the last place matters.
      if (this.unsaved.value[nodeId] === box) await this.update({ nodeId, ...box });
    });
  }

  /** Returns the node with all its content. */
  remove(nodeId: string): Promise<CanvasNode> {
    return this.showAtOnce(nodeId, null, async () => {
      const { node } = await call("delete_canvas_node", { nodeId });
      this.saved.value = this.saved.value?.filter(({ id }) => id !== nodeId);
      return node;
    });
  }

  private async update(input: UpdateCanvasNode): Promise<void> {
    const { node } = await call("update_canvas_node", input);
    this.saved.value = this.saved.value?.map((known) => (known.id === node.id ? node : known));
  }

  private showAtOnce<Result>(nodeId: string, change: Box | null, save: () => Promise<Result>): Promise<Result> {
    this.unsaved.value = { ...this.unsaved.value, [nodeId]: change };
    return this.inTurn(save).finally(() => {
      const { [nodeId]: latest, ...others } = this.unsaved.value;
      if (latest === change) this.unsaved.value = others;
    });
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.lastCall.then(task, task);
    this.lastCall = result;
    return result;
  }
}
