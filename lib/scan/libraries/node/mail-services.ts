import { givesUpAfter, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { MAILBOX, vendor } from "../targets";
import { limitOfFetch } from "./fetch";

export const resend: ClientLibrary = {
  ...vendor("resend"),
  name: "resend",
  roots: ["resend"],
  operations: { write: "send create update remove" },
  timeout: limitOfFetch(),
  retry: noRetry("npm resend, src/resend.ts"),
  advice: { checkStatus: "throw the `error` that the call returns" },
  signs: { "returns-any-status": "*" },
};

const SENDGRID = "npm @sendgrid/client, src/classes/client.js";

export const sendgrid: ClientLibrary = {
  ...vendor("sendgrid"),
  name: "@sendgrid/mail",
  roots: ["@sendgrid/mail"],
  operations: { write: "send sendMultiple" },
  timeout: noTimeout(SENDGRID, ["setTimeout(0)"]),
  retry: noRetry(SENDGRID),
  advice: { bound: "call the client's `setTimeout`" },
};

const MAILGUN = "npm mailgun.js, Classes/common/Request.ts";

export const mailgun: ClientLibrary = {
  ...vendor("mailgun"),
  name: "mailgun.js",
  roots: ["mailgun.js"],
  operations: { write: "messages.create" },
  timeout: noTimeout(MAILGUN, [".timeout"]),
  retry: noRetry(MAILGUN),
  advice: { bound: "set `timeout` on the client" },
};

const POSTMARK = "npm postmark, dist/client";

export const postmark: ClientLibrary = {
  ...vendor("postmark"),
  name: "postmark",
  roots: ["postmark"],
  operations: { write: "sendEmail*" },
  timeout: givesUpAfter(180_000, POSTMARK, [".timeout s"]),
  retry: noRetry(POSTMARK),
  advice: { bound: "set `timeout`, in seconds, on the client" },
};

const IMAPFLOW = "npm imapflow, imap-flow.js";

export const imapflow: ClientLibrary = {
  ...MAILBOX,
  name: "ImapFlow",
  roots: ["imapflow"],
  operations: {
    connect: "connect",
    read: "list search fetch* download status mailboxOpen getMailboxLock",
    write: "append message*",
  },
  address: [".host"],
  timeout: givesUpAfter(300_000, IMAPFLOW, [".socketTimeout"]),
  retry: noRetry(IMAPFLOW),
  advice: { bound: "set `socketTimeout` on the client" },
};

const WEB_PUSH = "npm web-push, src/web-push-lib.js";

/** Each subscription names its own server. */
export const webPush: ClientLibrary = {
  name: "web-push",
  roots: ["web-push"],
  protocol: "http",
  operations: { write: "sendNotification" },
  timeout: noTimeout(WEB_PUSH, ["(2).timeout"]),
  retry: noRetry(WEB_PUSH),
  advice: { bound: "pass `timeout` among the options" },
};
