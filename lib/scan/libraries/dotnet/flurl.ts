import { FLURL } from "./http";
import { enabledBy } from "../../evaluate/framework";
import { firstArgument } from "../../evaluate/library-functions";
import { concatenate, constant, isVague } from "../../evaluate/values";
import { freshCall, isText } from "./helpers";

const STARTS_REQUEST = /^(?:With[A-Z]\w+|Allow\w+Status|(?:Get|Post|Put|Patch|Delete|Send)\w*Async)$/;

const ONLY_OF_FLURL = /^(?:With(?:Timeout|Headers?|BasicAuth|OAuthBearerToken)|(?:Get|Post|Put|Patch)JsonAsync)$/;

/** Flurl's methods extend the text of an address. */
export const flurl = enabledBy(["Flurl"], (analysis) => ({
  call(invocation) {
    const { receiver, name, scope } = invocation;
    const isUnseenText = receiver && isVague(receiver) && ONLY_OF_FLURL.test(name);
    if (!receiver || !(isText(receiver) || isUnseenText)) return undefined;
    if (!scope.activation.function.file.imports.some(({ module }) => module.startsWith("Flurl"))) return undefined;
    if (/^AppendPathSegments?$/.test(name)) return concatenate([receiver, constant("/"), firstArgument(invocation)]);
    if (/^(?:Set|Append)QueryParams?$/.test(name)) return receiver;
    if (!STARTS_REQUEST.test(name)) return undefined;
    const request = freshCall(FLURL, { ...invocation, arguments: [{ value: receiver }] });
    return analysis.apply({ ...invocation, callee: analysis.handles.member(request, name), receiver: request });
  },
}));
