// Adds a class of hands, such as AKs, to a range's text, or takes one out. The rest stays as typed.
import { RANKS, plainRank } from "./cards.js";

const CLASS_WITH_WEIGHT = /^(10|[2-9tjqka])(10|[2-9tjqka])([so]?)(?::[\d.%]+)?$/i;

export function withClass(range, name) {
  return [...termsOtherThan(range, name), name].join(",");
}

export function withoutClass(range, name) {
  const terms = termsOtherThan(range, name);
  // A wider term, such as QQ+, may hold the class too. A later weight of 0 overrides it.
  const hasWiderTerm = terms.some((term) => classOf(term) === null);
  if (hasWiderTerm) terms.push(`${name}:0`);
  return terms.join(",");
}

function termsOtherThan(range, name) {
  const terms = range.split(",").map((term) => term.trim());
  return terms.filter((term) => term !== "" && classOf(term) !== name);
}

// The grid's name for a term that is exactly one class: AKs for "kas:0.5". Otherwise null.
function classOf(term) {
  const match = CLASS_WITH_WEIGHT.exec(term);
  if (!match) return null;
  const ranks = [plainRank(match[1]), plainRank(match[2])];
  const [high, low] = ranks.sort((one, other) => RANKS.indexOf(one) - RANKS.indexOf(other));
  const suits = match[3].toLowerCase();
  if (high !== low && suits === "") return null; // AK is both AKs and AKo
  return high + low + suits;
}
