// Writes numbers for people to read.

const TIME_UNITS = [
  { name: "s", seconds: 1 },
  { name: "ms", seconds: 1e-3 },
  { name: "µs", seconds: 1e-6 },
  { name: "ns", seconds: 1e-9 },
];

export function number(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 3 });
}

export function twoDecimals(value) {
  return value.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

export function percent(share, decimals = 2) {
  return `${(100 * share).toFixed(decimals)}%`;
}

// A percentage with one decimal, or more where one would make it read as none or as all.
export function percentOf(count, total) {
  const distanceFromEnd = (100 * Math.min(count, total - count)) / total;
  if (distanceFromEnd <= 0 || distanceFromEnd >= 0.05) return percent(count / total, 1);
  const firstSignificantDecimal = -Math.floor(Math.log10(distanceFromEnd));
  return percent(count / total, firstSignificantDecimal + 1);
}

export function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${number(count)} ${noun}s`;
}

export function duration(seconds) {
  const unit = TIME_UNITS.find((unit) => seconds >= unit.seconds) ?? TIME_UNITS.at(-1);
  const rounded = Number((seconds / unit.seconds).toPrecision(3));
  return `${rounded} ${unit.name}`;
}
