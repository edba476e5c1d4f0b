import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { extractPdf, PdfPasswordError, PdfSecurityError } from "../src/entries/index.ts";

const LONG = "0123456789".repeat(15);
const CIPHERS = ["rc4-40", "rc4-128", "aes-128", "aes-256-r5", "aes-256"];

const read = (name: string, password?: string) =>
  extractPdf(join(import.meta.dirname, `../fixtures/passwords/${name}.pdf`), { password, mode: "text" });
const OPENED = { encrypted: true, text: expect.stringContaining("The vault code is 4471."), warnings: [] };

describe.each(CIPHERS)("%s", (cipher) => {
  test.each(["user-key", "owner-key"])("opens with %s", async (password) => {
    expect(await read(cipher, password)).toMatchObject(OPENED);
  });

  test.each([
    [undefined, "needed"],
    ["", "needed"],
    ["USER-KEY", "wrong"],
    ["user-key ", "wrong"],
    ["user-key\0more", "wrong"],
  ])("with %j, the password is %s", async (password, reason) => {
    const error = await read(cipher, password).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PdfPasswordError);
    expect(error).toMatchObject({ code: "password", reason });
    expect(error.stack).not.toMatch(/user-key/i);
  });
});

describe.each(["rc4-128", "aes-128", "aes-256"])("%s with an empty user password", (cipher) => {
  test.each([undefined, "", "owner-key", "meant for another file"])("opens with %j", async (password) => {
    expect(await read(`empty-${cipher}`, password)).toMatchObject(OPENED);
  });
});

test.each([
  ["accents", "accented-rc4-128", "Grüße-café"],
  ["accents", "accented-aes-256", "Grüße-café"],
  ["an accented owner password", "accented-rc4-128", "Maître-clé"],
  ["an accented owner password", "accented-aes-256", "Maître-clé"],
  ["accents typed decomposed", "accented-rc4-128", "Grüße-café".normalize("NFD")],
  ["accents typed decomposed", "accented-aes-256", "Grüße-café".normalize("NFD")],
  ["accents that the writer left decomposed", "decomposed-aes-256", "Grüße-café"],
  ["a letter of PDFDocEncoding outside Latin-1", "euro-aes-128", "prix-50€"],
  ["letters that the writer hashed as UTF-8", "utf8-aes-128", "пароль"],
  ["what SASLprep maps", "saslprep-aes-256", "o\ufb03ce\u00a0\u2168 k\u00adey"],
  ["more than 32 bytes", "long-aes-128", LONG],
  ["more than 127 bytes", "long-aes-256", LONG],
  ["a letter across the 127th byte", "long-accented-aes-256", "é".repeat(80)],
])("a password with %s opens %s", async (_, name, password) => {
  expect(await read(name, password)).toMatchObject(OPENED);
});

test.each([
  ["accented-aes-256", "Gruße-cafe"],
  ["euro-aes-128", "prix-50"],
  ["long-aes-256", LONG.slice(0, 126)],
])("%s stays shut to a near miss", async (name, password) => {
  await expect(read(name, password)).rejects.toMatchObject({ reason: "wrong" });
});

describe.each(["unknown-handler", "mixed-crypt-filters"])("%s", (name) => {
  test.each([undefined, "user-key"])("is named as an unsupported encryption, with password %j", async (password) => {
    const error = await read(name, password).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PdfSecurityError);
    expect(error.message).toContain("encryption");
  });
});
