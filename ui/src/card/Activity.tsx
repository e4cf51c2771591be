import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { allPages } from "../api/allPages";
import { call } from "../api/client";
import type { Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { Disclosure } from "../design/Disclosure";
import { formatMoment } from "../design/format";
import { LoadFailure } from "../design/Status";
import { me } from "../state/me";

const SHOWN_AT_FIRST = 20;

export function Activity({ card }: { card: Card }): VNode {
  return (
    <section aria-label="Activity">
      <Disclosure summary="Activity">
        <Entries card={card} />
      </Disclosure>
    </section>
  );
}

function Entries({ card: { id: cardId, revision } }: { card: Card }): VNode {
  const [all, setAll] = useState(false);
  const loading = useLoad(async () => {
    if (all) return allPages((paging) => call("list_activity", { cardId, ...paging }));
    return [await call("list_activity", { cardId, limit: SHOWN_AT_FIRST })];
  }, [revision, all]);
  return (
    <>
      <LoadFailure {...loading} />
      <ol class="stack">
        {loading.value
          ?.flatMap((page) => page.activities)
          .map(({ id, actor, text, createdAt }) => (
            <li key={id} class="activity">
              <p class="grow">
                <strong>{actor.agent ?? actor.name}</strong>
                {actor.agent && `, for ${actor.userId === me.value.id ? "you" : actor.name},`} {text}
              </p>
              <time class="soft" dateTime={createdAt}>
                {formatMoment(createdAt)}
              </time>
            </li>
          ))}
      </ol>
      {loading.value?.at(-1)?.nextCursor && (
        <Button look="quiet" small onPress={() => setAll(true)}>
          Show all activity
        </Button>
      )}
    </>
  );
}
