import { homedir } from "node:os";
import path from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";
import type { Host, HostFetchOptions, HostFiles } from "../source/host.ts";
import { readFile, readRealPath, resolveLinks } from "./node-files.ts";

export const files: HostFiles = { readFile, readRealPath, resolveLinks, homedir, fileURLToPath, path };

export const host: Host = {
  env: process.env,
  files,
  async fetch(url: URL, { signal, allowPrivateNetwork }: HostFetchOptions): Promise<Response> {
    if (allowPrivateNetwork) return fetch(url, { signal, redirect: "manual" });
    const { guardedFetch } = await import("./node-fetch.ts");
    return guardedFetch(url, signal);
  },
};
