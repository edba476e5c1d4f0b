import { expect, test } from "vitest";
import { renderInlineImages, resolveInlineImageProtocol } from "../../src/entries/index.ts";

const terminal = { isTTY: true, columns: 60, write() {} };

function show(mode: "kitty" | "iterm", data: Uint8Array, isTTY = true) {
  let written = "";
  const stdout = { ...terminal, isTTY, write: (chunk: string | Uint8Array) => (written += chunk) };
  const result = renderInlineImages({ images: [{ data, name: "é.png", label: "a\x1b[2J" }], mode, env: {}, stdout });
  return { ...result, written: written.replaceAll("\x1b", "^").replaceAll("\x07", "!") };
}

test.each([
  [{ TERM: "xterm-kitty" }, "kitty"],
  [{ TERM_PROGRAM: "ghostty" }, "kitty"],
  [{ KONSOLE_VERSION: "230804" }, "kitty"],
  [{ TERM_PROGRAM: "iTerm.app" }, "iterm"],
  [{ TERM_PROGRAM: "WezTerm", KITTY_WINDOW_ID: "1" }, "iterm"],
  [{ TERM: "xterm-256color" }, "none"],
])("%j speaks %s", (env, protocol) => {
  expect(resolveInlineImageProtocol({ mode: "auto", env, stdout: terminal })).toBe(protocol);
});

test("nothing is written to a pipe", () => {
  expect(show("kitty", new Uint8Array(3), false)).toEqual({ rendered: 0, protocol: "none", written: "" });
});

test.each([3072, 7000])("kitty gets %i bytes in chunks, of which only the last says that it is the last", (length) => {
  const data = Uint8Array.from({ length }, (_, index) => index % 251);
  const chunks = [...show("kitty", data).written.matchAll(/\^_G(.*?)m=(\d);(.*?)\^\\/g)];
  expect(chunks[0][1]).toBe("a=T,f=100,q=2,c=60,");
  expect(chunks.map(([, , more]) => more).join("")).toMatch(/^1*0$/);
  expect(Math.max(...chunks.map(([, , , payload]) => payload.length))).toBe(4096);
  expect(chunks.map(([, , , payload]) => payload).join("")).toBe(Buffer.from(data).toString("base64"));
});

test("iTerm gets one sequence, under a label that cannot steer the terminal", () => {
  expect(show("iterm", Uint8Array.of(1, 2, 3))).toEqual({
    rendered: 1,
    protocol: "iterm",
    written: "a\ufffd[2J\n^]1337;File=name=w6kucG5n;size=3;width=60;inline=1:AQID!\n",
  });
});
