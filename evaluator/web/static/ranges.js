// Edits a range's text, such as by adding the class of hands AKs. The rest stays as typed.
import { RANKS, plainRank } from "./cards.js";

const CLASS_WITH_WEIGHT = /^(10|[2-9tjqka])(10|[2-9tjqka])([so]?)(?::[\d.%]+)?$/i;
const CLASS_WITH_PLUS = /(?<![^\s,;\]])((10|[2-9tjqka])(10|[2-9tjqka])[so]?)\+(?![^\s,;:[])/gi;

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

// Turns 76s+ into 76s, but leaves a term such as 75s+, whose kicker has room to rise.
export function withoutPlusAfterConnectors(range) {
  return range.replace(CLASS_WITH_PLUS, (term, name, first, second) => {
    const gap = RANKS.indexOf(plainRank(first)) - RANKS.indexOf(plainRank(second));
    return Math.abs(gap) === 1 ? name : term;
  });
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
