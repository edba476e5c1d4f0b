import { type LookupAddress, type LookupOptions, lookup } from "node:dns";
import type { LookupFunction } from "node:net";
// Bun replaces plain "undici" with a stand-in that ignores `connect`, and so would let every address through.
import { Agent, fetch } from "undici/index.js";
import { isPublicAddress, literalAddress, privateAddressError } from "../source/address.ts";

export type AddressRule = (address: string) => boolean;

/** The socket gets the very addresses that were checked, so a name cannot change its answer in between. */
export async function guardedFetch(
  url: URL,
  signal: AbortSignal,
  isAllowed: AddressRule = isPublicAddress,
): Promise<Response> {
  const refusal = privateAddressError(url);
  // A literal address is never looked up.
  const literal = literalAddress(url);
  if (literal && !isAllowed(literal)) throw refusal;
  // No pipelining means no keep-alive: the socket ends with the body, and nothing is left to close.
  const dispatcher = new Agent({ pipelining: 0, connect: { lookup: allowedLookup(isAllowed, refusal) } });
  try {
    return (await fetch(url, { dispatcher, signal, redirect: "manual" })) as unknown as Response;
  } catch (error) {
    throw (error as Error).cause === refusal ? refusal : error;
  }
}

function allowedLookup(isAllowed: AddressRule, refusal: Error): LookupFunction {
  return (hostname: string, options: LookupOptions, done: Parameters<LookupFunction>[2]): void => {
    lookup(hostname, { ...options, all: true }, (error: Error | null, found: LookupAddress[]): void => {
      const allowed = error ? [] : found.filter(({ address }: LookupAddress): boolean => isAllowed(address));
      if (allowed.length === 0) done(error ?? refusal, []);
      else if (options.all) done(null, allowed);
      else done(null, allowed[0].address, allowed[0].family);
    });
  };
}
