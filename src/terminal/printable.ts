import { everywhere } from "../core/pattern.ts";

/** What a terminal may obey: every control character but the tab and the line feed. */
const CONTROLS = everywhere`[^\P{Cc}\t\n]`;

export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(CONTROLS.regExp, "\ufffd");
}

/** Loses nothing: the controls that `JSON.stringify` leaves bare are escaped as well. */
export function printableJson(value: unknown, indent: number = 2): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(CONTROLS.regExp, escaped);
}
