import type { MessageBatch } from "@cloudflare/workers-types";
import { convert, type Env } from "./convert.ts";
import { answer } from "./request.ts";

/** What we read of an R2 event notification. */
interface ObjectEvent {
  object: { key: string };
}

export default {
  fetch: answer,

  async queue(batch: MessageBatch<ObjectEvent>, env: Env): Promise<void> {
    for (const message of batch.messages) {
      try {
        await convert(message.body.object.key, env);
        message.ack();
      } catch (error) {
        console.error(error);
        message.retry();
      }
    }
  },
};
