import { signal } from "@preact/signals";
import { type ComponentType, h, type VNode } from "preact";

export interface Closable {
  onClose: () => void;
}

/** Drawn at the root, so that it outlives the button that opened it. */
export const shownDialog = signal<VNode | null>(null);

/** Opens a dialog whose code is fetched only now, given its `import()`. */
export async function showDialog<Props extends object>(
  loading: Promise<{ default: ComponentType<Props & Closable> }>,
  props: NoInfer<Omit<Props, "onClose">>,
): Promise<void> {
  const { default: Component } = await loading.catch(() => {
    throw new Error("This could not be opened. Check that Nudge is running, then reload the page.");
  });
  const onClose = (): void => {
    if (shownDialog.value === dialog) shownDialog.value = null;
  };
  const dialog = h(Component, { ...(props as Props), onClose }) as VNode;
  shownDialog.value = dialog;
}
