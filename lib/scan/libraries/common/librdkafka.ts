import type { Names } from "../../evaluate/names";
import type { Library, Sign } from "../../evaluate/signs";

const COMMITS = "EnableAutoCommit enable.auto.commit";
const STORES: Sign = { option: "EnableAutoOffsetStore enable.auto.offset.store" };

/** Confluent's clients are built on it. It stores a message's offset as it hands the message over. */
export function librdkafkaOffsets(commitCalls: Names): Pick<Library, "signs" | "advice"> {
  return {
    signs: {
      "waits-out-outage": "*",
      "settles-on-receipt": [
        { option: COMMITS, is: [true, "true"], unless: [STORES] },
        // The group shows that the settings are written in the code, so that what is left out has its default.
        { option: "GroupId group.id", unless: [{ option: COMMITS }, STORES, { calls: commitCalls }] },
      ],
    },
    advice: { acknowledge: "set `enable.auto.offset.store` to false, and store each offset after its write" },
  };
}
