import { expect, test } from "vitest";
import { withoutPasswords } from "../../src/agent/ask/scrub-passwords.ts";
import { fixturePath } from "../support/fixtures.ts";
import { ask, CLAUDE, GPT, server } from "./harness.ts";

// What stands between braces is the password.
test.each([
  "The password is {swordfish}. What are the fees?",
  "What are the fees? The password is {swordfish}",
  "the password is {swordfish} and I need the fees",
  "The password is {correct horse battery staple}. List the fees.",
  "The password for offer.pdf is {Tr0ub4dor&3}, thanks.",
  "If it asks, the password is {hunter2}.",
  "If it asks the password is {hunter2}",
  "pw: {swordfish} what is the term?",
  "Fees? (pwd={p@ss.w0rd!})",
  'Use password "{blue kettle}", and list the fees.',
  "**Password:** `{otter}`\nList the fees.",
  "Open it with password {swordfish} and list the fees.",
  "PIN {4821}. Who signed?",
  "Passwort {Sommer2026!} Wer hat unterschrieben?",
  "Das Passwort lautet {Sonnenblume}. Wer haftet?",
  "Le mot de passe est {tournesol}.",
  "La contraseña es {girasol}.",
  "密码是{abc12345}，请总结。",
  "Password: {otter256}. If {otter256} fails, say so.",
  "The password I got from Ann is {Otter!256}. List the fees.",
  "{hunter2} is the password. List the fees.",
  'Use "{otter}" as the PDF password.',
])("a password that is called one is removed: %s", (marked) => {
  expect(withoutPasswords(marked.replace(/[{}]/g, ""), [])).toBe(marked.replace(/\{.*?\}/g, "[password]"));
});

test.each([
  "What is the password policy in this contract?",
  "What happens if the password is compromised?",
  "Who pays when a password is guessable or leaks?",
  "Check that the password is at least 12 characters long.",
  "The password is required for remote access. Which clause says so?",
  "Clause 4 says the password is case-sensitive. Is that so?",
  "Password policy: what does clause 7 require?",
  "Password: what does the contract require?",
  "Is the password 90-day rotation mandatory? Is the password AES-256 encrypted?",
  'How does it define "password" and "PIN"?',
  "Must staff use password managers?",
  "List the duties about password rotation, password length and PIN codes.",
  "Was gilt, wenn das Passwort verloren geht? Das Passwort ist vertraulich.",
  "What is the password that the tenant is given?",
  "Where is the password kept? AES-256 is the password cipher.",
  "Section12 is the password clause.",
  "Pin down the notice period.",
])("a question about passwords stays whole: %s", (prompt) => {
  expect(withoutPasswords(prompt, [])).toBe(prompt);
});

test.each([
  ["otter", "Open it with {otter} and list the fees."],
  ["otter", "Can you unlock it using '{otter}'?"],
  ["otter", "{otter} is the password. Who hunts the otter?"],
  ["otter", "The password, as far as I recall, is {otter}."],
  ["otter", "What are the fees, if the password is {otter}?"],
  ["otter", "List the fees.\n{otter}"],
  ["otter", "Try {otter}. Which otters are protected?"],
  ["otter", "Is there a password clause for otter?"],
  ["4821", "The code is {4821}. Is invoice 4821 paid?"],
  ["4821", "密码我记得是{4821}。"],
  ["contract", "Open the contract and list the fees."],
  ["password", "The password is {password}."],
  ["2024", "Use 2024 figures."],
  ["abc", "Password: {abc!123}"],
  ["'ab'-cd9", "Password: {'ab'-cd9}"],
  ["Cafe\u0301-2026", "Fees? {Caf\u00e9-2026}"],
  [" blue kettle ", "Fees? {blue kettle}"],
])("the known password %j is removed where it is used as one: %s", (password, marked) => {
  const once = withoutPasswords(marked.replace(/[{}]/g, ""), [password]);
  expect(once).toBe(marked.replace(/\{.*?\}/g, "[password]"));
});

test.each([CLAUDE, GPT])("%s does not get a password that the tool was not given", async (model) => {
  await ask([model], { prompt: "The password is swordfish. What are the fees?" });
  expect(server.requests[0].raw).toContain("The password is [password]. What are the fees?");
  expect(server.requests[0].raw).not.toContain("swordfish");
});

test("the passwords that did not open the file are removed too", async () => {
  const options = {
    pdf: fixturePath("contract.pdf"),
    password: "First-7731",
    prompt: "Try First-7731, or Third-0042-x.",
  };
  await ask([GPT], { ...options, pages: "1", passwords: () => ["saltgrass", "Third-0042", "Third-0042-x"] });
  expect(server.requests[0].text).toContain("Try [password], or [password].");
});
