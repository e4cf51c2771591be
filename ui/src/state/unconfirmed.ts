import { signal } from "@preact/signals";

/** Changes that show already and that the server has not answered yet. */
export class Unconfirmed<Item> {
  private readonly changes = signal<{ id: string; fields: Partial<Item> }[]>([]);

  /** The items as the user should see them. */
  over(confirmed: ReadonlyMap<string, Item>): ReadonlyMap<string, Item> {
    if (this.changes.value.length === 0) return confirmed;
    const shown = new Map(confirmed);
    for (const { id, fields } of this.changes.value) {
      const item = shown.get(id);
      if (item) shown.set(id, { ...item, ...fields });
    }
    return shown;
  }

  /** Shows the fields until `saving` is over, whichever way it ends. */
  async show(id: string, fields: Partial<Item>, saving: Promise<unknown>): Promise<void> {
    const change = { id, fields };
    this.changes.value = [...this.changes.value, change];
    try {
      await saving;
    } finally {
      this.changes.value = this.changes.value.filter((other) => other !== change);
    }
  }
}
