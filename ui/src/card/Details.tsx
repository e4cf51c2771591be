import { CornerLeftUp } from "lucide-preact";
import type { VNode } from "preact";
import { call } from "../api/client";
import type { Board, Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Callout, LoadFailure } from "../design/Status";
import { CardJobs } from "../jobs/CardJobs";
import { AutoStartNotice } from "../schedule/AutoStart";
import { cardPath } from "../state/boards";
import { cards, dismissProposal, updateCard } from "../state/cards";
import { loadJobsOf } from "../state/jobs";
import { Actions } from "./Actions";
import { Activity } from "./Activity";
import { Comments } from "./Comments";
import { Description } from "./Description";
import type { CardFields } from "./fields";
import { Properties } from "./Properties";
import { Subtasks } from "./Subtasks";
import { useDescription } from "./useDescription";

interface DetailsProps {
  board: Board;
  card: Card;
  /** The card as it was last read in full. */
  read: Card;
  leave: () => void;
}

export function Details({ board, card, read, leave }: DetailsProps): VNode {
  const loadingJobs = useLoad(() => loadJobsOf(card.id), []);
  const description = useDescription(read);
  // The agent must get the description that the user sees, even if they did not press Save.
  const prepare = async (): Promise<string | undefined> => ((await description.save()) ? card.id : undefined);
  return (
    <>
      {card.parentCardId && <ParentLink boardId={board.id} cardId={card.parentCardId} />}
      <Actions board={board} card={card} prepare={prepare} leave={leave} />
      {card.proposedBy && (
        <Callout tone="accent" text={`${card.proposedBy} suggests giving this card to an agent.`}>
          <Button small onPress={() => dismissProposal(card.id)}>
            No thanks
          </Button>
        </Callout>
      )}
      <AutoStartNotice card={card} />
      <Properties
        board={board}
        card={card}
        completed={card.completed}
        onChange={(fields) => saveFields(card.id, fields)}
      />
      <Description state={description} checklist={card.checklist} />
      <LoadFailure {...loadingJobs} />
      <CardJobs cardId={card.id} />
      {!card.parentCardId && <Subtasks card={card} />}
      <Comments cardId={card.id} members={board.members} />
      <Activity card={card} />
    </>
  );
}

function saveFields(cardId: string, { priority, dueDate, ...ids }: Partial<CardFields>): Promise<void> {
  const cleared = (value?: string | null): string | undefined => (value === null ? "none" : value);
  return updateCard(cardId, { ...ids, priority: cleared(priority), dueDate: cleared(dueDate) });
}

function ParentLink({ boardId, cardId }: { boardId: string; cardId: string }): VNode {
  const loading = useLoad(() => call("get_card", { cardId }), [cardId]);
  const parent = cards.value.get(cardId) ?? loading.value?.card;
  return (
    <a class="card-parent row" href={cardPath(boardId, cardId)}>
      <CornerLeftUp />
      <span class="one-line">Subtask of {parent?.title ?? "another card"}</span>
    </a>
  );
}
