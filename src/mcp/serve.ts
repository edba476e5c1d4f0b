import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Outcome, runTool } from "../adapters/tools.ts";
import { PdfSourceError } from "../core/errors.ts";
import { type AgentTool, type AgentToolsOptions, createAgentTools } from "../entries/adapters.ts";
import { files } from "../runtime/node-host.ts";
import { absolutePath } from "../source/spelling.ts";
import type { PdfToolProgress } from "../tool/options.ts";

export interface McpOptions extends Omit<AgentToolsOptions, "workspaceDir" | "workspaceOnly" | "allowedRoots"> {
  /** The folders that may be read, the working folder by default. Relative paths start at the first. */
  roots?: readonly string[];
}

const TITLES: Record<AgentTool["name"], string> = {
  pdf_read: "Read a PDF",
  pdf_search: "Search a PDF",
  pdf: "Ask a model about PDFs",
};

/** Serves the tools over standard input and output, until the client closes them. */
export function serveMcp({ roots = [], ...options }: McpOptions = {}): void {
  const folders = (roots.length > 0 ? roots : ["."]).map(checkFolder);
  const tools = createAgentTools({
    ...options,
    workspaceOnly: true,
    workspaceDir: folders[0],
    allowedRoots: folders.slice(1),
  });
  serveStdio((): McpServer => createServer(tools, folders));
}

/** A mistyped root would otherwise show only as a refusal of every file. */
function checkFolder(root: string): string {
  const folder = absolutePath(root, files);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
  throw new PdfSourceError("not_found", `There is no folder at ${folder}. A root must be a folder that exists.`);
}

function createServer(tools: readonly AgentTool[], folders: readonly string[]): McpServer {
  const { name, version } = createRequire(import.meta.url)("pdfglean/package.json");
  const instructions = `These tools read PDFs from http(s) URLs and from files under ${folders.join(" and ")}. Relative paths start at ${folders[0]}.`;
  const server = new McpServer({ name, version }, { instructions });
  for (const { name, description, inputSchema } of tools) {
    const annotations = { readOnlyHint: true, openWorldHint: true };
    // No structured content: some hosts would show the model that in place of the text and images.
    const definition = { title: TITLES[name], description, inputSchema, annotations };
    server.registerTool(name, definition, (args, context) => call(tools, name, args, context));
  }
  return server;
}

/** Progress lets a client put off its timeout while a long file is read. */
function call(tools: readonly AgentTool[], name: string, args: unknown, { mcpReq }: ServerContext): Promise<Outcome> {
  const progressToken = mcpReq._meta?.progressToken;
  // It must only ever rise, and a call has several stages that each count from 1.
  let progress = 0;
  return runTool(tools, name, args, {
    signal: mcpReq.signal,
    onProgress({ stage, done, total }: PdfToolProgress): void {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++progress, message: `${stage}: ${done} of ${total}` };
      mcpReq.notify({ method: "notifications/progress", params }).catch((): void => {});
    },
  });
}
