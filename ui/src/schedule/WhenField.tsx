import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/client";
import { useLoad } from "../api/useLoad";
import { Button } from "../design/Button";
import { LineField } from "../design/LineField";
import { zoneName } from "./timeZone";

const EXAMPLES = ["tomorrow at 9", "every weekday at 8:30", "every Monday at 9"];
const PAUSE_MILLISECONDS = 200;

interface WhenFieldProps {
  when: string;
  timeZone: string;
  onInput: (when: string) => void;
}

/** A time in plain words, with what Nudge makes of them. */
export function WhenField({ when, timeZone, onInput }: WhenFieldProps): VNode {
  const [settled, setSettled] = useState(when);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(when.trim()), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [when]);
  const { value: preview, error } = useLoad(
    async () => (settled ? call("preview_schedule", { when: settled, timeZone }) : undefined),
    [settled, timeZone],
  );
  const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "short", timeZone });
  return (
    <div class="stack">
      <LineField label="When, in your own words" value={when} onInput={onInput} />
      <div class="row wrap">
        {EXAMPLES.map((example) => (
          <Button key={example} small look="tinted" onPress={() => onInput(example)}>
            {example}
          </Button>
        ))}
      </div>
      <div class="next-times" role="status" aria-label="Next times">
        {error && <p>{error}</p>}
        {!error && !preview && <p class="soft">The next times show here as you type.</p>}
        {!error && preview && (
          <>
            <p>
              <strong>{preview.when}</strong> <span class="soft">{zoneName(timeZone)} time</span>
            </p>
            <ol class="soft">
              {preview.times.map((time) => (
                <li key={time}>{moment.format(new Date(time))}</li>
              ))}
            </ol>
          </>
        )}
      </div>
    </div>
  );
}
