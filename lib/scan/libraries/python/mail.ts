import { UNDETERMINED, givesUpAfter, noRetry, noTimeout } from "../defaults";
import type { ClientLibrary } from "../../evaluate/library";
import { MAILBOX, MAIL_SERVER } from "../targets";

const SMTPLIB = "https://docs.python.org/3/library/smtplib.html";

const smtplib: ClientLibrary = {
  ...MAIL_SERVER,
  name: "smtplib",
  roots: ["smtplib"],
  operations: { write: "sendmail send_message" },
  address: ["SMTP|SMTP_SSL|connect(0)", ".host"],
  timeout: noTimeout(SMTPLIB, [".timeout s"]),
  retry: noRetry(SMTPLIB),
  advice: { bound: "pass `timeout=` when connecting" },
};

const DJANGO = "https://docs.djangoproject.com/en/stable/ref/settings/#email-timeout";

export const djangoMail: ClientLibrary = {
  ...MAIL_SERVER,
  name: "django.core.mail",
  roots: ["django.core.mail"],
  operations: { write: "send send_mail send_mass_mail send_messages mail_admins mail_managers" },
  address: ["(*).host"],
  timeout: noTimeout(DJANGO, ["get_connection|EmailBackend(*).timeout s", "(*).timeout s"]),
  retry: noRetry(DJANGO),
  advice: { bound: "set `EMAIL_TIMEOUT` in the settings", checkStatus: "leave `fail_silently` off" },
  signs: { "returns-any-status": [{ calls: "*", where: [{ of: ["(*).fail_silently"], is: [true] }] }] },
};

const IMAPLIB = "https://docs.python.org/3/library/imaplib.html";

const imaplib: ClientLibrary = {
  ...MAILBOX,
  name: "imaplib",
  roots: ["imaplib", "imapclient"],
  operations: { connect: "login authenticate", read: "select* search fetch uid", write: "store append copy expunge" },
  address: ["IMAP*(0)", ".host"],
  timeout: noTimeout(IMAPLIB, [".timeout s"]),
  retry: noRetry(IMAPLIB),
  advice: smtplib.advice,
};

const AIOSMTPLIB = "PyPI aiosmtplib, smtp.py";

export const MAIL: ClientLibrary[] = [
  smtplib,
  djangoMail,
  {
    ...smtplib,
    name: "aiosmtplib",
    roots: ["aiosmtplib"],
    operations: { write: "send send_message sendmail" },
    address: [".hostname"],
    timeout: givesUpAfter(60_000, AIOSMTPLIB, [".timeout s"]),
    retry: noRetry(AIOSMTPLIB),
  },
  {
    ...smtplib,
    name: "Flask-Mail",
    roots: ["flask_mail"],
    operations: { write: "send send_message" },
    address: ["Mail(*).url"],
    timeout: noTimeout("PyPI Flask-Mail, Connection.configure_host"),
    advice: { bound: "call `socket.setdefaulttimeout`, since it takes no limit of its own" },
  },
  {
    ...smtplib,
    name: "emails and fastapi-mail",
    roots: ["emails", "fastapi_mail"],
    operations: { write: "send send_message" },
    address: [".smtp.host", ".MAIL_SERVER"],
    timeout: UNDETERMINED,
    retry: UNDETERMINED,
  },
  imaplib,
  {
    ...imaplib,
    name: "imap-tools",
    roots: ["imap_tools"],
    operations: {
      connect: "login login_utf8 xoauth2",
      read: "fetch uids numbers folder.list folder.set",
      write: "flag move copy delete append expunge",
    },
    address: ["MailBox*(0)", ".host"],
    timeout: noTimeout("PyPI imap-tools, mailbox.py", [".timeout s"]),
  },
];
