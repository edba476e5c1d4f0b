import { expect, test } from "vitest";
import { ASCII_MEMBERS, Pattern } from "../../src/core/pattern.ts";
import { classByPatterns, classOfAscii } from "../../src/page/text/classes.ts";

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));

test.each([...Object.keys(ASCII_MEMBERS), "Cc"])("a new pattern matches the ASCII characters that %s has", (name) => {
  for (const source of [
    `^\\p{${name}}$`,
    `[^\\p{${name}}^]`,
    `[\\]\\p{${name}}-]`,
    `\\[?\\p{${name}}`,
    `\\P{${name}}`,
  ]) {
    const [ours, whole] = [new Pattern(source, "u"), new RegExp(source, "u")];
    expect(ASCII.filter((text) => ours.test(text))).toEqual(ASCII.filter((text) => whole.test(text)));
  }
});

test("a pattern that has seen only ASCII still knows the other scripts", () => {
  const word = new Pattern("^\\p{Lu}(\\p{L}+)", "u");
  expect(["Fee", "Ärger", "Цена", "fee"].map((text) => word.exec(text)?.[1])).toEqual(["ee", "rger", "ена", undefined]);
});

test("an ASCII character has the class that the patterns give it", () => {
  const codes = Array.from({ length: 0x80 }, (_, code) => code);
  expect(codes.map(classOfAscii)).toEqual(codes.map(classByPatterns));
});
