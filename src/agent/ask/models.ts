import { advise, type Message, withLead } from "../../core/message.ts";
import { BUILT_IN, findModel, takesImages } from "../providers/catalog.ts";
import type { Environment, Model } from "../providers/types.ts";
import type { Settings } from "./settings.ts";

export interface Candidate {
  provider: string;
  id: string;
  /** Absent when the provider cannot be authenticated. */
  model?: Model;
}

interface Step {
  names: string[];
  /** Those that the host configured to follow the primary. */
  fallbacks: string[];
}

/** The models to try, in order. `override` replaces the primary. Empty when there is none. */
export function resolveChain(settings: Settings, env: Environment, override?: string): Candidate[] {
  const toCandidate = (name: string): Candidate => {
    const { provider, id } = splitName(name);
    return { provider, id, model: findModel(provider, id, settings.providers.get(provider) ?? {}, env) };
  };
  const steps = [toStep(settings.pdfModel), toStep(settings.imageModel), agentStep(settings)];
  const chosen = steps.find(({ names }) => names.some((name) => toCandidate(name).model));
  const names = override ? [override, ...(chosen?.fallbacks ?? [])] : chosen?.names;
  if (names) return unique(names.map(toCandidate));
  const usable = defaultModels(settings)
    .map(toCandidate)
    .filter(({ model }) => model);
  const rank = ({ model }: Candidate): number => (model && takesImages(model.limits) ? 0 : 1);
  return usable.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * A host that names only servers and clients of its own gets no cloud from a key that happens to lie in the environment:
 * not through a slip in its settings, and not through an agent's `model` argument.
 */
export function trustedEnvironment(settings: Settings, env: Environment, hostsChoice?: string): Environment {
  const named = [...namedModels(settings), hostsChoice ?? ""].map((name) => splitName(name).provider).filter(Boolean);
  const providers = [...named, ...settings.providers.keys()];
  const isVendor = (provider: string): boolean => BUILT_IN.has(provider) && !settings.providers.get(provider)?.client;
  return providers.length === 0 || providers.some(isVendor) ? env : {};
}

function namedModels({ pdfModel, imageModel, model }: Settings): string[] {
  return [pdfModel, imageModel, model].flatMap((setting) => toStep(setting).names);
}

function splitName(name: string): Pick<Candidate, "provider" | "id"> {
  const slash = name.indexOf("/");
  return { provider: name.slice(0, Math.max(0, slash)).toLowerCase(), id: name.slice(slash + 1) };
}

function toStep({ primary, fallbacks }: Settings["pdfModel"]): Step {
  return { names: primary ? [primary, ...fallbacks] : fallbacks, fallbacks };
}

function agentStep(settings: Settings): Step {
  const step = toStep(settings.model);
  const { provider } = splitName(step.names[0] ?? "");
  const forPdfs = configuredModel(settings, provider);
  return forPdfs ? { ...step, names: [`${provider}/${forPdfs}`, ...step.names] } : step;
}

function configuredModel({ providers }: Settings, provider: string): string | undefined {
  const { defaultModel, models = {} } = providers.get(provider) ?? {};
  return defaultModel ?? Object.keys(models).find((id) => models[id].images);
}

function defaultModels(settings: Settings): string[] {
  return [...new Set([...BUILT_IN.keys(), ...settings.providers.keys()])].flatMap((provider) => {
    const id = configuredModel(settings, provider) ?? BUILT_IN.get(provider)?.defaultModel;
    return id ? [`${provider}/${id}`] : [];
  });
}

function unique(candidates: Candidate[]): Candidate[] {
  return [...new Map(candidates.map((candidate) => [`${candidate.provider}/${candidate.id}`, candidate])).values()];
}

export function whyUnusable({ provider, id }: Candidate): Message {
  const variable = BUILT_IN.get(provider)?.keyVariables[0];
  if (!provider) return advise(`${id} names no provider.`, "write it as provider/model");
  if (!variable) return advise(`${provider}/${id} cannot be reached.`, { code: "declare_server", provider });
  return advise(`${provider}/${id} has no API key.`, { code: "give_key", provider, variable });
}

export function whyNoModel(settings: Settings): Message {
  const problem = "No PDF model configured.";
  const [named] = namedModels(settings);
  if (named) return withLead(`${problem} `, whyUnusable(splitName(named)));
  if (settings.providers.size > 0) return advise(problem, { code: "name_model" });
  const variables = [...BUILT_IN.values()].map(({ keyVariables }) => keyVariables[0]).join(", ");
  return advise(problem, `set one of ${variables}`, { code: "declare_server" });
}
