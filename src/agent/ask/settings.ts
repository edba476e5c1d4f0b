import * as z from "zod";
import { PdfError } from "../../core/errors.ts";
import { LONGEST_TIMER_MS } from "../../core/limits.ts";
import { DEFAULT_BUDGET } from "../../engine/pipeline/settings.ts";
import { BUILT_IN, type ProviderOptions } from "../providers/catalog.ts";
import { type ProviderClient, vendorOf } from "../providers/client.ts";
import { validate } from "./validate.ts";

export const MAX_MEGABYTES = 256;
const TOOL_MEGABYTES = 10;

const count = z.int().positive();
const countOrAll = z.union([count, z.literal(Infinity)], "must be a whole number above 0");
const megabytes = z.number().positive();
const callback = <T>(): z.ZodType<T> => z.custom<T>((value) => typeof value === "function", "must be a function");

const MODEL_FORM = 'must be "provider/model", such as "anthropic/claude-opus-5"';
export const modelName = z
  .string()
  .trim()
  .regex(/^[^/\s]+\/\S+$/, MODEL_FORM);

/** A string is a primary without fallbacks. A blank names nothing. */
function modelSetting(name: z.ZodString): z.ZodType<{ primary?: string; fallbacks: string[] }> {
  const toObject = (value: unknown): unknown =>
    typeof value === "string" ? { primary: value.trim() || undefined } : (value ?? {});
  return z.preprocess(toObject, z.object({ primary: name.optional(), fallbacks: z.array(name).default([]) }));
}

const settingsSchema = z.object({
  pdfModel: modelSetting(modelName).prefault({}),
  // These two belong to the host, which may allow aliases in them. An alias is no usable model, and no error.
  imageModel: modelSetting(z.string().trim()).prefault({}),
  model: modelSetting(z.string().trim()).prefault({}),
  pdfMaxBytesMb: megabytes.optional(),
  pdfMaxMb: megabytes.optional(),
  pdfMaxPages: countOrAll.optional(),
  pdfMaxPixels: count.optional(),
  pdfMaxTextChars: countOrAll.optional(),
  pdfMode: z.enum(["auto", "extract"]).default("auto"),
  pdfOverflow: z.enum(["first", "relevant", "all"]).optional(),
  pdfMaxCalls: z.union([z.int().min(2), z.literal(Infinity)], "must be a whole number above 1").default(Infinity),
  pdfCitations: z.boolean().default(false),
  pdfPromptCache: z.enum(["auto", "always", "never"]).default("auto"),
  pdfTimeoutMs: count.max(LONGEST_TIMER_MS).default(120_000),
  pdfMaxRetries: z.int().min(0).max(10).default(2),
});

export const SETTING_NAMES = Object.keys(settingsSchema.shape);

const limitsSchema = z
  .strictObject({
    images: z.boolean(),
    contextTokens: count,
    maxOutputTokens: count,
    maxImages: z.int().min(0),
    maxImageSide: count,
    maxRequestMb: megabytes,
    maxPdfMb: megabytes,
    maxPdfPages: count,
    maxConcurrency: count,
    cacheMarks: z.boolean(),
  })
  .partial();

const providerSchema = limitsSchema
  .extend({
    baseUrl: z.url({ protocol: /^https?$/, error: "must be an http(s) URL" }),
    apiKey: z.string(),
    api: z.enum(["responses", "chat"]),
    headers: z.record(z.string(), z.string()),
    fetch: callback<typeof fetch>(),
    client: z.custom<ProviderClient>(vendorOf, "must be a client of the SDK of Anthropic, OpenAI or Google"),
    defaultModel: z.string().trim().min(1),
    models: z.record(z.string(), limitsSchema),
  })
  .partial();

const sandboxSchema = z.object({ root: z.string().min(1), mountPath: z.string().optional() });

/** A slip here must not loosen the policy: `allowedRoots` as one string would be spread into letters, `/` among them. */
const policySchema = z
  .object({
    workspaceDir: z.string(),
    workspaceOnly: z.boolean(),
    allowedRoots: z.array(z.string()),
    sandbox: z.union([sandboxSchema, z.literal([false, null])], "must be { root, mountPath? }"),
    mediaDir: z.string(),
    resolveMedia: callback(),
    allowPrivateNetwork: z.boolean(),
    fetchTimeoutMs: z.union([z.number().min(0), z.literal(Infinity)], "must be a number from 0"),
    passwords: callback(),
    onText: callback(),
  })
  .partial();

/** Ignoring a `pdfModel` or `pdfMode` that stands too high would send documents where the host did not mean them to go. */
const misplaced = Object.fromEntries(
  SETTING_NAMES.filter((key) => key.startsWith("pdf")).map((key) => [
    key,
    z.undefined("must stand under config.agents.defaults").optional(),
  ]),
);

const agentsSchema = z.object({ ...misplaced, defaults: settingsSchema.prefault({}) });

const optionsSchema = policySchema.extend({
  ...misplaced,
  config: z.object({ ...misplaced, agents: agentsSchema.prefault({}) }).prefault({}),
  providers: z.record(z.string(), providerSchema).default({}),
});

type Given = z.output<typeof settingsSchema>;
type Budgets = Pick<Given, "pdfMaxPages" | "pdfMaxPixels" | "pdfMaxTextChars">;

export type Settings = Given &
  Required<Budgets & Pick<Given, "pdfMaxMb" | "pdfOverflow">> & {
    providers: ReadonlyMap<string, ProviderOptions>;
    /** Only those that the host set. Where every page is read, the model's own limits stand in for the others. */
    windowBudgets: Budgets;
  };

function checkRoute(name: string, provider: ProviderOptions): void {
  const clash = provider.client && (["baseUrl", "apiKey", "headers", "fetch"] as const).find((key) => provider[key]);
  if (clash)
    throw new PdfError(
      "invalid_option",
      `providers.${name}.${clash} has no effect beside a client. Set it on the client.`,
    );
  if (provider.baseUrl || provider.client || BUILT_IN.has(name.toLowerCase())) return;
  throw new PdfError(
    "invalid_option",
    `providers.${name}.baseUrl is needed for a provider that is not built in and has no client.`,
  );
}

/** With `whole`, the defaults are those for application code, which means its files to be read in full. */
export function readSettings(
  options: { config?: unknown; providers?: unknown },
  { whole = false }: { whole?: boolean } = {},
): Settings {
  const { config, providers } = validate(optionsSchema, options);
  const declared = Object.entries(providers);
  for (const [name, provider] of declared) checkRoute(name, provider);
  const given = config.agents.defaults;
  const { pdfMaxPages, pdfMaxPixels, pdfMaxTextChars } = given;
  const capped = Math.min(pdfMaxPages ?? Infinity, pdfMaxTextChars ?? Infinity) < Infinity;
  return {
    ...given,
    pdfMaxMb: given.pdfMaxMb ?? (whole ? MAX_MEGABYTES : TOOL_MEGABYTES),
    pdfMaxPages: pdfMaxPages ?? DEFAULT_BUDGET.pages,
    pdfMaxPixels: pdfMaxPixels ?? DEFAULT_BUDGET.pixels,
    pdfMaxTextChars: pdfMaxTextChars ?? DEFAULT_BUDGET.chars,
    pdfOverflow: given.pdfOverflow ?? (whole && !capped ? "all" : "relevant"),
    windowBudgets: { pdfMaxPages, pdfMaxPixels, pdfMaxTextChars },
    providers: new Map(declared.map(([name, provider]) => [name.toLowerCase(), provider])),
  };
}
