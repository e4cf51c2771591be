import { call } from "../api/client";
import type { Card } from "../api/types";
import { useLoad } from "../api/useLoad";
import { cards } from "../state/cards";

/** A card that the page may not have heard of, as a filter can hide it. */
export function useCard(cardId: string): Card | undefined {
  const known = cards.value.get(cardId);
  const { value } = useLoad(async () => known ?? (await call("get_card", { cardId })).card, [cardId]);
  return known ?? value;
}
