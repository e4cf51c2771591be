// A day is YYYY-MM-DD and the same everywhere, so it is read and written as UTC. Only "today" is local.

const DAY_MILLISECONDS = 86_400_000;
const thisYear = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone: "UTC" });
const otherYear = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const NEAR_DAYS: Record<number, string> = { [-1]: "Yesterday", 0: "Today", 1: "Tomorrow" };

export function isDay(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

export function dayFromToday(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days)).toISOString().slice(0, 10);
}

/** Negative for a day that has passed. */
export function daysUntil(day: string): number {
  return (Date.parse(day) - Date.parse(dayFromToday(0))) / DAY_MILLISECONDS;
}

export function formatDay(day: string): string {
  const format = day.startsWith(`${new Date().getFullYear()}-`) ? thisYear : otherYear;
  return NEAR_DAYS[daysUntil(day)] ?? format.format(Date.parse(day));
}
