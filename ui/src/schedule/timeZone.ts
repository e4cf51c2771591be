export const BROWSER_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Such as "America/New York". */
export function zoneName(timeZone: string): string {
  return timeZone.replaceAll("_", " ");
}
