export const COMMANDS = [
  "extract",
  "render",
  "search",
  "outline",
  "tables",
  "chunks",
  "compare",
  "signatures",
  "ask",
  "review",
  "mcp",
] as const;
export type Command = (typeof COMMANDS)[number];

export interface Flag {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  /** How the help names the value. `N` is a whole number, and `X` any number above 0. */
  value?: string;
  choices?: readonly string[];
  /** The environment variable that stands in when the flag is not given. */
  env?: string;
  /** The commands on which it has an effect. */
  commands: readonly Command[];
  help: string;
}

const READERS = COMMANDS.filter((command: Command): boolean => command !== "mcp");
const MODELS = ["ask", "review", "mcp"] as const;
const DRAWERS = ["extract", "render"] as const;
const RECOGNISERS = [...DRAWERS, "search", "outline", "tables", "chunks", "compare", ...MODELS] as const;

/** The one list of flags: the parser, the help and the checks all read it. */
// biome-ignore format: one flag a line reads as a table
export const FLAGS = {
  help: { type: "boolean", short: "h", commands: COMMANDS, help: "Show the help of a command" },
  version: { type: "boolean", commands: COMMANDS, help: "Print the version" },
  quiet: { type: "boolean", short: "q", commands: COMMANDS, help: "Print no warnings and no progress" },
  verbose: { type: "boolean", short: "v", commands: COMMANDS, help: "Say what was read and written" },
  plain: { type: "boolean", commands: COMMANDS, help: "Print text, not JSON (the default)" },
  "no-color": { type: "boolean", commands: COMMANDS, help: "Print a redline without colour, as NO_COLOR does" },
  "no-input": { type: "boolean", commands: COMMANDS, help: "Never ask for a password" },
  json: { type: "boolean", commands: ["extract", "search", "outline", "tables", "compare", "signatures", "ask", "review"], help: "Print the whole result as JSON" },
  output: { type: "string", short: "o", value: "FILE", commands: READERS, help: "Write to this file, not to standard output" },

  password: { type: "string", value: "TEXT", commands: COMMANDS, help: "User or owner password; other users can see it in ps" },
  "password-file": { type: "string", multiple: true, value: "FILE", commands: COMMANDS, help: "Take a password from the first line of this file; may be repeated" },
  "fetch-max-bytes": { type: "string", value: "N", commands: ["extract", "render", "search", "outline", "tables", "chunks", "compare", "signatures"], help: "Largest download" },
  "max-memory-mb": { type: "string", value: "X", commands: COMMANDS, help: "Engine memory for one file (512)" },
  timeout: { type: "string", value: "X", commands: COMMANDS, help: "Seconds for each download, file and model request" },

  pages: { type: "string", value: "LIST", commands: ["extract", "search", "outline", "tables", "chunks", "ask", "review"], help: "Pages to read, such as 1,3,7-9 or 5-" },
  "max-pages": { type: "string", value: "N", commands: ["extract", ...MODELS], help: "Most pages to read from a file (all; 20 for mcp)" },
  "max-pixels": { type: "string", value: "N", commands: ["extract", ...MODELS], help: "Pixels for all the images of a file (4000000)" },
  "max-dimension": { type: "string", value: "N", commands: ["extract"], help: "Longest side of an image, in pixels (10000)" },
  mode: { type: "string", value: "MODE", commands: ["extract", ...MODELS], help: "text, auto, images or both; for ask, auto or extract" },
  "max-text-chars": { type: "string", value: "N", commands: ["extract", ...MODELS], help: "Most characters of a file (all; 200000 for mcp)" },
  "min-text-chars": { type: "string", value: "N", commands: ["extract"], help: "With less text than this, auto renders every page (200)" },
  format: { type: "string", value: "FORMAT", choices: ["markdown", "text"], commands: ["extract"], help: "markdown, or text: faster, line by line with no layout" },
  "hidden-text": { type: "string", value: "POLICY", choices: ["drop", "mark", "keep"], commands: ["extract"], help: "drop, mark or keep the text that a person cannot see (drop)" },
  section: { type: "string", value: "REF", commands: ["extract"], help: "Print one clause, such as 9.2(b) or Exhibit A, or the section with this title" },
  emphasis: { type: "boolean", commands: ["extract"], help: "Write bold and italic" },
  links: { type: "boolean", commands: ["extract"], help: "Write the targets of links" },
  blocks: { type: "boolean", commands: ["extract"], help: "With --json, add each page's typed blocks and their boxes" },
  "output-dir": { type: "string", value: "DIR", commands: ["extract"], help: "Write each file's text and page images to this folder" },
  outdir: { type: "string", value: "DIR", commands: ["extract"], help: "The same as --output-dir" },

  page: { type: "string", value: "N", commands: ["render"], help: "The page to render (1)" },
  boxes: { type: "boolean", commands: ["render"], help: "Outline the blocks, numbered in reading order; -v lists them" },
  highlight: { type: "string", value: "WORDS", commands: ["render"], help: "Mark these words, by default on the first page that has them" },
  inline: { type: "string", value: "[PROTOCOL]", choices: ["auto", "kitty", "iterm", "none"], commands: DRAWERS, help: "Show images in the terminal: auto, kitty, iterm or none" },
  dpi: { type: "string", value: "X", commands: DRAWERS, help: "Resolution (96 for render; up to 144 otherwise)" },
  scale: { type: "string", value: "X", commands: DRAWERS, help: "Pixels per point, in place of --dpi" },
  forms: { type: "boolean", commands: DRAWERS, help: "Draw form fields (the default)" },
  "no-forms": { type: "boolean", commands: DRAWERS, help: "Leave form fields out of images" },
  font: { type: "string", multiple: true, value: "FILE", commands: [...DRAWERS, "compare", ...MODELS], help: "A font file to draw what a PDF does not embed; may be repeated" },
  "no-ocr": { type: "boolean", commands: RECOGNISERS, help: "Do not recognise the text of scans and pictures" },
  "ocr-language": { type: "string", multiple: true, value: "FILE", commands: RECOGNISERS, help: "A .traineddata file for OCR in another language; may be repeated" },

  table: { type: "string", value: "N", commands: ["tables"], help: "Print only this table, counted from 1" },
  limit: { type: "string", value: "N", commands: ["search"], help: "Most passages to print (10)" },
  "max-chars": { type: "string", value: "N", commands: ["chunks"], help: "Longest chunk (2000)" },

  html: { type: "boolean", commands: ["compare"], help: "Print one web page, with the changes marked on the pages of both files" },
  "exit-code": { type: "boolean", commands: ["compare", "signatures"], help: "Exit as diff does: 0 for no change, 1 for changes, 2 for trouble" },

  prompt: { type: "string", short: "p", value: "TEXT", commands: ["ask", "review"], help: "The question" },
  schema: { type: "string", value: "FILE", commands: ["ask", "review"], help: "Answer in JSON that is valid under this JSON Schema" },
  concurrency: { type: "string", value: "N", commands: ["review"], help: "Files under way at once (4; 1 with --base-url)" },
  cite: { type: "boolean", commands: ["ask", "mcp"], help: "Have the model quote its evidence, and check each quote" },
  overflow: { type: "string", value: "PAGES", choices: ["first", "relevant", "all"], commands: MODELS, help: "Which pages of a long PDF to read: first, relevant or all" },
  "prompt-cache": { type: "string", value: "WHEN", choices: ["auto", "always", "never"], commands: MODELS, help: "Have the provider cache the PDF: auto, always or never" },
  "max-calls": { type: "string", value: "N", commands: MODELS, help: "Most requests to a model under --overflow all (no limit)" },
  model: { type: "string", short: "m", value: "MODEL", env: "PDFGLEAN_MODEL", commands: MODELS, help: "provider/model, or with --base-url the server's name for it" },
  fallback: { type: "string", multiple: true, value: "MODEL", commands: MODELS, help: "A model to try next; may be repeated" },
  "base-url": { type: "string", value: "URL", env: "PDFGLEAN_BASE_URL", commands: MODELS, help: "An OpenAI-compatible server" },
  vision: { type: "boolean", env: "PDFGLEAN_VISION", commands: MODELS, help: "That server's model takes images" },
  "context-tokens": { type: "string", value: "N", env: "PDFGLEAN_CONTEXT_TOKENS", commands: MODELS, help: "The model's context size" },
  "max-output-tokens": { type: "string", value: "N", commands: MODELS, help: "Longest answer, thinking included" },
  "max-bytes-mb": { type: "string", value: "X", commands: MODELS, help: "Largest file, in MiB (256; 10 for mcp's pdf tool)" },

  root: { type: "string", multiple: true, value: "DIR", commands: ["mcp"], help: "A folder that may be read (the working folder, unless it is /); may be repeated" },
  "max-result-chars": { type: "string", value: "N", commands: ["mcp"], help: "Most text in the result of any tool but pdf (16000)" },
  "max-result-bytes": { type: "string", value: "N", commands: ["mcp"], help: "Largest such result, images included (1000000)" },
  "cache-mb": { type: "string", value: "X", commands: ["mcp"], help: "Memory for documents kept between calls; 0 keeps none (256)" },
  "allow-private-network": { type: "boolean", commands: ["mcp"], help: "Let URLs reach private and loopback addresses" },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

type ValueOf<F extends Flag> = F extends { type: "boolean" }
  ? boolean
  : F extends { multiple: true }
    ? string[]
    : F extends { value: "N" | "X" }
      ? number
      : F extends { choices: readonly (infer Choice)[] }
        ? Choice
        : string;

export type Flags = { [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> };
