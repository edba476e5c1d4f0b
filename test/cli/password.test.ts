import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CONTRACT, CONTRACT_PASSWORD, casePath, HAS_TERMINAL, onTerminal, pdfglean } from "../support/command.ts";
import { scratchFolder } from "../support/packed.ts";
import { command } from "./in-process.ts";

const FIRST_PAGE = [CONTRACT, "--pages", "1"];
const ACCENTED = "Grüße-café";

function withFile(pdf: string, contents: string | Buffer) {
  const file = join(scratchFolder(), "password.txt");
  writeFileSync(file, contents);
  return command([casePath(pdf), "--password-file", file]);
}

describe("--password-file", () => {
  test.each([
    ["a byte order mark and CRLF", `\ufeff${ACCENTED}\r\n\r\n`],
    ["a stray space", `${ACCENTED} \n`],
  ])("reads %s", async (_, contents) => {
    expect(await withFile("enc-accents-aes-256.pdf", contents)).toMatchObject({ code: 0, stderr: "" });
  });

  test("keeps the spaces around a password", async () => {
    expect(await withFile("enc-spaces.pdf", " blue  kettle \n")).toMatchObject({ code: 0, stderr: "" });
  });

  test.each([
    ["\n", "is empty"],
    [Buffer.from(ACCENTED, "latin1"), "Save it as UTF-8"],
    [Buffer.from(`\ufeff${ACCENTED}\r\n`, "utf16le"), "Save it as UTF-8"],
  ])("names what is wrong with file %#", async (contents, message) => {
    const outcome = await withFile("enc-accents-aes-256.pdf", contents);
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });
});

describe("without a terminal", () => {
  test("the environment gives the password", async () => {
    const { stdout } = await command(FIRST_PAGE, { env: { PDFGLEAN_PASSWORD: CONTRACT_PASSWORD } });
    expect(stdout).toContain("Cold Storage");
  });

  test("a missing password is named, with the ways to give one", async () => {
    const stderr = expect.stringMatching(/needs a password.*--password-file/);
    expect(await pdfglean(FIRST_PAGE)).toMatchObject({ code: 4, stdout: "", stderr });
  });

  test("a flag wins over the environment, and a wrong password is not repeated", async () => {
    const env = { PDFGLEAN_PASSWORD: CONTRACT_PASSWORD };
    const { code, stderr } = await command([...FIRST_PAGE, "--password", "marshgrass", "-v"], { env });
    expect({ code, stderr }).toEqual({ code: 4, stderr: expect.stringContaining("wrong") });
    expect(stderr).not.toContain("grass");
  });
});

describe.concurrent.runIf(HAS_TERMINAL)("on a terminal", () => {
  test("asks without echo, and again after a wrong answer", async () => {
    const { code, screen } = await onTerminal(FIRST_PAGE, { keys: ["guess1\r", `${CONTRACT_PASSWORD}x\x7f\r`] });
    expect(code).toBe(0);
    expect(screen).toMatch(/Password for .*contract\.pdf: \r\n.*wrong.*\r\nPassword for [\s\S]*Cold Storage/);
    expect(screen).not.toContain("guess1");
    expect(screen).not.toContain(CONTRACT_PASSWORD);
  });

  test.each([
    ["three wrong answers", [], ["a\r", "b\r", "c\r"], { code: 4, prompts: 3 }],
    ["Ctrl-D", [], ["\x04"], { code: 4, prompts: 1 }],
    ["Ctrl-C", [], ["abc\x03"], { code: 130, prompts: 1 }],
    ["--no-input", ["--no-input"], [], { code: 4, prompts: 0 }],
  ])("gives up on %s", async (_, flags, keys, outcome) => {
    expect(await onTerminal([...FIRST_PAGE, ...flags], { keys })).toMatchObject(outcome);
  });
});
