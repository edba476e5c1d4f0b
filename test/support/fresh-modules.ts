import { vi } from "vitest";

// Test files share a process, and each still gets its own engine, servers and hooks.
vi.resetModules();
