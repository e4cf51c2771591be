import { Download } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { ExportFormat } from "../api/types";
import { Button } from "../design/Button";
import { saveFile } from "../design/saveFile";
import { Topic } from "./Topic";

const MEDIA_TYPES: Record<ExportFormat, string> = { json: "application/json", csv: "text/csv" };

export function Export(): VNode {
  return (
    <Topic
      title="Export"
      text="Take all your boards with you. JSON imports back whole; CSV opens in a spreadsheet. The trash and agents’ jobs are only in backups."
    >
      <div class="row wrap">
        <Button icon={Download} onPress={() => download("json")}>
          Download JSON
        </Button>
        <Button icon={Download} onPress={() => download("csv")}>
          Download CSV
        </Button>
      </div>
    </Topic>
  );
}

async function download(format: ExportFormat): Promise<void> {
  const { fileName, content } = await call("export_boards", { format });
  saveFile(fileName, new Blob([content], { type: MEDIA_TYPES[format] }));
}
