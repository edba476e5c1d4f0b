import { deflateSync } from "node:zlib";
import { PDFDocument } from "pdf-lib";
import { expect, test } from "vitest";
import { comparePdfs, readPdf, restoreDocument } from "../../src/entries/index.ts";
import { writeRedline } from "../../src/views/compare/redline.ts";
import { CLAUSE, lines, scanOf, scribble } from "../ocr/scans.ts";
import { fixturePath } from "../support/fixtures.ts";
import { rawPdf, show, stream } from "../support/raw-pdf.ts";
import { contract, type Item, print } from "./print.ts";
import { brief, compare, engine } from "./support.ts";

const LINE = "The parties agree that";
const changesOf = async (before: Item[], after: Item[]) =>
  (await compare(print(before), print(after, { font: "F3" }))).changes;

test.each([
  ["the fee is 1,000 euros.", "the fee is 1.000 euros.", "1,000 → 1.000"],
  ["the services are due.", "the Services are due.", "services → Services"],
  ["the tenant may resign.", "the tenant may re-sign.", "resign → re-sign"],
  ["the balance is 500.", "the balance is -500.", " → -"],
  ["days 10-20 count.", "days 1020 count.", "10-20 → 1020"],
  ["it can not end.", "it cannot end.", "can not → cannot"],
  ["storage, packing or sale counts.", "storage, packing, or sale counts.", " → ,"],
])("%s is not %s", async (one, other, edit) => {
  expect(brief(await changesOf([`${LINE} ${one}`], [`${LINE} ${other}`]))).toEqual([["changed", edit]]);
});

const CLAUSES = {
  Delivery: "Goods are carried to the warehouse at the risk of the seller, who packs them for the sea.",
  Payment: "Invoices fall due after thirty days, and late sums bear interest at four percent.",
  Audit: "Once a year the buyer may inspect the books, on ten days of notice and at its own cost.",
  Warranty: "Faulty parts are replaced without charge for two years from the day of delivery, wherever they are.",
  Notices: "Letters go by registered post to the addresses above, and count as received after a week has gone by.",
};
const numbered = (titles: string[], texts = CLAUSES) =>
  titles.flatMap((title, index) => [{ heading: `${index + 1}. ${title}` }, texts[title]]);

test("a new clause is one change, and the renumbering after it another", async () => {
  const changes = await changesOf(
    numbered(["Delivery", "Payment", "Warranty", "Notices"]),
    numbered(["Delivery", "Audit", "Payment", "Warranty", "Notices"]),
  );
  expect(brief(changes)).toEqual([
    ["added", ` → 2. Audit\n${CLAUSES.Audit}`],
    ["changed", "2. … 4. → 3. … 5."],
  ]);
  expect(changes).toMatchObject([
    { after: { section: { ref: "2", title: "Audit" }, pages: [1] }, counterpart: { page: 1 } },
    { subject: "numbering", instances: { length: 3 } },
  ]);
});

test("a moved clause has only its real edits", async () => {
  const edited = { ...CLAUSES, Payment: CLAUSES.Payment.replace("four", "nine") };
  const changes = await changesOf(
    numbered(Object.keys(CLAUSES)),
    numbered(["Delivery", "Audit", "Warranty", "Notices", "Payment"], edited),
  );
  expect(changes).toMatchObject([
    { subject: "numbering" },
    {
      kind: "moved",
      before: { section: { ref: "2" } },
      after: { section: { ref: "5" } },
      edits: [{ removed: "four", added: "nine" }],
    },
  ]);
});

test("paragraphs that only gain a capital are reported once", async () => {
  const items = ["keep the books;", "pay the fees;", "mend the roof."].map(
    (text, index) => `(${"abc"[index]}) ${text}`,
  );
  const changes = await changesOf(
    items,
    items.map((text) => text.replace(/ \w/, (start) => start.toUpperCase())),
  );
  expect(changes).toMatchObject([
    { subject: "capitals", instances: [{ added: "Keep" }, { added: "Pay" }, { added: "Mend" }] },
  ]);
});

test("the regions are those of the edited words", async () => {
  const [{ before, after }] = (await compare(rawPdf([show("Pay 30 now")]), rawPdf(["", show("Pay 60 now", 200, 400)])))
    .changes;
  expect([before.pages, after.pages, after.text.slice(...after.ranges[0])]).toEqual([[1], [2], "60"]);
  expect(after.regions).toMatchObject([{ box: { left: expect.closeTo(222, -0.5), right: expect.closeTo(234, -0.5) } }]);
});

const HEAD = ["Task", "Seller", "Buyer"];
const table = (...rows: string[][]) => [{ rows: [HEAD, ["Packing", "10", "20"], ...rows, ["Storage", "10", "20"]] }];
const cells = (changes) => changes.map(({ kind, table, edits }) => [kind, table, edits]);

test("a tick that moves to the next column is a change in both", async () => {
  expect(cells(await changesOf(table(["Insurance", "X", ""]), table(["Insurance", "", "X"])))).toEqual([
    ["changed", { row: "Insurance", column: "Seller" }, [{ removed: "X", added: "" }]],
    ["changed", { row: "Insurance", column: "Buyer" }, [{ removed: "", added: "X" }]],
  ]);
});

test("a changed cell is not taken for a part of the row added under it", async () => {
  expect(
    cells(await changesOf(table(["Customs", "10", "20"]), table(["Customs", "12", "20"], ["Freight", "10", "20"]))),
  ).toEqual([
    ["changed", { row: "Customs", column: "Seller" }, [{ removed: "10", added: "12" }]],
    ["added", { row: "Freight" }, [{ removed: "", added: "Freight | 10 | 20" }]],
  ]);
});

test("a row that is read across its cells is the same row, unless its values have changed places", async () => {
  const across = (seller: string, buyer: string) =>
    [
      show("Task   Seller   Buyer", 72, 700),
      show("Packing 10 20", 72, 670),
      show(`Loading at the ${seller} ${buyer}`, 72, 640) + show("northern port", 72, 627),
      show("Storage 10 20", 72, 597),
    ].join("");
  const ruled = print(table(["Loading at the northern port", "35", "45"]));
  expect((await compare(ruled, rawPdf([across("35", "45")]))).changes).toEqual([]);
  expect((await compare(ruled, rawPdf([across("45", "35")]))).changes).not.toEqual([]);
});

test("a footer that differs is listed once, apart from the changes, without its page number", async () => {
  const printed = (account: string, size: number) =>
    print(contract(1), {
      size,
      header: "Supply Agreement",
      footer: (page, count) => `Pay to account ${account} | Page ${page} of ${count}`,
    });
  const { changes, runningText, equal } = await compare(printed("4410 2291", 12), printed("4410 7730", 10));
  expect([changes, brief(runningText), equal]).toEqual([[], [["changed", "2291 → 7730"]], false]);
});

test("the header of a version of one page is no change", async () => {
  const layout = { header: "Confidential draft", footer: (page, count) => `Page ${page} of ${count}` };
  const items = contract(2, 4).filter((item) => typeof item === "string");
  const [short, long] = [print(items, { ...layout, size: 8 }), print(items, { ...layout, size: 14 })];
  expect([(await readPdf(short)).pageCount, (await compare(short, long)).equal]).toEqual([1, true]);
});

test("footnotes and the numbers in a table of contents follow the layout", async () => {
  const titles = Object.keys(CLAUSES);
  const printed = (pageOf: (index: number) => number) => {
    const pages = [
      titles
        .map((title, index) => show(`${title} ${".".repeat(60 + pageOf(4))} ${pageOf(index)}`, 72, 700 - 20 * index))
        .join(""),
    ];
    for (const [index, title] of titles.entries()) {
      const y = 700 - 70 * index;
      const note = index === 0 ? show("1 As the rules of the port define it.", 72, 90, 8) : "";
      pages[pageOf(index) - 1] =
        (pages[pageOf(index) - 1] ?? "") +
        show(`${index + 1}. ${title}`, 72, y, 13, "F2") +
        show(CLAUSES[title], 72, y - 22, 10) +
        note;
    }
    return rawPdf(pages);
  };
  expect(
    brief(
      (
        await compare(
          printed((index) => 2 + index),
          printed((index) => 2 + Math.floor(index / 3)),
        )
      ).changes,
    ),
  ).toEqual([]);
});

test("form values, ticks, strikes and comments are changes", async () => {
  const filled = async (name: string, ticked: boolean, note: string) => {
    const strike = ticked ? "144 643.5 m 181 643.5 l S" : "";
    const content = `${show("Tenant:", 72, 700)}${show("Pets allowed", 92, 670)}${show("The deposit is", 72, 640)}${show("wholly", 146, 640)}${show("returned.", 183, 640)}${strike}`;
    const entries = `/Annots [<< /Subtype /Text /Rect [400 640 420 660] /Contents (${note}) >>]`;
    const pdf = await PDFDocument.load(rawPdf([{ content, entries }]));
    const [field, box] = [pdf.getForm().createTextField("name"), pdf.getForm().createCheckBox("pets")];
    field.setText(name);
    field.addToPage(pdf.getPage(0), { x: 120, y: 695, width: 150, height: 16 });
    box.addToPage(pdf.getPage(0), { x: 72, y: 668, width: 12, height: 12 });
    if (ticked) box.check();
    return pdf.save();
  };
  const { changes } = await compare(
    await filled("Northgate", false, "Ask the agent first"),
    await filled("Southgate", true, "Ask the owner first"),
  );
  expect(changes.flatMap(({ subject, edits }) => edits.map(({ removed, added }) => [subject, removed, added]))).toEqual(
    [
      ["text", "Northgate", "Southgate"],
      ["text", "[ ]", "[x]"],
      ["text", "wholly", "~~wholly~~"],
      ["comment", "agent", "owner"],
    ],
  );
});

test("a picture that differs is a change, and one that stands elsewhere is none", async () => {
  const pictured = (step: number, y: number) => {
    const pixels = Buffer.from(Array.from({ length: 64 * 64 }, (_, at) => (at * step) % 251));
    const image = stream(pixels, "/Subtype /Image /Width 64 /Height 64 /ColorSpace /DeviceGray /BitsPerComponent 8");
    const content = `${Object.values(CLAUSES)
      .map((text, line) => show(text, 72, 720 - 14 * line, 10))
      .join("")} q 160 0 0 160 72 ${y} cm /I Do Q`;
    return rawPdf([{ content, resources: "/XObject << /I 1 0 R >>" }], { objects: [image] });
  };
  expect((await compare(pictured(3, 400), pictured(3, 200))).changes).toEqual([]);
  expect((await compare(pictured(3, 400), pictured(7, 400))).changes).toMatchObject([
    { kind: "changed", subject: "figure" },
  ]);
});

test.each([
  ["DeviceGray", 1],
  ["DeviceCMYK", 4],
])("a picture in %s that is only compressed anew is no change, and one sample of it is", async (space, channels) => {
  const row = 64 * channels;
  const samples = Buffer.from(Array.from({ length: 64 * row }, (_, at) => (at * 3) % 251));
  const pictured = (data: Buffer, filter: string) => {
    const head = `<< /Subtype /Image /Width 64 /Height 64 /ColorSpace /${space} /BitsPerComponent 8 ${filter}`;
    const image = Buffer.concat([
      Buffer.from(`${head} /Length ${data.length} >>\nstream\n`),
      data,
      Buffer.from("\nendstream"),
    ]);
    const content = `${Object.values(CLAUSES)
      .map((text, line) => show(text, 72, 720 - 14 * line, 10))
      .join("")} q 160 0 0 160 72 400 cm /I Do Q`;
    return rawPdf([{ content, resources: "/XObject << /I 1 0 R >>" }], { objects: [image] });
  };
  // PNG's filter 2 stores each row as its difference from the one above.
  const predicted = Buffer.from(
    [...samples].flatMap((byte, at) => [...(at % row ? [] : [2]), byte - (samples[at - row] ?? 0)]),
  );
  const plain = pictured(samples, "");
  const deflated = (data: Buffer, level: number, more = "") =>
    pictured(deflateSync(data, { level }), `/Filter /FlateDecode ${more}`);
  for (const again of [
    deflated(samples, 1),
    deflated(predicted, 9, `/DecodeParms << /Predictor 12 /Colors ${channels} /Columns 64 >>`),
    pictured(Buffer.from(samples.toString("hex")), "/Filter /ASCIIHexDecode"),
  ]) {
    expect((await compare(plain, again)).changes).toEqual([]);
  }
  const touched = deflated(Buffer.from(samples).fill(0, samples.length - 1), 1);
  expect((await compare(plain, touched)).changes).toMatchObject([{ kind: "changed", subject: "figure" }]);
});

test("pages that were not read are named, and never equal; each side has its own password", async () => {
  const file = fixturePath("contract.pdf");
  const result = await compare(file, file, { password: { before: "saltgrass", after: "quillmarsh-legal" } });
  expect(result).toMatchObject({ changes: [], equal: false });
  expect(result.warnings.filter(({ code }) => code === "pages_not_compared")).toMatchObject([
    { side: "before", pages: [4] },
    { side: "after", pages: [4] },
  ]);
  expect(writeRedline(result)).toBe("No changes were found, but not every page was compared.");
  await expect(compare(file, file, { password: { before: "saltgrass" } })).rejects.toMatchObject({
    code: "password",
    message: expect.stringMatching(/^In the later version/),
  });
});

test("a scan that OCR read only in part is never equal", async () => {
  const scan = await readPdf(await scanOf(lines(CLAUSE) + scribble(5, 40, 180)), { engine });
  const { changes, equal, warnings } = await compare(scan, scan);
  expect([scan.markdown().includes("thirty days"), changes, equal]).toEqual([true, [], false]);
  expect(warnings[0]).toMatchObject({ code: "pages_not_compared", pages: [1] });
});

test("a change says which side OCR read", async () => {
  const ocr = async () =>
    "The fee is 700 euros".split(" ").map((text, at) => ({
      text,
      confidence: 0.9,
      box: { left: 200 + 130 * at, top: 200, right: 310 + 130 * at, bottom: 235 },
    }));
  const pixels = Buffer.from(Array.from({ length: 200 * 260 }, (_, at) => (at % 7 === 0 && at % 1000 < 400 ? 0 : 255)));
  const image = stream(pixels, "/Subtype /Image /Width 200 /Height 260 /ColorSpace /DeviceGray /BitsPerComponent 8");
  const scan = rawPdf([{ content: "612 0 0 792 0 0 cm /I Do", resources: "/XObject << /I 1 0 R >>" }], {
    objects: [image],
  });
  const { changes } = await compare(rawPdf([show("The fee is 100 euros")]), scan, { ocr });
  expect(changes.filter(({ subject }) => subject === "text")).toMatchObject([
    { ocr: "after", edits: [{ removed: "100", added: "700" }] },
  ]);
});

test("stored documents compare as their files do, and an abort stops the comparison", async () => {
  const [before, after] = [print(contract(3)), print(contract(4))];
  const stored = async (bytes) => restoreDocument(JSON.parse(JSON.stringify(await readPdf(bytes, { engine }))));
  const documents = [await stored(before), await stored(after)] as const;
  expect(await comparePdfs(...documents)).toEqual(await compare(before, after));
  await expect(comparePdfs(...documents, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "aborted" });
});

test("the documents' words cannot pass for the redline's marks or headings", async () => {
  const comparison = await compare(
    rawPdf([show("Pay [-nothing-] {+now+} 1")]),
    rawPdf([show("Pay [-nothing-] {+now+} 2")]),
  );
  expect(writeRedline(comparison)).toBe("Changed (page 1)\n  Pay [\\-nothing-\\] {\\+now+\\} [-1-]{+2+}\n\n1 change.");
});
