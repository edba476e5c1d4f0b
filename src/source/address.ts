import ipaddr from "ipaddr.js";
import { PdfSourceError } from "../core/errors.ts";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
/** A network with only IPv6 reaches every IPv4 address through this prefix. */
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");
/** Azure's host agent, which sits in a public range but answers only from inside. */
const AZURE_HOST_AGENT = "168.63.129.16";
/** One label, or an ending that is kept for local use. */
const LOCAL_NAME = /^[^.]*\.*$|\.(?:localhost|localdomain|local|internal|home\.arpa)\.*$/;

/** True only for an address of the open internet. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  let ip = ipaddr.process(address);
  if (ip.kind() === "ipv6" && ip.match(NAT64)) ip = ipaddr.fromByteArray(ip.toByteArray().slice(-4));
  if (ip.range() !== "unicast") return false;
  return ip.kind() === "ipv6" ? ip.match(GLOBAL_IPV6) : ip.toString() !== AZURE_HOST_AGENT;
}

/** The address that stands in a URL in place of a name. `URL` has already turned forms like `0x7f.1` into plain ones. */
export function literalAddress(url: URL): string | undefined {
  const host = url.hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host) ? host : undefined;
}

/** All that can be told without looking the name up. */
export function looksPublic(url: URL): boolean {
  const address = literalAddress(url);
  return address ? isPublicAddress(address) : !LOCAL_NAME.test(url.hostname);
}

export function privateAddressError(url: URL): PdfSourceError {
  const message = `${url.host} is a private, loopback or link-local address. The host can allow it with allowPrivateNetwork.`;
  return new PdfSourceError("access_denied", message);
}
