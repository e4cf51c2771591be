import "./Rows.css";
import type { ComponentChildren, VNode } from "preact";
import type { Paged } from "../api/usePages";
import { Button } from "./Button";
import { Spinner } from "./Spinner";
import { LoadFailure } from "./Status";

interface RowsProps {
  paged: Paged<unknown>;
  /** Shown when the list has loaded and has no rows. */
  empty: ComponentChildren;
  children: VNode[];
}

/** A paged list, in each state that it can be in. */
export function Rows({ paged, empty, children }: RowsProps): VNode {
  return (
    <div class="stack">
      <LoadFailure {...paged} />
      {!paged.value && !paged.error && (
        <p class="row soft">
          <Spinner /> Loading…
        </p>
      )}
      {children.length > 0 ? <ul class="rows">{children}</ul> : paged.value && empty}
      {paged.showMore && (
        <Button look="quiet" onPress={paged.showMore}>
          Show more
        </Button>
      )}
    </div>
  );
}
