import { Shield } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../design/Button";
import { showDialog } from "../design/showDialog";

export function FolderAccessButton({ path, children }: { path: string; children: string }): VNode {
  return (
    <Button small icon={Shield} onPress={() => showDialog(import("../setup/AccessDialog"), { path })}>
      {children}
    </Button>
  );
}
