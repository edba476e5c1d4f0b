import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/core/limits.ts";
import { readPage } from "../../src/engine/pipeline/page-stage.ts";
import { toSettings } from "../../src/engine/pipeline/settings.ts";
import { packLines, unpackLines } from "../../src/engine/pool/packed-lines.ts";
import { EngineDocument } from "../../src/pdfium/document.ts";
import { runtime } from "../../src/runtime/node.ts";
import { fixture } from "../support/fixtures.ts";

const never = () => {};

test.each(["cases/table-ruled", "cases/sideways-text", "cases/rotated-pages", "words/vertical-chromium"])(
  "the readings of %s cross threads whole",
  async (name) => {
    const source = { module: await runtime.loadWasm(), limits: DEFAULT_LIMITS, password: "" };
    const document = new EngineDocument({ ...source, bytes: fixture(`${name}.pdf`) }, never);
    for (let page = 1; page <= document.info.pageCount; page++) {
      const reading = readPage(document, page, toSettings({}), never);
      const whole = structuredClone(reading);
      const lines = packLines(reading);
      expect(reading).not.toEqual(whole);
      expect(unpackLines(structuredClone(reading), lines)).toStrictEqual(whole);
    }
    document.close();
  },
);
