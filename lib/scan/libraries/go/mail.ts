import { givesUpAfter, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { MAIL_SERVER } from "../targets";

const NET_SMTP = "https://github.com/golang/go/blob/master/src/net/smtp/smtp.go";

const netSmtp: ClientLibrary = {
  ...MAIL_SERVER,
  name: "net/smtp",
  roots: ["net/smtp"],
  operations: { connect: "Dial NewClient", write: "SendMail Data" },
  address: ["SendMail|Dial(0)", "NewClient(1)"],
  timeout: noTimeout(NET_SMTP, ["SetDeadline|SetReadDeadline(0)"]),
  retry: noRetry(NET_SMTP),
  advice: { bound: "dial the connection yourself, call its `SetDeadline`, and give it to `smtp.NewClient`" },
};

const GO_MAIL = "https://github.com/go-mail/mail/blob/v2/smtp.go";

/** It limits only dialling. */
const gomail: ClientLibrary = {
  ...MAIL_SERVER,
  name: "gomail",
  roots: ["gopkg.in/gomail.v2", "github.com/go-gomail/gomail"],
  operations: { connect: "Dial", write: "DialAndSend Send" },
  address: ["New*Dialer(0)", ".Host"],
  timeout: noTimeout("https://github.com/go-gomail/gomail/blob/master/smtp.go"),
  retry: noRetry(GO_MAIL),
  advice: { bound: "move to its fork, gopkg.in/mail.v2, whose dialer has a `Timeout`" },
};

const WNEESSEN = "https://github.com/wneessen/go-mail/blob/main/client.go";
const EMERSION = "https://github.com/emersion/go-smtp/blob/master/client.go";

export const MAIL: ClientLibrary[] = [
  netSmtp,
  gomail,
  {
    ...gomail,
    name: "go-mail/mail",
    roots: ["gopkg.in/mail.v2", "github.com/go-mail/mail", "github.com/ory/mail"],
    timeout: givesUpAfter(10_000, GO_MAIL, [".Timeout ns"]),
    advice: { bound: "set `Timeout` on the dialer" },
  },
  {
    ...MAIL_SERVER,
    name: "wneessen/go-mail",
    roots: ["github.com/wneessen/go-mail"],
    operations: { connect: "DialWithContext", write: "DialAndSend* Send" },
    address: ["NewClient(0)"],
    timeout: givesUpAfter(15_000, WNEESSEN, ["WithTimeout(0) ns"]),
    retry: noRetry(WNEESSEN),
  },
  {
    ...netSmtp,
    name: "emersion/go-smtp",
    roots: ["github.com/emersion/go-smtp"],
    operations: { connect: "Dial*", write: "SendMail* Data" },
    address: ["SendMail*|Dial*(0)"],
    timeout: givesUpAfter(300_000, EMERSION, [".CommandTimeout ns"]),
    retry: noRetry(EMERSION),
    advice: { bound: "set `CommandTimeout` and `SubmissionTimeout` on the client" },
  },
  // It sends with net/smtp, and only its pool has a limit.
  {
    ...netSmtp,
    name: "jordan-wright/email",
    roots: ["github.com/jordan-wright/email"],
    operations: { write: "Send SendWith*TLS" },
    address: ["NewPool(0)", "(0)"],
    timeout: noTimeout(NET_SMTP, ["*Pool.Send(1) ns"]),
  },
];
