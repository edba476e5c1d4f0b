import { grayscale, PDFDocument, StandardFonts } from "pdf-lib";
import { describe, expect, test, vi } from "vitest";
import { Probe } from "../../src/pdfium/probe.ts";
import { executablePath, openPage } from "../runtimes/chromium.ts";
import { rawPdf, show } from "../support/raw-pdf.ts";
import { annots, draw, figuresOf, image, mono, prose, readPage, span } from "./support.ts";

const inked = (width: number, height: number, isInk: (x: number, y: number) => boolean) =>
  image(width, height, (x, y) => (isInk(x, y) ? 0 : 255));
const isLetter = (x: number, y: number, halfWidth: number) =>
  Math.abs(x) < halfWidth && Math.abs(y) < 14 && (x + 500) % 20 < 9;
const tilted = (isInk: (x: number, y: number) => boolean) =>
  inked(240, 120, (x, y) => isInk(0.966 * (x - 120) - 0.259 * (y - 60), 0.259 * (x - 120) + 0.966 * (y - 60)));
const isFramed = (x: number, y: number) =>
  isLetter(x, y, 80) || (Math.abs(x) < 100 && Math.abs(y) < 28 && (Math.abs(x) > 95 || Math.abs(y) > 23));

const PICTURES = {
  Name: inked(240, 80, (x, y) => isLetter(x - 120, y - 40, 100)),
  Emblem: inked(120, 120, (x, y) => Math.abs(Math.hypot(x - 60, y - 60) - 52) < 4 || isLetter(x - 60, y - 60, 30)),
  Pen: inked(240, 80, (x, y) => Math.abs(y - 40 - 30 * Math.sin(x / 14)) < 3),
  Framed: inked(240, 80, (x, y) => isFramed(x - 120, y - 40)),
  FramedAslant: tilted(isFramed),
  Aslant: tilted((x, y) => isLetter(x, y, 90)),
  Line: inked(600, 30, (x, y) => isLetter(x - 300, y - 15, 290)),
};
const resources = `/XObject << ${Object.keys(PICTURES)
  .map((name, at) => `/${name} ${at + 1} 0 R`)
  .join(" ")} >>`;
const onPage = async (content: string, entries = "") =>
  (
    await figuresOf(rawPdf([{ content: prose(6) + content, resources, entries }], { objects: Object.values(PICTURES) }))
  )[0];

describe("in a logo's place", () => {
  const [head, foot] = [draw("Name", 100, 720, 120, 40), draw("Name", 100, 40, 120, 40)];

  test.each([
    ["a picture after a label", head + show("Total due:", 45, 735)],
    ["a picture on a row of underscores", foot + show("_".repeat(30), 90, 50)],
    ["a picture on a line with a name under it", `${foot} 90 42 m 280 42 l S ${show("Director", 90, 28)}`],
    ["a picture between the close and the name", foot + show("Yours sincerely,", 100, 86) + show("Ann Lee", 100, 28)],
    ["initials in their blank", draw("Pen", 500, 30, 26, 16) + show("Initials _____", 462, 32)],
    ["handwriting at the foot", draw("Pen", 400, 30, 120, 40)],
    ["a framed stamp", draw("Framed", 400, 720, 120, 40)],
    ["a framed stamp aslant", draw("FramedAslant", 400, 710, 120, 60)],
    ["a bare stamp aslant", draw("Aslant", 400, 710, 120, 60)],
    ["a line of print", draw("Line", 72, 40, 300, 15)],
  ])("%s is a figure", async (_, content) => {
    expect(await onPage(content)).toBe("picture");
  });

  test("a signature that is drawn after a label is a figure", async () => {
    const pen = "100 40 m 110 90 120 20 130 60 c 140 90 150 20 160 50 c 170 70 180 30 200 60 c S ";
    expect([await onPage(pen), await onPage(pen + show("By:", 72, 45))]).toEqual(["", "drawing"]);
  });

  test.each([
    ["a name at the head", head],
    ["a name at the foot", foot + show("Registered in England", 230, 55)],
    ["a round emblem", draw("Emblem", 480, 710, 60, 60)],
    ["a name over the rule of a letterhead", `${head} 72 718 m 540 718 l S ${show("1 Mill Lane", 100, 704)}`],
    ["a name over a typed rule", head + show("_".repeat(76), 72, 716)],
    ["a name before a label", head + show("Tel: 555 0100", 225, 735)],
    ["an icon after a label", draw("Emblem", 130, 30, 16, 16) + show("Follow us:", 72, 34)],
  ])("%s is none", async (_, content) => {
    expect(await onPage(content)).toBe("");
  });
});

test("a signature that lies well over its underscores is no background", async () => {
  expect(await onPage(draw("Pen", 100, 395, 120, 30) + show(`By: ${"_".repeat(30)}`, 72, 400))).toBe("picture");
});

describe("a rectangle", () => {
  const boxed = (line: string, part: string) => {
    const { x, width } = span(line, part);
    return `${mono(line, 400)} ${x - 2} 396 ${width + 4} 14 re S `;
  };
  /** In Helvetica, with so many thousandths of an em on each side besides a space. */
  const padded = (room: number) =>
    `BT /F1 10 Tf 72 400 Td [(Press ) ${-room} (Enter) ${-room} ( to go on.)] TJ ET ${98.4 + room / 100} 396 27.8 14 re S `;
  const sides = "70 396 22 .5 re f 70 410 22 .5 re f 70 396 .5 14 re f 91.5 396 .5 14 re f ";

  test.each([
    ["round the first of two answers", boxed("Renew?  Yes  No", "Yes")],
    ["round the last of two answers", boxed("Renew?  Yes  No", "No")],
    ["round an answer of two words", boxed("Status:  Paid  Not due", "Not due")],
    ["round one of three periods", boxed("Pay within 30 / 60 / 90 days.", "60")],
    ["round the first of them", boxed("Pay within 30 / 60 / 90 days.", "30")],
    ["round an answer in a table's cell", `${boxed("Yes  No", "No")} 60 385 200 36 re S`],
    ["round a word that is two spaces from the one before", padded(278)],
    ["of four sides", mono("Yes  No", 400) + sides],
  ])("%s is a mark", async (_, content) => {
    expect(await onPage(content)).toBe("mark");
  });

  test.each([
    ["round a heading", boxed("Payment", "Payment")],
    ["round the number of a heading", boxed("12  Payment", "12")],
    ["round the part of a heading", boxed("Part II  Other income", "Part II")],
    ["round the tag of a note", boxed("Note  Keep dry", "Note")],
    ["round the value of a field", boxed("Name:  Alice", "Alice")],
    ["whose padding widens the spaces of its sentence", padded(190)],
    ["round a total", boxed("Total  500", "500")],
    ["with room to write in", `${mono("Name  Alice", 400)} 104 396 120 14 re S`],
    ["round each of two buttons", boxed("Yes   No", "Yes") + boxed("      No", "No").replace(/^BT.*\n/, "")],
    ["that is a cell", `${mono("Yes  No", 400)} 68 396 28 14 re S 96 396 28 14 re S`],
    ["that is white", `${mono("Yes  No", 400)} 1 G 70 396 22 14 re S`],
  ])("%s is none", async (_, content) => {
    expect(await onPage(content)).toBe("");
  });

  /** Lines of text, with a box round the part in brackets. */
  const listed = (...lines: string[]) =>
    lines
      .map((line, row) => {
        const [plain, y] = [line.replace(/[[\]]/g, ""), 400 - 16 * row];
        const part = /\[(.*)\]/.exec(line)?.[1];
        const { x, width } = span(plain, part ?? "");
        return mono(plain, y) + (part ? `${x - 2} ${y - 4} ${width + 4} 14 re S ` : "");
      })
      .join("");

  test.each([
    [["Billing period:", "[Monthly]", "Every quarter", "Yearly"]],
    [["Billing period:", "Monthly", "[Every quarter]", "Yearly"]],
    [["Billing period:", "Monthly", "Every quarter", "[Yearly]"]],
    [["Mark one answer", "[Yes]", "No"]],
    [["Notice:  [30 days]", "         60 days"]],
    [["a) [By post]", "b) By hand at the office"]],
    [["1.  Buy", "[2.  Lease for a year]"]],
    [["- Renew", "- [Do not renew]"]],
  ])("in the list %j is a mark", async (lines) => {
    expect(await onPage(listed(...lines))).toBe("mark");
  });

  test.each([
    [["[Ship to]", "Saltgrass Trading Limited", "Leeds"]],
    [["[Payment]", "The buyer pays each invoice within thirty days."]],
    [["Account name:", "[Saltgrass]", "Sort code:"]],
    [["Owner:    Alice", "Status:   [Paid]"]],
    [["Goods   400", "Tax     100", "[Total]   500"]],
    [["400", "100", "[500]"]],
    [["[Accept]", "[Decline]"]],
    [["Surname", "[Miller]"]],
    [["Press [Enter]", "Then wait"]],
    [["Monthly", "", "", "[Yearly]"]],
  ])("in the lines %j is none", async (lines) => {
    expect(await onPage(listed(...lines))).toBe("");
  });

  test("that is the border of a link is none", async () => {
    const link = annots("/Subtype /Link /Rect [70 396 92 410] /Border [0 0 1] /C [1 0 0] /A << /S /URI /URI (a:b) >>");
    expect(await onPage(mono("Yes  No", 400), link)).toBe("");
  });

  test("of pdf-lib marks an answer, and the frame of a flattened field does not", async () => {
    const pdf = await PDFDocument.create();
    const font = await pdf.embedFont(StandardFonts.TimesRoman);
    const [chosen, filled] = [pdf.addPage(), pdf.addPage()];
    chosen.drawText("Yes  No", { x: 72, y: 400, size: 12, font });
    chosen.drawRectangle({ x: 70, y: 396, width: 22, height: 15, borderColor: grayscale(0) });
    filled.drawText("Name", { x: 72, y: 400, size: 12, font });
    const field = pdf.getForm().createTextField("name");
    field.setText("Alice");
    field.addToPage(filled, { x: 110, y: 395, width: 120, height: 17, font });
    pdf.getForm().flatten();
    expect(await figuresOf(await pdf.save())).toEqual(["mark", ""]);
  });
});

test.skipIf(!executablePath)(
  "Chromium's boxes, stamps and pictures of text are told from its frames and logos",
  async () => {
    const page = await openPage();
    const picture = async (html: string, place: string) => {
      await page.setContent(
        `<div style="display:inline-block;padding:24px 12px;font:bold 48px sans-serif">${html}</div>`,
      );
      const png = await page.locator("body > div").screenshot();
      return `<img src="data:image/png;base64,${png.toString("base64")}" style="position:absolute;${place}">`;
    };
    const box = (words: string, style = "") => `<span style="border:1px solid;padding:0 2px;${style}">${words}</span>`;
    const stamp = (style: string) => `<div style="color:#c22;${style}">PAID</div>`;
    const head = "top:20px;right:60px;height:70px";
    const cases = [
      ["mark", `Renew? &nbsp; ${box("Yes")} &nbsp; No`],
      ["mark", `Pay within 30 / ${box("60", "border:2px solid red;border-radius:3px")} / 90 days.`],
      ["mark", `Billed &nbsp; Monthly &nbsp; ${box("Yearly", "border-width:2px")}`],
      ["mark", `<p style="line-height:1.5">Billed:<br>Monthly<br>${box("Quarterly")}<br>Yearly</p>`],
      ["mark", `<p>Renew?</p><p>${box("Yes")}</p><p>No</p>`],
      ["mark", `<ul style="line-height:1.5"><li>By post<li>${box("By hand")}<li>By courier</ul>`],
      ["mark", `<ol><li>${box("Thirty days")}<li>Sixty days from delivery</ol>`],
      [
        "mark",
        `<div>Renew?</div><div>Yes</div><div style="display:inline-block;border:2px solid red;padding:2px 8px">No</div>`,
      ],
      ["", `<p>${box("<b>Seller</b>")}</p><p>Saltgrass</p>`],
      ["", `Press ${box("Enter")} to go on.`],
      ["", "<table border=1><tr><td>Yes<td>No<tr><td>30<td>60</table>"],
      ["", "<table border=1 style='border-collapse:collapse'><tr><td>Yes<td>No<tr><td>30<td>60</table>"],
      ["picture", await picture(stamp("border:4px solid;padding:0 12px"), head)],
      ["picture", await picture(stamp("border:4px solid;border-radius:9px;padding:0 12px;rotate:-12deg"), head)],
      ["picture", await picture(stamp("rotate:-15deg"), head)],
      [
        "picture",
        await picture("<small>Interest runs at nine per cent from 1 May.</small>", "bottom:20px;height:30px"),
      ],
      ["", await picture(`<span style="color:#c22">Northwind</span>`, head)],
      ["", await picture("&#9679; ACME", "bottom:20px;height:60px")],
    ];
    const text = "<p>The supplier shall keep the asset register and the test results.</p>".repeat(4);
    const style = "position:relative;box-sizing:border-box;height:1050px;padding:200px 90px;break-after:page";
    await page.setContent(
      `<body style="margin:0">${cases.map(([, html]) => `<div style="${style}">${text}${html}</div>`).join("")}`,
    );
    const printed = new Uint8Array(await page.pdf());
    expect(await figuresOf(printed)).toEqual(cases.map(([kind]) => kind));
  },
);

test.each([
  [0, 2],
  [3000, 1],
])("with %i more objects on the page, a tint is judged in %i renders", async (objects, renders) => {
  const render = vi.spyOn(Probe.prototype, "render");
  const content = `${draw("Tint", 60, 150, 500, 300)}${"0 0 1 1 re f ".repeat(objects)}${prose(5)}${mono("A caption ".repeat(5), 300)}`;
  const result = await readPage(
    { content, resources: "/XObject << /Tint 1 0 R >>" },
    { objects: [image(200, 120, () => 230)] },
  );
  // One more is the thumbnail of what the caption lies on.
  expect(render).toHaveBeenCalledTimes(renders + 1);
  expect(result.text).not.toContain("figure");
  render.mockRestore();
});
