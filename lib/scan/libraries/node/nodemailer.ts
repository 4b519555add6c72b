import { noRetry } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";

const SOURCE = "npm nodemailer, lib/smtp-connection/index.js";

export const nodemailer: ClientLibrary = {
  name: "Nodemailer",
  roots: ["nodemailer", "@nestjs-modules/mailer"],
  protocol: "smtp",
  target: { kind: "external", technology: "smtp" },
  operations: { write: "sendMail" },
  address: ["createTransport(0).host", "createTransport(0)", ".transport.host"],
  timeout: {
    options: [".socketTimeout"],
    default: 600_000,
    note: "It gives up after 10 minutes of silence.",
    source: SOURCE,
  },
  retry: noRetry(SOURCE),
  advice: { bound: "set `socketTimeout` on the transport" },
};
