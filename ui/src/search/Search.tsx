import { Search as SearchIcon } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../design/Button";
import { openDialogs } from "../design/Dialog";
import { SearchDialog } from "./SearchDialog";

/** The button, and the key, that open the search. */
export function Search(): VNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    function openOnSlash(event: KeyboardEvent): void {
      if (event.key !== "/" || event.metaKey || event.ctrlKey || openDialogs.value.length > 0) return;
      if ((event.target as Element).closest("input, textarea, select, [contenteditable]")) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener("keydown", openOnSlash);
    return () => removeEventListener("keydown", openOnSlash);
  }, []);
  return (
    <>
      <Button
        look="quiet"
        icon={SearchIcon}
        label="Search"
        aria-haspopup="dialog"
        aria-keyshortcuts="/"
        onPress={() => setOpen(true)}
      >
        <span class="when-roomy">
          Search <kbd>/</kbd>
        </span>
      </Button>
      {open && <SearchDialog onClose={() => setOpen(false)} />}
    </>
  );
}
