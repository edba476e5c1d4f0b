import { createRequire } from "node:module";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { PdfToolProgress } from "../agent/ask/options.ts";
import { runTool, type ToolOutcome } from "../agent/tools/tools.ts";
import { type AgentTool, type AgentToolsOptions, createAgentTools } from "../entries/adapters.ts";
import { clientFolders, ownFolders } from "./roots.ts";

export interface McpOptions extends Omit<AgentToolsOptions, "workspaceDir" | "workspaceOnly" | "allowedRoots"> {
  /** The folders that may be read, by default the working folder, or the client's roots if that is `/`. Relative paths start at the first. */
  roots?: readonly string[];
}

const TITLES: Record<AgentTool["name"], string> = {
  pdf_read: "Read a PDF",
  pdf_search: "Search PDFs",
  pdf_outline: "List the sections of a PDF",
  pdf_list: "List the PDFs in a folder",
  pdf_compare: "Compare two versions of a PDF",
  pdf: "Ask a model about PDFs",
};

/** A client names its roots without asking a person, so a longer silence is a fault. */
const ROOTS_TIMEOUT_MS = 10_000;

type ToolsIn = (folders: readonly string[]) => AgentTool[];

/** Serves the tools over standard input and output, until the client closes them. */
export function serveMcp({ roots = [], ...options }: McpOptions = {}): void {
  const folders = ownFolders(roots);
  const toolsIn: ToolsIn = ([workspaceDir, ...allowedRoots]: readonly string[]): AgentTool[] =>
    createAgentTools({ ...options, workspaceOnly: true, workspaceDir, allowedRoots });
  const tools = toolsIn(folders);
  serveStdio((): McpServer => createServer(tools, folders, toolsIn));
}

function createServer(tools: readonly AgentTool[], folders: readonly string[], toolsIn: ToolsIn): McpServer {
  const { name, version } = createRequire(import.meta.url)("pdfglean/package.json");
  const places = folders.join(" and ") || "the client's roots, if it has any";
  const instructions = `These tools read PDFs from http(s) URLs and from files under ${places}. Relative paths start at ${folders[0] ?? "the first root"}.`;
  const server = new McpServer(
    { name, version },
    { instructions, inputRequired: { roundTimeoutMs: ROOTS_TIMEOUT_MS } },
  );
  for (const { name, description, inputSchema } of tools) {
    const annotations = { readOnlyHint: true, openWorldHint: true };
    // No structured content: some hosts would show the model that in place of the text and images.
    const definition = { title: TITLES[name], description, inputSchema, annotations };
    server.registerTool(name, definition, async (args, context): Promise<ToolOutcome | InputRequiredResult> => {
      if (folders.length > 0 || !hasRoots(server, context)) return call(tools, name, args, context);
      // Asked at each call, since not every client tells when its roots change.
      const answer = inputResponse(context.mcpReq.inputResponses, "roots");
      if (answer.kind !== "roots") return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
      return call(toolsIn(clientFolders(answer.roots)), name, args, context);
    });
  }
  return server;
}

/** Newer clients state their capabilities with each request, and older ones once. */
function hasRoots({ server }: McpServer, { mcpReq }: ServerContext): boolean {
  const envelope: { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities } = mcpReq.envelope ?? {};
  return (envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities())?.roots !== undefined;
}

/** Progress lets a client put off its timeout while a long file is read. */
function call(
  tools: readonly AgentTool[],
  name: string,
  args: unknown,
  { mcpReq }: ServerContext,
): Promise<ToolOutcome> {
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
