import { Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Imported, ImportedBoard } from "../api/types";
import { Button } from "../design/Button";
import { formatCount } from "../design/format";
import { Callout } from "../design/Status";
import { boardPath } from "../state/boards";
import { chooseFile, type ImportStep, importPreviewed, importStep, preview } from "./importing";
import { Topic } from "./Topic";

export function Import(): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const step = importStep.value;

  function onChosen(input: HTMLInputElement): void {
    const file = input.files?.[0];
    // Otherwise choosing the same file again, after correcting it, would do nothing.
    input.value = "";
    if (file) void chooseFile(file);
  }

  return (
    <Topic
      title="Import"
      text="Make new boards from a Trello JSON export, a CSV file or a Nudge export. You see a preview first."
    >
      <div>
        <Button icon={Upload} disabled={step.at === "working"} onPress={() => picker.current?.click()}>
          Choose a file
        </Button>
        <input
          ref={picker}
          hidden
          type="file"
          accept=".json,.csv,.tsv,.txt"
          onChange={(event) => onChosen(event.currentTarget)}
        />
      </div>
      <div class="stack" aria-live="polite">
        <Step step={step} />
      </div>
    </Topic>
  );
}

function Step({ step }: { step: ImportStep }): VNode | null {
  switch (step.at) {
    case "start":
      return null;
    case "working":
      return (
        <label>
          {step.text}
          <progress />
        </label>
      );
    case "refused":
      return <Callout tone="bad" text={step.text} />;
    case "dates":
      return (
        <Callout tone="accent" text={`The dates in ${step.file.fileName} can be read two ways. What is 03/04?`}>
          <Button small onPress={() => preview(step.file, "dayFirst")}>
            Day first: 3 April
          </Button>
          <Button small onPress={() => preview(step.file, "monthFirst")}>
            Month first: March 4
          </Button>
        </Callout>
      );
    case "preview":
      return (
        <>
          {step.result.boards.map((board, index) => (
            <BoardPreview key={index} board={board} />
          ))}
          <LeftOut title="Not everything will come along:" result={step.result} />
          {step.refusal && <Callout tone="bad" text={step.refusal} />}
          <div class="row">
            <Button look="primary" onPress={() => importPreviewed(step.file, step.result)}>
              Import {formatCount(countCards(step.result.boards), "card")}
            </Button>
            <Button look="quiet" onPress={() => (importStep.value = { at: "start" })}>
              Cancel
            </Button>
          </div>
        </>
      );
    case "done":
      return (
        <>
          <Callout tone="good" text={`Imported ${formatCount(countCards(step.result.boards), "card")}.`}>
            {step.result.boards.map(({ id, title }) => (
              <a key={id} class="button" data-look="plain" data-small href={boardPath(id ?? "")}>
                <span class="one-line">Open {title}</span>
              </a>
            ))}
          </Callout>
          <LeftOut title="Not everything came along:" result={step.result} />
        </>
      );
  }
}

function countCards(boards: ImportedBoard[]): number {
  return boards.flatMap(({ lists }) => lists).reduce((sum, { cards }) => sum + cards, 0);
}

function BoardPreview({ board }: { board: ImportedBoard }): VNode {
  const counts = [
    formatCount(board.lists.length, "list"),
    formatCount(countCards([board]), "card"),
    board.labels && formatCount(board.labels, "label"),
    board.comments && formatCount(board.comments, "comment"),
    board.canvases && (board.canvases === 1 ? "1 canvas" : `${board.canvases} canvases`),
  ];
  return (
    <div class="stack">
      <div>
        <h3>{board.title}</h3>
        <p class="soft">{counts.filter(Boolean).join(" · ")}</p>
      </div>
      <ul class="settings-rows">
        {board.lists.map(({ title, cards, firstTitles }, index) => (
          <li key={index} class="row">
            <div class="grow">
              <p>{title}</p>
              <p class="soft one-line">{firstTitles.join(", ")}</p>
            </div>
            <span class="soft">{formatCount(cards, "card")}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function LeftOut({ title, result }: { title: string; result: Imported }): VNode | null {
  if (result.leftOut.length === 0) return null;
  return (
    <Callout tone="warn" text={title}>
      <ul class="settings-bullets">
        {result.leftOut.map((sentence, index) => (
          <li key={index}>{sentence}</li>
        ))}
      </ul>
    </Callout>
  );
}
