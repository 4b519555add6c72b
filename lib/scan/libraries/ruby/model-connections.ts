import type { Citation } from "@/lib/model/citation";
import { remembered } from "@/lib/model/collections";
import type { Value as Document } from "../../documents/value";
import type { Analysis } from "../../evaluate/analysis";
import type { ArgumentValue, Handle } from "../../evaluate/values";
import { environmentSection } from "./database-files";
import type { Mapper } from "./model-macros";

function optionsIn(section: Document | undefined, analysis: Analysis): ArgumentValue[] {
  return (section?.isMap ? section.entries : []).flatMap(([name, option]) => {
    if (option.isMap) return optionsIn(option, analysis);
    const text = option.isList ? option.texts[0] : option.text;
    return text ? [{ name, value: analysis.settings.expand(text, option.citation), line: option.citation.line }] : [];
  });
}

function connect(mapper: Mapper, fallback: Citation, analysis: Analysis): Handle {
  const { handles, settings } = analysis;
  const isMongoid = mapper === "Mongoid";
  const environment = environmentSection(isMongoid ? "mongoid.yml" : "database.yml", analysis);
  const named = isMongoid ? environment?.get("clients").get("default") : environment?.get("primary");
  const section = named?.exists ? named : environment;
  const options = optionsIn(section, analysis);
  const citation = section?.citation ?? fallback;
  if (!isMongoid && settings.find("DATABASE_URL").length > 0 && !options.some(({ name }) => name === "url"))
    options.push({ name: "url", value: { kind: "setting", name: "DATABASE_URL", citation } });
  return handles.call(handles.root(mapper), options, citation);
}

/** The connection that all of a mapper's models share, as a file under config/ describes it. */
export function modelConnections(analysis: Analysis): (mapper: Mapper, fallback: Citation) => Handle {
  const known = new Map<Mapper, Handle>();
  return (mapper, fallback) => remembered(known, mapper, () => connect(mapper, fallback, analysis));
}
