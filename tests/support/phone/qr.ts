import { stripVTControlCharacters } from "node:util";
import jsqr from "jsqr";
import { PNG } from "pngjs";

/** What a camera would read off this picture. */
export function scanPicture(png: Buffer): string | undefined {
  const { data, width, height } = PNG.sync.read(png);
  return jsqr(new Uint8ClampedArray(data), width, height, { inversionAttempts: "dontInvert" })?.data;
}

/** The same for a terminal, where each character is two squares, one above the other. */
export function scanTerminal(output: string): string | undefined {
  const SCALE = 4;
  const lines = stripVTControlCharacters(output)
    .split("\n")
    .filter((line) => /^[ ▀▄█]+$/.test(line));
  if (lines.length === 0) return undefined;
  const width = Math.max(...lines.map((line) => line.length)) * SCALE;
  const height = lines.length * 2 * SCALE;
  const pixels = new Uint8ClampedArray(width * height * 4).map((_, at) => {
    const [column, row] = [(at >> 2) % width, (at >> 2) / width].map((pixel) => Math.floor(pixel / SCALE));
    return (row % 2 ? "▄█" : "▀█").includes(lines[row >> 1][column]) ? 0 : 255;
  });
  return jsqr(pixels, width, height)?.data;
}
