import "./CardDialog.css";
import { Check, ChevronDown } from "lucide-preact";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso/router";
import { GiveToAgent } from "../agents/GiveToAgent";
import { isPending } from "../agents/JobBadge";
import { call } from "../api/client";
import type { Board, Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { MoveChoices } from "../board/MoveChoices";
import { Button } from "../design/Button";
import { Dialog } from "../design/Dialog";
import { Menu } from "../design/Menu";
import { dismissToast } from "../design/notices";
import { LoadFailure } from "../design/Status";
import { TextField } from "../design/TextField";
import { boardPath, listAt } from "../state/boards";
import { cards, moveCard, rememberCards, updateCard } from "../state/cards";
import { isOpen, jobs, loadJobsOf } from "../state/jobs";
import { Comments } from "./Comments";
import { Description, saveDescription } from "./Description";
import { JobView } from "./JobView";

export function CardDialog({ board, cardId }: { board: Board; cardId: string }): VNode {
  const { route } = useLocation();
  useEffect(() => dismissToast(cardId), []);
  const listed = cards.value.get(cardId);
  // Lists and live changes carry no description, so each new revision is read in full.
  const full = useLoad(async () => {
    const { card } = await call("get_card", { cardId });
    rememberCards(card);
    return card;
  }, [listed?.revision]);
  const card = listed ?? full.value;
  const close = (): void => route(boardPath(board.id));
  return (
    <Dialog wide label={card?.title ?? "Card"} heading={card ? <Title card={card} /> : <h2>Card</h2>} onClose={close}>
      <LoadFailure {...full} />
      {card && (
        <Details board={board} card={card} description={card.description ?? full.value?.description} onDone={close} />
      )}
    </Dialog>
  );
}

function Title({ card }: { card: Card }): VNode {
  const [typed, setTyped] = useState<string>();

  async function save(): Promise<void> {
    const title = typed?.trim();
    setTyped(undefined);
    if (title && title !== card.title) await updateCard(card.id, { title });
  }

  return (
    <TextField
      look="title"
      label="Title"
      value={typed ?? card.title}
      onInput={setTyped}
      onSubmit={save}
      onBlur={save}
      onEscape={typed === undefined ? undefined : () => setTyped(undefined)}
    />
  );
}

interface DetailsProps {
  board: Board;
  card: Card;
  description?: string;
  onDone: () => void;
}

function Details({ board, card, description, onDone }: DetailsProps): VNode {
  const loadingJobs = useLoad(() => loadJobsOf(card.id), []);
  const list = board.lists.find(({ id }) => id === card.listId);
  const done = list?.stage === "review" ? listAt(board, "done") : undefined;

  async function markDone(listId: string): Promise<void> {
    await moveCard(card.id, listId);
    onDone();
  }

  // The agent must get the description that the user sees, even if they did not press Save.
  async function prepare(): Promise<string> {
    await saveDescription(card.id);
    return card.id;
  }

  return (
    <>
      <div class="row wrap">
        {done && (
          <Button look="primary" icon={Check} onPress={() => markDone(done.id)}>
            Mark done
          </Button>
        )}
        {!isOpen(card.job) && <GiveToAgent look={done || card.completed ? "tinted" : "primary"} prepare={prepare} />}
        <Menu
          label={`Move to another list, now in ${list?.title}`}
          items={() => <MoveChoices board={board} card={card} />}
        >
          {list?.title} <ChevronDown />
        </Menu>
      </div>
      {description !== undefined && <Description cardId={card.id} text={description} />}
      <LoadFailure {...loadingJobs} />
      {jobs.value
        .filter(({ cardId }) => cardId === card.id)
        .map((job, index) => (
          <JobView key={job.id} job={job} latest={index === 0} pending={index === 0 && isPending(job, list?.stage)} />
        ))}
      <Comments cardId={card.id} />
    </>
  );
}
