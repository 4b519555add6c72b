import { wordsIn } from "@/lib/model/name-hints";
import { plain } from "../catalog/names";

export interface Address {
  scheme: string | null;
  host: string;
  port: number | null;
}

/** Hosts come first in an address, so what lies further on is its options, or the text is no address. */
export const LONGEST_ADDRESS = 2048;
const URL_START = /([a-z][a-z0-9+.-]{0,30}):(?:\/\/\/?|@\/{0,2})(?:[^\s/]*@)?([^\s/;?"')]+)/i;
const HOST_KEY = /(?:^|[;\s])(?:server|host|hostname|data source|address|addr)\s*=\s*(?:tcp:)?([^;\s]+)/i;
const GO_DSN = /@tcp\(([^)]+)\)/;
const ADDRESS_WORD =
  /(hosts?|hostname|addr|address(es)?|urls?|uris?|endpoints?|servers?|brokers?|connect|connection|dsn|nodes|seeds|upstream|backend|target|zone)\b/;
/** Addresses that a program is told about without connecting to them. */
const NOT_A_DESTINATION =
  /\b(cors|origins?|allowed|advertised|listeners?|listen|bind|no proxy|redirect|callback|public|external|virtual|resource attributes|quorum|cluster name)\b/;
/** A name such as `BASE_URL` or `Site:RootUrl`, which speaks of no other party. */
const OWN_ADDRESS = /^(urls?|app|application|site|base|root|self|canonical)+(url|uri)$/;
const PRIVATE_HOST = /^[^.]+$|\.(svc|cluster|internal|consul|flycast)(\.|$)/;
const PART_OF_A_URL = /(path|prefix)$/;
export const ADDRESS_IN_TEXT =
  /(?:[a-z][a-z0-9+]{1,20}:\/\/(?:[^\s/@]{1,200}@)?[\w.-]{1,200}(?::\d+)?|(?<![\w./-])[a-z][\w.-]{0,200}:\d{2,5})/gi;

export function mayNameDestination(setting: string): boolean {
  return !NOT_A_DESTINATION.test(wordsIn(setting).join(" "));
}

/** Where users reach the program, for the links that it writes. A client's `BASE_URL` has a private host or a port. */
function isOwnPublicAddress(setting: string, value: string): boolean {
  return (
    OWN_ADDRESS.test(plain(setting)) &&
    addressesIn(value).some(({ host, port }) => port === null && !PRIVATE_HOST.test(host))
  );
}

/** The parts of a setting's value that say where to connect. A bare word does only if the setting's name says so. */
export function addressesGivenBy(setting: string, value: string): string[] {
  if (!mayNameDestination(setting) || isOwnPublicAddress(setting, value)) return [];
  const words = wordsIn(setting).join(" ");
  if (ADDRESS_WORD.test(words) && !PART_OF_A_URL.test(words) && !/\s/.test(value)) return [value];
  return value.match(ADDRESS_IN_TEXT) ?? (/(host|server)=/i.test(value) ? [value] : []);
}

/** The hosts in a URL, a connection string, or a list of `host:port`. */
export function addressesIn(written: string): Address[] {
  const text = written.trim().slice(0, LONGEST_ADDRESS);
  const [, scheme, authority] = URL_START.exec(text) ?? [];
  const keyed = (GO_DSN.exec(text) ?? (authority ? null : HOST_KEY.exec(text)))?.[1]?.replace(/,(?=\d+$)/, ":");
  return (keyed ?? authority ?? text).split(",").flatMap((part) => {
    const [, host, port] =
      /^\s*(?:[^\s@]*@)?([a-z0-9_][\w.-]*|\[::1?\])(?::(\d{1,5})|:\S*)?(?:[/\\]\S*)?$/i.exec(part) ?? [];
    return host
      ? [
          {
            scheme: scheme?.toLowerCase() ?? null,
            host: host.toLowerCase().replace(/\.$/, ""),
            port: port ? Number(port) : null,
          },
        ]
      : [];
  });
}

export function isLocal(host: string): boolean {
  return /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\]|host\.docker\.internal)$/.test(host);
}
