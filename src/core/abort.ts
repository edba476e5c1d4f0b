type Listener = () => void;

/** One real listener for each signal: Node warns of a leak when many calls listen to the same one. */
const listenersBySignal = new WeakMap<AbortSignal, Set<Listener>>();

/** Returns the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: Listener): () => void {
  if (!signal) return (): void => {};
  const listeners = listenersBySignal.get(signal) ?? new Set();
  listenersBySignal.set(signal, listeners.add(listener));
  signal.addEventListener("abort", tellListeners, { once: true });
  return (): void => {
    listeners.delete(listener);
    if (listeners.size === 0) signal.removeEventListener("abort", tellListeners);
  };
}

function tellListeners(this: AbortSignal): void {
  for (const listener of listenersBySignal.get(this) ?? []) listener();
}
