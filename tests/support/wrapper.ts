/** A shell script that runs the command in its place. */
export function wrapper(command: string[]): string {
  return `#!/bin/sh\nexec ${command.map((word) => `'${word}'`).join(" ")}\n`;
}
