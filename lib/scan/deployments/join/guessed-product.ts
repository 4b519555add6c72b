import { wordsIn } from "@/lib/model/name-hints";
import { only, stemWordsOf } from "../catalog/names";
import { TECHNOLOGIES, type Technology, technologyNamed, technologyOfImage } from "../catalog/technologies";
import type { Dockerfile } from "../dockerfile";
import type { Component } from "../reader";

/** A team's own image of a product still tends to end in the product's name, or to listen on its port. */
export function guessedProduct(component: Component, image: string, dockerfile: Dockerfile | null): Technology | null {
  const { name, aliases, workload } = component;
  // An operating system with no code of the source runs only the script in its command.
  if (!component.build && /^(alpine|debian|ubuntu)$/.test(image)) return technologyNamed("utility");
  const hasOnlyItsName = image === "" && !dockerfile?.baseImage;
  const ownWords = [image, ...workload.volumes.map(({ mountPath }) => mountPath)].flatMap(wordsIn);
  // `shop-mysql` is as often the shop on MySQL as the shop's MySQL, so its image or its data must agree.
  const hintedBy = (hint: string): Technology | null => {
    const product = productEnding(hint);
    if (!product || product.kind === "service" || hasOnlyItsName || stemWordsOf(hint).length === 1) return product;
    return ownWords.some((word) => (technologyOfImage(word) ?? technologyNamed(word)) === product) ? product : null;
  };
  const stores = TECHNOLOGIES.filter(({ kind, protocol }) => kind !== "service" && protocol !== "http");
  return (
    [name, ...aliases].map(hintedBy).find(Boolean) ??
    productEnding(image) ??
    only(stores.filter(({ port }) => workload.ports.some((listened) => listened.port === port)))
  );
}

function productEnding(name: string): Technology | null {
  const product = technologyOfImage(wordsIn(name).at(-1) ?? "");
  return product?.id === "utility" || product?.id === "admin-ui" ? null : product;
}
