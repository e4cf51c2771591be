import "./TranscriptView.css";
import { ArrowDown } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { epoch } from "../api/follow";
import type { Entry, ProblemKind } from "../api/types";
import { Button } from "../design/Button";
import { announce } from "../design/notices";
import { LoadFailure, Working } from "../design/Status";
import { EntryView } from "./EntryView";
import { Feed, joinContinued, onceEach, type Source } from "./feed";

const NEAR_BOTTOM = 24;
const LONGEST_ANNOUNCED = 600;

interface TranscriptViewProps {
  /** Fixed for the life of the component: give it a `key`. */
  source: Source;
  /** What the agent is doing, while it works. */
  activity?: string;
  /** The buttons beside a problem in the latest turn. */
  remedy?: (problem: ProblemKind) => ComponentChildren;
  /** What follows the latest turn, given its entries. */
  ending?: (turn: Entry[]) => ComponentChildren;
}

export function TranscriptView({ source, activity, remedy, ending }: TranscriptViewProps): VNode {
  const [feed] = useState(() => new Feed(source));
  useEffect(() => feed.start(), [epoch.value]);
  const { entries, hasEarlier, hasLater } = feed.held.value;
  const shown = onceEach(joinContinued(entries));
  const turnStart = shown.findLastIndex(({ kind }) => kind === "user");
  const turn = shown.slice(turnStart + 1);
  useTurnAnnouncement(turn);

  const scroller = useRef<HTMLElement>(null);
  const lastTop = useRef(0);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element?.firstElementChild) return;
    const resizes = new ResizeObserver(() => feed.following.value && element.scrollTo(0, element.scrollHeight));
    resizes.observe(element);
    resizes.observe(element.firstElementChild);
    return () => resizes.disconnect();
  }, []);

  // Growing text also moves the bottom away, so only scrolling up counts as leaving it.
  function onScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    if (scrollHeight - scrollTop - clientHeight < NEAR_BOTTOM) feed.following.value = !hasLater;
    else if (scrollTop < lastTop.current) feed.following.value = false;
    lastTop.current = scrollTop;
  }

  async function showEarlier(): Promise<void> {
    const anchor = scroller.current?.querySelector(".transcript-entry");
    await feed.loadEarlier();
    requestAnimationFrame(() => anchor?.scrollIntoView({ block: "nearest" }));
  }

  async function showLatest(): Promise<void> {
    feed.following.value = true;
    if (hasLater) await feed.refresh("latest");
    scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }

  return (
    <div class="transcript">
      <section
        ref={scroller}
        class="transcript-scroller"
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari scrolls by keyboard only what can take the focus.
        tabIndex={0}
        onScroll={(event) => onScroll(event.currentTarget)}
      >
        <div class="transcript-entries stack">
          {hasEarlier && (
            <Button look="quiet" small onPress={showEarlier}>
              Show earlier
            </Button>
          )}
          {shown.map((entry, position) => (
            <div key={entry.index} class="transcript-entry">
              <EntryView entry={entry} feed={feed} remedy={position > turnStart ? remedy : undefined} />
            </div>
          ))}
          {activity && !hasLater && <Working text={activity} />}
          {!hasLater && ending?.(turn)}
          <LoadFailure error={feed.error.value} reload={() => feed.refresh("changes")} />
        </div>
      </section>
      {!feed.following.value && (
        <div class="transcript-jump">
          <Button small icon={ArrowDown} onPress={showLatest}>
            Jump to latest
          </Button>
        </div>
      )}
    </div>
  );
}

/** A screen reader hears the reply once, when a turn that was seen running ends, not every chunk of it. */
function useTurnAnnouncement(turn: Entry[]): void {
  const last = turn.at(-1);
  const end = last?.kind === "turnEnd" ? last.at : undefined;
  const opened = useRef(Date.now());
  useEffect(() => {
    const reply = turn.findLast((entry) => entry.kind === "agent" || entry.kind === "notice");
    if (end && reply && Date.parse(end) > opened.current) announce(reply.text.slice(0, LONGEST_ANNOUNCED));
  }, [end]);
}
